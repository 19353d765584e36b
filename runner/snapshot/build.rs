//! Compiles this crate a second time, as the library to preload. Cargo cannot hand one crate's `cdylib` to another.

use std::env::var_os;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=src");
    let mut rustc = Command::new(var_os("RUSTC").expect("cargo names rustc"));
    rustc.args(["src/lib.rs", "--crate-name=snapshot", "--crate-type=cdylib", "--edition=2024"]);
    rustc.args(["--cfg=shared_library", "-Copt-level=2", "-Cpanic=abort", "-Cstrip=symbols"]);
    for (flag, variable) in [("--target=", "TARGET"), ("--out-dir=", "OUT_DIR"), ("-Clinker=", "RUSTC_LINKER")] {
        rustc.args(var_os(variable).map(|value| format!("{flag}{}", value.display())));
    }
    assert!(rustc.status().is_ok_and(|status| status.success()), "{rustc:?} failed");
}
