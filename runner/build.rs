use std::path::Path;

use walkdir::WalkDir;

/// The code that decides what a cache entry holds. A change to the emulator, a report or a suite keeps the cache.
const SOURCES_OF_ENTRIES: [&str; 9] = [
    "runner/harness",
    "runner/snapshot/src",
    "runner/src/cache",
    "runner/src/compile",
    "runner/src/memo.rs",
    "runner/src/process",
    "runner/src/scratch.rs",
    "runner/src/suite/source.rs",
    "runner/toolchain/src",
];

fn main() -> std::io::Result<()> {
    // The NVRTC worker stands between NVRTC and these functions of libc. zig, which links the wheel, refuses this
    // option and exports them unasked; ci/wheel checks that.
    if !std::env::var("RUSTC_LINKER").is_ok_and(|linker| linker.contains("zigcc")) {
        for function in ["fopen", "ctime"] {
            println!("cargo::rustc-link-arg-bins=-Wl,--export-dynamic-symbol={function}");
        }
    }
    println!("cargo::rerun-if-changed=suites");

    let mut digest = blake3::Hasher::new();
    digest.update(env!("CARGO_PKG_VERSION").as_bytes());
    // A published package lacks the folders of the other crates. There the version stands for them.
    for source in SOURCES_OF_ENTRIES.into_iter().filter(|source| Path::new(source).exists()) {
        println!("cargo::rerun-if-changed={source}");
        for entry in WalkDir::new(source).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() {
                digest.update(path.as_os_str().as_encoded_bytes());
                digest.update(blake3::hash(&std::fs::read(&path)?).as_bytes());
            }
        }
    }
    println!("cargo::rustc-env=CUDATEST_BUILD={}", &digest.finalize().to_hex()[..32]);
    Ok(())
}
