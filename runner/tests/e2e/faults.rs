//! A bad day gives the right result or a clear error, never a panic or a false pass.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::workspace::{CLANG, FAILS, NVCC, NVRTC, PASSES, Workspace, wait_until};

fn is_alive(process: &str) -> bool {
    fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

/// A run that has one result and is stuck in its second test, with the number of that test's grandchild.
fn stuck_run() -> (Workspace, Child, String) {
    let workspace = Workspace::with(&[
        ("a.sh.cpp", "// RUN: true"),
        ("b.sh.cpp", "// RUN: sleep 600 & echo $! > %S/child; wait"),
        ("c.pass.cpp", PASSES),
    ]);
    fs::create_dir(workspace.path("tmp")).unwrap();
    let mut command = workspace.command(&format!("run suite {NVCC} -j1 --junit junit.xml"));
    let run =
        command.env("TMPDIR", workspace.path("tmp")).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the test starts", || {
        fs::read_to_string(workspace.path("suite/child")).is_ok_and(|text| text.ends_with('\n'))
    });
    wait_until("a result is stored", || workspace.read("results.jsonl").contains("\"status\""));
    let child = workspace.read("suite/child").trim().into();
    (workspace, run, child)
}

#[test]
fn a_signal_ends_every_child_and_leaves_whole_reports() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let (workspace, run, child) = stuck_run();
        kill(Pid::from_raw(run.id() as i32), signal).unwrap();
        let outcome = workspace.outcome(run.wait_with_output().unwrap());
        outcome.exits(128 + signal as i32, "").has("a.sh.cpp", "pass", "").has("b.sh.cpp", "cancelled", "").has(
            "c.pass.cpp",
            "cancelled",
            "",
        );
        let junit = workspace.read("junit.xml");
        assert_eq!(
            roxmltree::Document::parse(&junit)
                .unwrap()
                .descendants()
                .filter(|node| node.attribute("name").is_some_and(|name| name.contains(".cpp")))
                .count(),
            3
        );
        wait_until("the child ends", || !is_alive(&child));
    }
}

#[test]
fn kill_9_leaves_no_child_no_scratch_and_readable_results() {
    let (workspace, mut run, child) = stuck_run();
    run.kill().unwrap();
    workspace.outcome(run.wait_with_output().unwrap()).has("a.sh.cpp", "pass", "");
    wait_until("the child ends", || !is_alive(&child));
    wait_until("the scratch folder is gone", || fs::read_dir(workspace.path("tmp")).unwrap().next().is_none());
    workspace.cudatest("report results.jsonl").exits(3, "");
}

#[test]
fn a_child_in_a_session_of_its_own_ends_with_the_run() {
    let leaves = "// RUN: setsid sh -c 'echo $$ > child; exec sleep 600' & until [ -s child ]; do sleep 0.05; done";
    let workspace = Workspace::with(&[("t.sh.cpp", leaves)]);
    workspace.cudatest(&format!("run suite {NVCC}")).exits(0, "1 pass");
    let (child, start) = (workspace.read("suite/child"), Instant::now());
    wait_until("the child ends", || !is_alive(child.trim()));
    assert!(start.elapsed() < Duration::from_secs(60));
}

#[test]
fn a_child_in_a_session_of_its_own_ends_with_a_brief_exec() {
    let workspace = Workspace::empty();
    let leaves = "setsid sh -c 'echo $$ > child; exec sleep 600' >/dev/null 2>&1 & until [ -s child ]; do :; done";
    workspace.write_script("leaves", leaves);
    workspace.cudatest("exec --device emulator -- ./leaves").exits(0, "");
    let start = Instant::now();
    wait_until("the child ends", || !is_alive(workspace.read("child").trim()));
    assert!(start.elapsed() < Duration::from_secs(60));
}

#[test]
fn a_signal_before_the_first_test_leaves_reports_and_no_folder() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES)]);
    let probed = workspace.path("probed");
    workspace.write_script("bin/g++", &format!("touch {probed:?}\nwhile [ -e {probed:?} ]; do sleep 0.1; done"));
    fs::create_dir(workspace.path("tmp")).unwrap();
    let mut command = workspace.command(&format!("run suite {NVCC} --host ./bin/g++ --junit junit.xml"));
    let mut run = command.env("TMPDIR", workspace.path("tmp")).stdout(Stdio::null()).spawn().unwrap();
    wait_until("the compiler is probed", || probed.exists());
    kill(Pid::from_raw(run.id() as i32), Signal::SIGTERM).unwrap();
    assert_eq!(run.wait().unwrap().code(), Some(128 + Signal::SIGTERM as i32));
    assert!(workspace.read("junit.xml").contains("before its first test"));
    assert_eq!(fs::read_dir(workspace.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_result_file_that_lost_lines_is_not_a_pass() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES)]);
    workspace.cudatest(&format!("run suite {NVRTC} --std 17,20")).exits(0, "2 pass");
    let stored = workspace.read("results.jsonl");
    let lines: Vec<_> = stored.lines().collect();
    let without_one_configuration = lines.iter().copied().filter(|line| !line.contains("c++20")).collect();
    for kept in [
        vec![lines[0], r#"{"event":"end","seconds":1,"cache":{"hits":0,"misses":0,"step_hits":0,"saved_seconds":0}}"#],
        without_one_configuration,
    ] {
        workspace.write("damaged.jsonl", kept.join("\n"));
        workspace.cudatest("report damaged.jsonl").exits(3, "lines are missing");
    }
}

#[test]
fn a_compiler_killed_for_memory_is_an_error_and_is_not_cached() {
    let workspace = Workspace::with(&[("victim.fail.cpp", PASSES), ("other.pass.cpp", PASSES)]);
    let hungry = workspace.path("hungry");
    workspace.write_script(
        "bin/g++",
        &format!("if [[ $* == *victim* && -e {hungry:?} ]]; then kill -9 $$; fi\nexec g++ \"$@\""),
    );
    workspace.write(&hungry, "");
    let run = |options: &str| workspace.cudatest(&format!("run suite {NVCC} --host ./bin/g++ {options}"));
    run("").has("victim.fail.cpp", "error", "SIGKILL").has("other.pass.cpp", "pass", "");
    run("--no-shortcuts --filter victim").has("victim.fail.cpp", "error", "");
    fs::remove_file(hungry).unwrap();
    run("").has("victim.fail.cpp", "fail", "must be rejected");
}

#[test]
fn a_report_on_a_full_disk_is_an_error() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES)]);
    for option in ["--junit", "--json"] {
        let outcome = workspace.cudatest(&format!("run suite {NVRTC} {option} /dev/full"));
        outcome.exits(3, "No space left on device");
    }
}

#[test]
fn a_compile_that_cannot_write_passes_no_rejection() {
    let large = format!("#include <cuda/std/atomic>\n{PASSES}");
    let workspace = Workspace::with(&[("compiles.fail.cpp", &large), ("t.pass.cpp", PASSES)]);
    workspace.cudatest(&format!("build suite/t.pass.cpp {NVCC}")).exits(0, "");
    // With its signal ignored, a limit on file size fails writes as a full disk does.
    let mut limited = Command::new("bash");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 200; exec \"$@\"", "-", env!("CARGO_BIN_EXE_cudatest")]);
    limited.args(workspace.command(&format!("build suite/compiles.fail.cpp {NVCC} --cache-dir cache")).get_args());
    workspace.finish(limited.current_dir(workspace.path(""))).has("compiles.fail.cpp", "error", "");
    workspace.cudatest(&format!("build suite {NVCC}")).has("compiles.fail.cpp", "fail", "");
}

#[test]
fn a_cache_that_cannot_be_written_costs_a_warning() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES)]);
    workspace.write("cache", "a file in the way");
    workspace.cudatest(&format!("run suite {NVRTC}")).exits(0, "cannot write to the cache");
}

#[test]
fn nothing_is_written_to_the_source_tree() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES), ("r.fail.cpp", "int broken = ;\n")]);
    let set_mode = |mode| fs::set_permissions(workspace.path("suite"), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    // Root may write anyway, so the folder's time is the proof.
    let changed = || fs::metadata(workspace.path("suite")).unwrap().modified().unwrap();
    let before = changed();
    [NVCC, CLANG, NVRTC]
        .iter()
        .for_each(|axes| _ = workspace.cudatest(&format!("run suite {axes}")).exits(0, "2 pass"));
    assert_eq!(changed(), before);
    set_mode(0o755);
}

#[test]
fn a_closed_pipe_loses_no_result() {
    let workspace = Workspace::with(&[("t.pass.cpp", FAILS)]);
    for (command, code, status) in [("run", 1, "fail"), ("list", 141, "runnable")] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = workspace.command(&format!("{command} suite {NVRTC}"));
        workspace.finish(command.stdout(closed.try_clone().unwrap()).stderr(closed)).exits(code, "").has(
            "t.pass.cpp",
            status,
            "",
        );
    }
}

#[test]
fn two_runs_at_once_share_a_cache() {
    let workspace =
        Workspace::with(&[("a.pass.cpp", PASSES), ("b.pass.cpp", FAILS), ("c.fail.cpp", "int broken = ;\n")]);
    let start = |file| {
        workspace
            .command(&format!("run suite {NVCC} --json {file}"))
            .process_group(0)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for run in [start("one.jsonl"), start("two.jsonl")] {
        workspace.outcome(run.wait_with_output().unwrap()).exits(1, "2 pass, 1 fail");
    }
    workspace.cudatest(&format!("run suite {NVCC}")).exits(1, "3 hits");
}

#[test]
fn odd_names_compile_run_and_stay_text() {
    let names = [
        "a b,c.pass.cpp",
        "it's \"q\".pass.cpp",
        "$(touch ran) `touch ran`;.pass.cpp",
        "тест 試験#1.pass.cpp",
        "-o.pass.cpp",
    ];
    let (workspace, root) = (Workspace::empty(), "my $(touch ran) \"suite\"");
    workspace.write(format!("{root}/suite.toml"), "name = '<b>&'\ninclude = ['in `touch ran`']\n");
    workspace.write(format!("{root}/in `touch ran`/far.h"), "#define FAR 1\n");
    workspace.write(format!("{root}/near.h"), "#define NEAR 1\n");
    names.iter().for_each(|name| {
        workspace.write(
            format!("{root}/{name}"),
            "#include <far.h>\n#include \"near.h\"\nint main(int, char**) { return FAR - NEAR; }\n",
        )
    });
    workspace.write(format!("{root}/(x) 'y'.fail.cpp"), "int broken = ; // expected-error {{other words}}\n");
    workspace
        .write(format!("{root}/`touch ran`.sh.cpp"), "// REQUIRES: nvcc\n// RUN: %{compile}\n#include \"near.h\"\n");
    for options in [NVCC, &format!("{NVCC} --no-shortcuts"), CLANG, NVRTC] {
        let outcome = workspace.finish(workspace.command(&format!("run {options} --junit junit.xml")).arg(root));
        names.iter().for_each(|name| _ = outcome.has(name, "pass", ""));
        outcome.exits(0, "7 results").has("(x) 'y'.fail.cpp", "pass", "");
        let junit = workspace.read("junit.xml");
        assert!(
            roxmltree::Document::parse(&junit)
                .unwrap()
                .descendants()
                .any(|node| node.attribute("name").is_some_and(|name| name.contains(names[1])))
        );
    }
    assert!(walkdir::WalkDir::new(workspace.path("")).into_iter().flatten().all(|file| file.file_name() != "ran"));
}
