//! A matrix job runs the tests of its own row, on its own device.

use crate::workspace::{FAILS, NVRTC, PASSES, Workspace};

const JOB: &str = "test_nvrtc-13.0_c++17_sm90_amd64";

#[test]
fn two_rows_suites_of_one_name_are_refused() {
    let workspace = Workspace::empty();
    for folder in ["a", "b"] {
        workspace.write(format!("{folder}/suite.toml"), "name = 'tests'\n");
        workspace.write(format!("{folder}/t.pass.cpp"), PASSES);
    }
    let row = "{ job = 'test', compiler = 'nvrtc', gpu = 'emulator', suite = ['a', 'b'] }";
    workspace.write("ci/matrix.toml", format!("[workflow]\nall = [{row}]\n"));
    workspace.cudatest("run --workflow all").exits(2, "are both named `tests`");
}

#[test]
fn a_job_takes_the_device_in_its_id_and_no_stranger_for_its_scope() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES)]);
    workspace.cudatest(&format!("build suite {NVRTC} --sm 90 --archive built.tar")).exits(0, "");
    let run = |job: &str| {
        let mut command = workspace.command(&format!("run --archive built.tar --device auto --job {JOB}_{job}"));
        workspace.finish(command.env("CUDA_VISIBLE_DEVICES", ""))
    };
    run("emulator").exits(0, "1 pass");
    run("h100").exits(3, "no GPU can be used");
    run("suite-other_emulator").exits(2, "was built without --job");
}

#[test]
fn an_old_race_does_not_excuse_a_new_failure() {
    let races = "// LAUNCH: blocks=2\n__device__ int value;\nint main(int, char**) { value += 1; return RESULT; }\n";
    let workspace = Workspace::with(&[("other.pass.cpp", FAILS)]);
    let run = |result: &str, options: &str| {
        workspace.write("suite/t.pass.cpp", races.replace("RESULT", result));
        workspace.cudatest(&format!("run suite {NVRTC} {options}"))
    };
    run("0", "--json before.jsonl").exits(1, "data race");
    run("0", "--baseline before.jsonl").exits(0, "2 old failures");
    run("7", "--baseline before.jsonl").exits(1, "Also: the device half returned 7");
}

#[test]
fn a_file_among_the_arguments_counts_as_read() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES)]);
    workspace.write("data.txt", "old");
    let git = "git init -q && git add . && git -c user.name=tests -c user.email=tests@localhost commit -qm start";
    assert!(
        std::process::Command::new("sh").args(["-c", git]).current_dir(workspace.path("")).status().unwrap().success()
    );
    let run =
        || workspace.cudatest(&format!("run suite {NVRTC} --changed-since HEAD -- --input=data.txt")).results.len();
    assert_eq!(run(), 0);
    workspace.write("data.txt", "new");
    assert_eq!(run(), 1);
}
