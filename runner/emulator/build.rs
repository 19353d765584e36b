//! Builds this crate a second time, as the shared library that `install` writes out.
//!
//! Cargo cannot hand one crate's `cdylib` to another, so this runs cargo itself, and optimises in every profile.

use std::env;
use std::path::PathBuf;
use std::process::Command;

/// Set for the inner build, in which this script has nothing to do.
const IS_INNER: &str = "CUDATEST_BUILDING_LIBRARY";

fn run(command: &mut Command) {
    let status = command.status().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    assert!(status.success(), "{command:?} ended with {status}");
}

fn main() {
    for input in ["src", "exports.map", "Cargo.toml"] {
        println!("cargo::rerun-if-changed={input}");
    }
    if env::var_os(IS_INNER).is_some() {
        println!("cargo::rustc-cfg=shared_library");
        return;
    }
    let given = |name| env::var_os(name).unwrap_or_else(|| panic!("cargo sets {name}"));
    let out = PathBuf::from(given("OUT_DIR"));

    run(Command::new(given("CARGO"))
        .args(["rustc", "--lib", "--release", "--crate-type=staticlib", "--config=profile.release.panic='abort'"])
        .args(["--config=profile.release.codegen-units=1", "--target"])
        .arg(given("TARGET"))
        .arg("--target-dir")
        .arg(&out)
        .env(IS_INNER, "1")
        // The outer cargo holds the lock of its own build folder, and under clippy would have the library linted.
        .env("CARGO_BUILD_BUILD_DIR", &out)
        .env_remove("RUSTC_WORKSPACE_WRAPPER"));

    // rustc's own link of a cdylib cannot define symbol versions.
    run(Command::new(env::var_os("RUSTC_LINKER").unwrap_or_else(|| "cc".into()))
        .args(["-shared", "-s", "-Wl,--version-script=exports.map,--gc-sections,-Bsymbolic,-z,nodelete"])
        // A preloaded library must not choose the program's libgcc, and must be found by name wherever it lies.
        .args(["-static-libgcc", "-Wl,-soname,libcuda.so.1"])
        .arg("-Wl,--whole-archive")
        .arg(out.join(given("TARGET")).join("release/libcudatest_emulator.a"))
        .args(["-Wl,--no-whole-archive", "-lgcc_eh", "-lpthread", "-ldl", "-lm", "-o"])
        .arg(out.join("libemulator.so")));
}
