//! The suites in `runner/tests/false-passes`. Each is plainly broken, in a way that is easy to take for a pass.

use std::fs;
use std::process::Command;
use std::time::Duration;

use walkdir::WalkDir;

use crate::workspace::{CLANG, NVCC, NVRTC, Outcome, Workspace, repository};

const ALL: &[&str] = &[NVCC, CLANG, NVRTC];
const WITH_A_HOST: &[&str] = &[NVCC, CLANG];

fn copy(folder: &str, workspace: &Workspace) {
    let folder = repository("runner/tests/false-passes").join(folder);
    for file in WalkDir::new(&folder).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(&folder).unwrap();
        workspace.write(workspace.path("suite").join(name), fs::read(file.path()).unwrap());
    }
}

/// A case's file `shell` holds a line to run first.
fn run(workspace: &Workspace, axes: &str) -> Outcome {
    let first = fs::read_to_string(workspace.path("suite/shell")).unwrap_or_default();
    let cudatest = workspace.command(&format!("run suite {axes} --std 17 --sm 90 -j1 --cache-dir cache"));
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!("{first}\nexec \"$@\""), "-"]).arg(cudatest.get_program()).args(cudatest.get_args());
    workspace.finish(shell.current_dir(workspace.path("")))
}

/// Every test of the case must get `status`, with `reason` in its message, and the run must exit with `code`.
///
/// A case with a folder `later` passes at first, and is broken by those files.
fn check(case: &str, compilers: &[&str], code: i32, status: &str, reason: &str) {
    for axes in compilers {
        let workspace = Workspace::empty();
        copy(case, &workspace);
        if workspace.path("suite/later").exists() {
            // The cache does not trust files that have only just been written.
            std::thread::sleep(Duration::from_secs(2));
            run(&workspace, axes).exits(0, "1 pass");
            copy(&format!("{case}/later"), &workspace);
        }
        let outcome = run(&workspace, axes);
        assert!(!outcome.results.is_empty(), "{}", outcome.text);
        outcome.results.keys().for_each(|test| _ = outcome.has(test, status, reason));
        outcome.exits(code, "");
    }
}

#[test]
fn the_shells_cxxflags_drop_no_host_flag() {
    check("cxxflags-in-the-shell", ALL, 1, "fail", "half returned 1");
}

#[test]
fn a_host_flag_may_have_two_words() {
    check("host-flag-in-two-words", ALL, 1, "fail", "half returned 1");
}

#[test]
fn a_deadlock_is_not_the_failure_that_a_test_expects() {
    check("deadlock-is-no-failure", ALL, 1, "fail", "deadlock");
}

#[test]
fn a_device_half_that_was_not_finished_fails_the_run() {
    check("device-half-not-run", ALL, 3, "partial", "vadd");
}

#[test]
fn an_emulator_that_cannot_start_is_an_error() {
    check("emulator-cannot-start", &[NVCC], 1, "error", "the emulator");
}

#[test]
fn a_fault_beats_a_later_gap() {
    check("fault-before-a-gap", WITH_A_HOST, 1, "fail", "the device half failed");
}

#[test]
fn a_main_that_escapes_the_harness_is_an_error() {
    check("main-in-parentheses", ALL, 1, "error", "the harness needs `int main(int, char**)`");
}

#[test]
fn a_missing_return_is_not_the_failure_that_a_test_expects() {
    check("no-return-is-no-failure", ALL, 1, "error", "can end without a return");
}

#[test]
fn every_mark_of_a_verify_test_counts() {
    check("one-mark-of-two", ALL, 1, "fail", "nothing meets the mark on line 7; 1 of 2 marks met");
}

#[test]
fn a_trap_in_a_scripts_program_fails_the_script() {
    check("script-kernel-traps", WITH_A_HOST, 1, "fail", "the device half failed");
}

#[test]
fn a_reset_does_not_erase_a_trap() {
    check("trap-then-reset", WITH_A_HOST, 1, "fail", "the device half failed");
}

#[test]
fn a_word_that_ends_in_end_hides_no_directive() {
    check("word-ends-in-END", ALL, 1, "fail", "returned 1 in thread 1");
}

#[test]
fn the_cache_sees_a_header_that_a_macro_names() {
    check("header-named-by-a-macro", ALL, 1, "fail", "does not compile");
}

#[test]
fn the_cache_sees_a_file_that_the_assembler_includes() {
    check("incbin", WITH_A_HOST, 1, "fail", "the host half returned 1");
}

#[test]
fn shortcuts_keep_the_include_level() {
    check("pasted-include-level", &[NVCC], 1, "fail", "the host half returned 1");
}

#[test]
fn shortcuts_keep_a_headers_diagnostic_pragma() {
    check("pragma-diagnostic", &[NVCC], 1, "fail", "does not compile");
}

#[test]
fn shortcuts_keep_a_headers_packing() {
    check("pragma-pack", &[NVCC], 1, "fail", "the host half returned 1");
}
