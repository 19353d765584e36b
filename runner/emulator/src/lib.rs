//! A PTX emulator that stands in for the CUDA runtime and driver.
//!
//! `build.rs` compiles the private modules into a shared library, and [`install`] writes that out. Each module uses
//! only those above it.

#[cfg(any(shared_library, test))]
mod process;

#[cfg(any(shared_library, test))]
mod error;

#[cfg(any(shared_library, test))]
mod toolkit;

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

#[cfg(all(shared_library, not(test)))]
mod takeover;

/// The name of the file that [`install`] writes.
pub const LIBRARY: &str = "libcuda.so.1";

/// Writes the emulator into the empty `folder`, under the names of the CUDA runtime and driver libraries.
///
/// A program that starts with the folder in `LD_LIBRARY_PATH` then runs its kernels on the CPU. One that was linked
/// with the static runtime also needs the folder's [`LIBRARY`] in `LD_PRELOAD`.
#[cfg(not(shared_library))]
pub fn install(folder: &std::path::Path) -> std::io::Result<()> {
    std::fs::write(folder.join(LIBRARY), include_bytes!(concat!(env!("OUT_DIR"), "/libemulator.so")))?;
    // The loader sees that the links name one file, so the runtime and the driver share their state.
    ["libcuda.so", "libcudart.so.12", "libcudart.so.13"]
        .iter()
        .try_for_each(|name| std::os::unix::fs::symlink(LIBRARY, folder.join(name)))
}

#[cfg(test)]
mod tests;
