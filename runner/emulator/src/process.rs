//! What the runner asks for through the environment, and the notes that go back to it.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct Settings {
    /// The compute capability to present, as in 90.
    pub sm: u32,
    pub seed: u64,
    /// The version of the toolkit that built the program, as in 13000, if the runner knows it.
    pub runtime_version: Option<i32>,
    /// False when the library plays a machine without a GPU.
    pub has_device: bool,
    pub allows_races: bool,
    /// GoogleTest started this process for a death test, in which a kernel is meant to stop.
    is_meant_to_die: bool,
    report: Option<PathBuf>,
}

pub static SETTINGS: LazyLock<Settings> = LazyLock::new(|| {
    // The emulator's own bug says nothing about the test, so it must not read as the test's failure.
    #[cfg(shared_library)]
    std::panic::set_hook(Box::new(|panic| note("internal", &format!("the emulator failed: {panic}"))));
    Settings {
        sm: number("CUDATEST_EMULATOR_SM").unwrap_or(90),
        seed: number("CUDATEST_SEED").unwrap_or(0),
        runtime_version: number("CUDATEST_RUNTIME_VERSION"),
        has_device: std::env::var_os("CUDATEST_DEVICE").is_none_or(|device| device != "none"),
        allows_races: std::env::var("CUDATEST_ALLOW").is_ok_and(|list| list.split(',').any(|item| item == "race")),
        is_meant_to_die: std::env::args_os()
            .any(|word| word.as_encoded_bytes().starts_with(b"--gtest_internal_run_death_test")),
        report: std::env::var_os("CUDATEST_REPORT").map(PathBuf::from),
    }
});

fn number<T: std::str::FromStr>(variable: &str) -> Option<T> {
    let text = std::env::var(variable).ok()?;
    let Ok(number) = text.trim_end_matches(['a', 'f']).parse() else {
        eprintln!("emulator: {variable} is `{text}`; set it to a number, such as 90");
        std::process::exit(2)
    };
    Some(number)
}

/// Appends a note to the runner's report, or to stderr if there is none. Its further lines start with a space.
pub fn note(kind: &str, text: &str) {
    static HAS_MET_A_GAP: AtomicBool = AtomicBool::new(false);
    if SETTINGS.is_meant_to_die && matches!(kind, "trap" | "fault") {
        return;
    }
    let line = format!("{kind} {}\n", text.replace('\n', "\n "));
    // What follows a gap may be its consequence. The notes of other processes, which share the file, are not.
    let follows_a_gap = HAS_MET_A_GAP.fetch_or(kind == "unimplemented", Relaxed);
    let marked = format!("{}{line}", if follows_a_gap { "after-gap\n" } else { "" });
    let append = |path| OpenOptions::new().create(true).append(true).open(path)?.write_all(marked.as_bytes());
    // Only the runner knows whether a long wait turns out to be a hang.
    let is_for_people = !matches!(kind, "waiting" | "unlocated");
    let is_lost = SETTINGS.report.as_ref().is_none_or(|path| append(path).is_err());
    // A gap's place in the output tells the runner which of a test's failures came before it.
    if is_lost && is_for_people || kind == "unimplemented" {
        eprint!("emulator: {line}");
    }
}
