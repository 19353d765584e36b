fn main() {
    // The NVRTC worker learns which headers a compile read by standing between NVRTC and libc's `fopen`.
    println!("cargo::rustc-link-arg-bins=-Wl,--export-dynamic-symbol=fopen");
    println!("cargo::rerun-if-changed=suites");
}
