//! Compiles this crate a second time, as the shared library that `install` writes out.
//!
//! Cargo cannot hand one crate's `cdylib` to another, so this calls rustc itself, and optimises in every profile.

use std::env;
use std::path::PathBuf;
use std::process::Command;

fn run(command: &mut Command) {
    let status = command.status().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    assert!(status.success(), "{command:?} ended with {status}");
}

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=exports.map");
    let given = |name| env::var_os(name).unwrap_or_else(|| panic!("cargo sets {name}"));
    let out = PathBuf::from(given("OUT_DIR"));
    let archive = out.join("libemulator.a");

    run(Command::new(given("RUSTC"))
        .args(["src/lib.rs", "--crate-name=emulator", "--crate-type=staticlib", "--edition=2024"])
        .args(["--cfg=shared_library", "-Copt-level=2", "-Cpanic=abort", "-Ccodegen-units=4", "--target"])
        .arg(given("TARGET"))
        .arg("-o")
        .arg(&archive));

    // rustc's own link of a cdylib cannot define symbol versions.
    run(Command::new(env::var_os("RUSTC_LINKER").unwrap_or_else(|| "cc".into()))
        .args(["-shared", "-s", "-Wl,--version-script=exports.map,--gc-sections,-Bsymbolic,-z,nodelete"])
        .arg("-Wl,--whole-archive")
        .arg(&archive)
        .args(["-Wl,--no-whole-archive", "-lpthread", "-ldl", "-lm", "-o"])
        .arg(out.join("libemulator.so")));
    std::fs::remove_file(archive).expect("the archive was just written");
}
