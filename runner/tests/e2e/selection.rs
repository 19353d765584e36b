//! A run takes the suites, the tests and the seeds that the user meant, and loses none.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use crate::workspace::{CLANG, FAILS, NVRTC, PASSES, Workspace};

const MATRIX: &str = "[workflow]\npr = [{ job = 'test', compiler = 'nvrtc', ctk = '13.0', gpu = 'emulator' }]\n";

#[test]
fn a_projects_own_suite_is_never_replaced_by_the_built_in_ones() {
    let workspace = Workspace::empty();
    workspace.write("ci/matrix.toml", MATRIX);
    for command in ["run --workflow pr", "list"] {
        workspace.cudatest(command).exits(2, "a matrix file but no suite.toml");
    }
    workspace.write("tests/suite.toml", "name = 'theirs'");
    workspace.write("tests/t.pass.cpp", FAILS);
    workspace.cudatest("run --workflow pr").exits(1, "1 result in").has("t.pass.cpp", "fail", "returned 1");

    workspace.write(".git", "");
    workspace.write("docs/empty", "");
    workspace.finish(workspace.command("list").current_dir(workspace.path("docs"))).exits(2, "/tests");
    workspace.write("suites/first/suite.toml", "name = 'first'");
    workspace.write("suites/first/u.pass.cpp", PASSES);
    workspace.cudatest(&format!("list {NVRTC}")).exits(0, "these run only when named: tests");
    workspace.write("tests/support/h.h", "");
    workspace.cudatest(&format!("list suites tests/support {NVRTC}")).exits(0, "support holds no test");
}

#[test]
fn a_built_in_suite_runs_when_it_is_named() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES)]);
    let all = workspace.cudatest(&format!("list atomics {NVRTC}"));
    assert!(all.exits(0, "").results.values().all(|result| result["suite"] == "atomics"));
    let first = all.results.keys().next().unwrap();
    assert_eq!(workspace.cudatest(&format!("list atomics/{first} suite {NVRTC}")).results.len(), 2);
    workspace.cudatest("list atomics/absent").exits(2, "atomics/absent");
}

#[test]
fn a_failure_stays_on_record_until_its_seed_passes() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES)]);
    workspace.write_script("judge", "\"$@\" && [ \"$CUDATEST_SEED\" != 1 ]");
    let run = |options: &str| workspace.cudatest(&format!("run suite {NVRTC} --wrapper ./judge {options}"));
    run("--repeat 3").exits(1, "--seed 1");
    run("--failed").exits(1, "--seed 1");
    run("").exits(0, "1 pass");
    run("--failed").exits(1, "--seed 1");
    workspace.write_script("judge", "\"$@\"");
    run("--failed").exits(0, "1 pass");
    run("--failed").exits(4, "none of these failed");
}

#[test]
fn names_that_differ_in_a_byte_that_is_not_utf_8_stay_apart() {
    let workspace = Workspace::with(&[(r"\xe8.pass.cpp", PASSES)]);
    workspace.write(OsStr::from_bytes(b"suite/\xe8.pass.cpp"), FAILS);
    workspace.write(OsStr::from_bytes(b"suite/\xe9.pass.cpp"), PASSES);
    let outcome = workspace.cudatest(&format!("run suite {NVRTC}"));
    outcome.exits(1, "2 pass, 1 fail").has(r"\xe8.pass.cpp", "fail", "returned 1");
    let line = outcome.field(r"\xe8.pass.cpp", "reproduce").replacen("cudatest", env!("CARGO_BIN_EXE_cudatest"), 1);
    let mut again = Command::new("sh");
    again.args(["-c", &format!("{line} --cache-dir cache")]).current_dir(workspace.path(""));
    workspace.finish(&mut again).exits(1, "1 fail");
}

#[test]
fn verify_support_holds_where_clangs_verify_checks_the_marks() {
    let workspace = Workspace::with(&[("t.verify.cpp", "// REQUIRES: verify-support\n// expected-no-diagnostics")]);
    let list = |compiler: &str| workspace.cudatest(&format!("list {compiler}"));
    list(CLANG).has("t.verify.cpp", "unsupported", "verify-support");
    workspace.write("suite/suite.toml", "name = 'suite'\nexact_verify = true");
    list(CLANG).has("t.verify.cpp", "runnable", "");
    list(NVRTC).has("t.verify.cpp", "unsupported", "verify-support");
}

#[test]
fn lint_gives_its_commonest_advice_once_and_plain_paths() {
    let workspace = Workspace::with(&[("a.fail.cpp", ""), ("b.fail.cpp", ""), ("c.pass.cpp", "// UNSUPORTED: nvrtc")]);
    let outcome = workspace.finish(workspace.command("lint").current_dir(workspace.path("suite")));
    outcome.exits(1, "\n  a.fail.cpp\n  b.fail.cpp\n3 findings");
    assert!(outcome.text.starts_with("c.pass.cpp:1: "), "{}", outcome.text);
    assert_eq!(outcome.text.matches("any rejection").count(), 1);
}
