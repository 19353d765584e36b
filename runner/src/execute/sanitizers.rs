//! The options that make a sanitizer stop at its first finding, sum it up, and leave CUDA's libraries alone.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use cudatest_report::event::Device;

/// Neither NVIDIA's libraries nor the emulator are instrumented, so a sanitizer sees their calls to the C library but
/// not how their threads synchronise. Without `.so`, a name would match libcudacxx's headers too.
const CUDA_LIBRARIES: [&str; 2] = ["libcuda.so", "libcudart.so"];

/// clang's runtimes look for llvm-symbolizer, and need permission to use binutils instead.
const COMMON: &str = "halt_on_error=1:print_summary=1:allow_addr2line=1";

const THREAD_FILE: &str = "tsan.supp";
const LEAK_FILE: &str = "lsan.supp";

pub fn write_suppressions(folder: &Path, device: Device) -> io::Result<()> {
    let rules = |kind: &str| CUDA_LIBRARIES.map(|library| format!("{kind}:{library}\n")).concat();
    let mut thread_rules = ["race", "thread", "mutex", "deadlock"].map(rules).concat();
    // This saves making each report only to drop it. It is fatal if the library is unloaded, as the driver may be.
    if device != Device::Gpu {
        thread_rules += &rules("called_from_lib");
    }
    fs::write(folder.join(THREAD_FILE), thread_rules)?;
    fs::write(folder.join(LEAK_FILE), rules("leak"))
}

/// `suppressions` is the folder that [`write_suppressions`] filled.
pub fn environment(suppressions: &Path, allows_races: bool) -> [(OsString, OsString); 4] {
    let suppress = |file| format!("suppressions=\"{}\"", suppressions.join(file).display());
    let report_bugs = u8::from(!allows_races);
    [
        ("TSAN_OPTIONS", format!("{COMMON}:atexit_sleep_ms=0:report_bugs={report_bugs}:{}", suppress(THREAD_FILE))),
        // NVIDIA's driver maps memory into the gap between ASan's shadow regions.
        ("ASAN_OPTIONS", format!("{COMMON}:protect_shadow_gap=0")),
        ("LSAN_OPTIONS", format!("print_suppressions=0:{}", suppress(LEAK_FILE))),
        ("UBSAN_OPTIONS", format!("{COMMON}:report_error_type=1:print_stacktrace=1")),
    ]
    .map(|(name, options)| (name.into(), options.into()))
}
