//! A PTX emulator that stands in for the CUDA runtime and driver.
//!
//! `build.rs` compiles the private modules into a shared library, and [`install`] writes that out. Each module uses
//! only those above it.

#[cfg(any(shared_library, test))]
mod process;

#[cfg(any(shared_library, test))]
mod error;

#[cfg(any(shared_library, test))]
mod random;

#[cfg(any(shared_library, test))]
mod lanes;

#[cfg(any(shared_library, test))]
mod float;

#[cfg(any(shared_library, test))]
mod ptx;

#[cfg(any(shared_library, test))]
mod arithmetic;

#[cfg(any(shared_library, test))]
mod code;

#[cfg(any(shared_library, test))]
mod memory;

#[cfg(any(shared_library, test))]
mod decode;

#[cfg(any(shared_library, test))]
mod link;

#[cfg(any(shared_library, test))]
mod checks;

#[cfg(any(shared_library, test))]
mod bus;

#[cfg(any(shared_library, test))]
mod machine;

#[cfg(any(shared_library, test))]
mod device;

#[cfg(any(shared_library, test))]
mod queue;

#[cfg(any(shared_library, test))]
mod api;

/// Writes the emulator into the empty `folder`, under the names of the CUDA runtime and driver libraries.
///
/// A program that starts with the folder in `LD_LIBRARY_PATH` then runs its kernels on the CPU.
#[cfg(not(shared_library))]
pub fn install(folder: &std::path::Path) -> std::io::Result<()> {
    const FILE: &str = "libcuda.so.1";
    std::fs::write(folder.join(FILE), include_bytes!(concat!(env!("OUT_DIR"), "/libemulator.so")))?;
    // The loader sees that the links name one file, so the runtime and the driver share their state.
    ["libcuda.so", "libcudart.so.12", "libcudart.so.13"]
        .iter()
        .try_for_each(|name| std::os::unix::fs::symlink(FILE, folder.join(name)))
}

#[cfg(test)]
mod tests;
