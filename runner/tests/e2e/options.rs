//! Selection, repetition and the other options of a run.

use std::process::Command;

use crate::workspace::{FAILS, HANGS, NVCC, NVRTC, PASSES, Workspace};

fn mixed() -> Workspace {
    Workspace::with(&[
        ("a.pass.cpp", PASSES),
        ("b.pass.cpp", FAILS),
        ("it's $(c).pass.cpp", FAILS),
        ("d/e.pass.cpp", PASSES),
    ])
}

#[test]
fn selection_follows_lit() {
    let workspace = mixed();
    let selected = |options: &str| {
        workspace.cudatest(&format!("run suite {NVRTC} {options}")).results.into_keys().collect::<Vec<_>>()
    };
    assert_eq!(selected("--filter 'suite :: [ad]' --filter-out /e"), ["a.pass.cpp"]);
    assert_eq!(selected("--num-shards 2 --run-shard 2"), selected("--shard 2/2"));
    workspace.cudatest(&format!("run suite {NVRTC} --filter nothing")).exits(4, "the filters leave none of 4");
    workspace.cudatest(&format!("run suite/a.pass.cpp {NVRTC} --shard 1/100000")).exits(0, "");
    workspace.cudatest(&format!("run suite {NVRTC} --shard 3/2")).exits(2, "no shard 3 of 2");
    workspace
        .cudatest(&format!("run suite {NVRTC} --xfail \"b.pass.cpp;suite :: it's \\$(c).pass.cpp\""))
        .exits(0, "2 xfail");
}

#[test]
fn last_failures_go_first_and_can_run_alone() {
    let workspace = mixed();
    let run = |options: &str| workspace.cudatest(&format!("run suite {NVRTC} -j1 {options}"));
    run("--failed").exits(4, "none of these failed");
    run("");
    let order: Vec<_> =
        run("").events.iter().filter_map(|event| Some(event.get("status")?.as_str()?.to_string())).collect();
    assert_eq!(order, ["fail", "fail", "pass", "pass"]);
    workspace.write("suite/b.pass.cpp", PASSES);
    assert_eq!(run("--failed").results.len(), 2);
    assert_eq!(run("--failed").results.len(), 1);
}

#[test]
fn the_printed_command_reproduces_a_failure() {
    let (workspace, test) = (mixed(), "it's $(c).pass.cpp");
    let outcome = workspace.cudatest(&format!("run suite {NVRTC} --std 20 --seed 7"));
    let line = outcome.field(test, "reproduce").replacen("cudatest", env!("CARGO_BIN_EXE_cudatest"), 1)
        + " --no-cache --json results.jsonl";
    let mut shell = Command::new("sh");
    let again = workspace.finish(
        shell.args(["-c", &line]).current_dir(workspace.path("")).env("XDG_CACHE_HOME", workspace.path("cache")),
    );
    assert!(line.contains("--seed 7") && again.results.len() == 1);
    assert_eq!(again.has(test, "fail", "").field(test, "config"), outcome.field(test, "config"));
}

#[test]
fn limits_cancel_the_rest() {
    let workspace = Workspace::with(&[("a.pass.cpp", FAILS), ("b.pass.cpp", HANGS), ("c.pass.cpp", HANGS)]);
    let run = |options: &str| workspace.cudatest(&format!("run suite {NVRTC} -j1 {options}"));
    run("--max-failures 1").exits(1, "").has("a.pass.cpp", "fail", "").has("c.pass.cpp", "cancelled", "");
    run("--max-time 2").exits(1, "").has("c.pass.cpp", "cancelled", "");
    run("--timeout 0.3").has("c.pass.cpp", "timeout", "after 0.3 s");
}

#[test]
fn retries_repeats_wrappers_and_kept_files() {
    let workspace = Workspace::with(&[]);
    let host = |body: String| {
        format!(
            "#include <cstdlib>\n#include <sys/stat.h>\nint main(int, char**) {{\n#ifndef __CUDA_ARCH__\n{body}\n#endif\nreturn 0; }}\n"
        )
    };
    workspace.write(
        "suite/flaky.pass.cpp",
        "// ALLOW_RETRIES: 1\n".to_string()
            + &host(format!("if (!mkdir({:?}, 0700)) return 1;", workspace.path("tried"))),
    );
    workspace.write("suite/seeded.pass.cpp", host("if (atoi(getenv(\"CUDATEST_SEED\")) == 2) return 1;".into()));
    let run = |options: &str| workspace.cudatest(&format!("run {NVCC} {options}"));
    run("suite --repeat 2").exits(0, "").has("flaky.pass.cpp", "flaky", "");
    run("suite --repeat 5").exits(1, "--seed 2");
    workspace.write_script("checker", "\"$@\"; echo found a leak; exit 1");
    run("suite/seeded.pass.cpp --wrapper ./checker").exits(1, "found a leak");

    let kept = run("suite/seeded.pass.cpp --keep kept");
    for script in kept
        .field("seeded.pass.cpp", "output")
        .lines()
        .filter_map(|line| line.strip_prefix("# "))
        .filter(|line| line.ends_with("run.sh"))
    {
        assert!(Command::new("sh").arg(script).status().unwrap().success());
    }
    assert!(
        kept.field("seeded.pass.cpp", "output").contains("run.sh")
            && kept.field("seeded.pass.cpp", "output").contains("cicc")
    );
}

#[test]
fn listed_commands_build_the_test() {
    let workspace = Workspace::with(&[(
        "t.compile.pass.cpp",
        "// ADDITIONAL_COMPILE_DEFINITIONS: N=1\nstatic_assert(N == 1, \"\");\n",
    )]);
    let listed = workspace.cudatest(&format!("list suite {NVCC} --commands files"));
    let command = &listed.results["t.compile.pass.cpp"]["command"];
    let (word, words) = (
        |key: &str| command[key].as_str().unwrap(),
        |key: &str| command[key].as_array().unwrap().iter().flat_map(|word| word.as_str()),
    );
    let mut compile = Command::new(word("compiler"));
    compile.current_dir(word("folder")).args(words("flags")).args(words("compile_flags")).args([
        word("source"),
        "-c",
        "-o",
    ]);
    assert!(compile.arg(workspace.path("t.o")).status().unwrap().success());
}

#[test]
fn axes_multiply_and_impossible_combinations_are_named() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES)]);
    workspace.cudatest(&format!("run suite {NVRTC} --std 14,17,20 --sm 80,90a")).exits(0, "4 pass").exits(0, "dropped");
    workspace.cudatest(&format!("run suite {NVRTC} --sm 60")).exits(2, "60");
    let mut offline = workspace.command("run suite --ctk 12.3 --offline");
    workspace.finish(offline.env("CUDATEST_HOME", workspace.path("home"))).exits(3, "--offline");
}

#[test]
fn a_missing_gpu_is_an_error_in_every_report() {
    let workspace = Workspace::with(&[("t.runfail.cpp", PASSES)]);
    workspace.write("junit.xml", "<testsuites/>");
    let mut command = workspace.command(&format!("run suite {NVRTC} --device gpu --junit junit.xml"));
    assert!(workspace.finish(command.env("CUDA_VISIBLE_DEVICES", "")).exits(3, "--device emulator").results.is_empty());
    assert!(workspace.read("junit.xml").contains("no GPU can be used"));
}

#[test]
fn the_built_in_suite_serves_an_empty_folder() {
    let outcome = Workspace::empty().cudatest(&format!("list {NVRTC}"));
    assert!(outcome.exits(0, "atomics in").results.len() >= 100);
    Workspace::empty().cudatest("completions bash").exits(0, "--filter-out");
}
