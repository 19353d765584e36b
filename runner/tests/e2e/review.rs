//! `--baseline` and ranges of releases, with real results. The report crate tests the rules of the comparison.

use crate::workspace::{FAILS, NVRTC, PASSES, Workspace};

#[test]
fn only_new_trouble_fails_a_run_and_only_a_deleted_test_has_vanished() {
    let workspace =
        Workspace::with(&[("in/old.pass.cpp", FAILS), ("in/gone.pass.cpp", PASSES), ("other.pass.cpp", PASSES)]);
    workspace.cudatest(&format!("run {NVRTC} --json main.jsonl")).exits(1, "");
    let run = |options: &str| workspace.cudatest(&format!("run {NVRTC} --baseline main.jsonl {options}"));
    for part in
        ["--max-failures 1 -j 1", "--filter old", "--shard 1/2", "--shard 2/2", "suite/in", "suite/other.pass.cpp"]
    {
        run(part).exits(0, "0 new failures, 0 vanished");
    }
    run("--std 20").exits(1, "the baseline has no results for");
    run("--json main.jsonl").exits(2, "part of the baseline");

    std::fs::remove_file(workspace.path("suite/in/gone.pass.cpp")).unwrap();
    workspace.write("suite/in/old.pass.cpp", format!("// It has moved down.\n{FAILS}"));
    run("suite/in").exits(0, "in/gone.pass.cpp  (was pass, now gone)").exits(0, "1 old failure");
    workspace.write("suite/in/old.pass.cpp", "#include <absent.h>\n");
    run("--json change.jsonl").exits(1, "was fail, now error");
    workspace.cudatest("report change.jsonl --baseline main.jsonl").exits(1, "1 new failure, 1 vanished");
}

#[test]
fn a_range_of_releases_names_the_first_that_fails() {
    let test =
        format!("#include <cuda/std/version>\nstatic_assert(_LIBCUDACXX_CUDA_API_VERSION < 2008000, \"\");\n{PASSES}");
    let workspace = Workspace::with(&[("t.pass.cpp", &test)]);
    let build = |releases: &str| workspace.cudatest(&format!("build --compiler nvrtc --ctk 12.9 --library {releases}"));
    build("2.3.2,2.8.2..2.8.2").exits(1, "first fails in libcu++ 2.8.2, after 2.3.2");
    build("2.3.2,2.99.0").exits(0, "dropped: libcu++ 2.99.0: there is no such release");
    build("2.99.0").exits(2, "these are published: ");
    build("1.0..1.9").exits(2, "holds no release");
    let listed = workspace.cudatest("list --compiler nvrtc --ctk 12.9 --library 2.1..2.3 --offline");
    listed.exits(0, "libcudacxx-2.3.2: 1 runnable").exits(0, "only the releases that are installed");
}
