//! Programs that misuse memory, each of which passes once `FIXED` is defined, and correct ones that look suspect.

use std::fs;

use crate::workspace::{CLANG, NVCC, NVRTC, Workspace, repository};

/// The words that a case's message must hold where its first line does not say `race` or `returned`.
fn reason(test: &str) -> &'static str {
    match test.trim_end_matches(".pass.cpp") {
        "allocation_not_cleared" | "pinned_result_not_awaited" => "the program ended with 1",
        "copy_not_awaited" => "data race on byte 12 of shared variable",
        "exited_block_is_read" => "exited_block_is_read.pass.cpp:13",
        "host_reads_device_memory" => "the host touched device memory",
        "mbarrier_in_global_memory" => "not in shared memory at mbarrier_in_global_memory.pass.cpp:9",
        "shared_array_overrun" => "a variable of 128 bytes) at shared_array_overrun.pass.cpp:8",
        _ => "returned",
    }
}

fn check_pairs(axes: &str) {
    let (workspace, cases) = (Workspace::empty(), repository("runner/tests/memory-cases"));
    let run = |definitions: &str, options: &str| {
        workspace.write("suite.toml", format!("name = 'pairs'\nroot = {cases:?}\ndefine = [{definitions}]\n"));
        workspace.cudatest(&format!("run --suite-file suite.toml --std 17 --sm 90 {axes} {options}"))
    };
    let (broken, fixed) = (run("", ""), run("'FIXED'", "--repeat 10"));
    fixed.exits(0, "");
    let ran: Vec<&String> = fixed.results.keys().filter(|test| fixed.field(test, "status") == "pass").collect();
    assert!(ran.len() >= 22, "{}", fixed.text);
    for test in ran {
        let source = fs::read_to_string(cases.join(test)).unwrap();
        match source.strip_prefix("// Cause: ").and_then(|rest| rest.split('.').next()).unwrap() {
            "none" => broken.has(test, "pass", ""),
            "race" => broken.has(test, "fail", "data race").has(test, "fail", &format!(" {test}:")),
            _ => broken.has(test, "fail", reason(test)),
        };
    }
}

#[test]
fn nvcc_shows_every_fault_and_no_other() {
    check_pairs(NVCC);
}

#[test]
fn clang_cuda_shows_every_fault_and_no_other() {
    check_pairs(CLANG);
}

#[test]
fn nvrtc_shows_every_fault_and_no_other() {
    check_pairs(NVRTC);
}

const RACES: &str = "// LAUNCH: blocks=2 threads=1
__device__ int value;
__device__ __noinline__ void put(int number) { value = number; }
__device__ int get() { return value; }
int main(int, char**) {
  if (blockIdx.x == 0) put(7);
  else return get() > 7;
  return 0;
}
";

#[test]
fn a_race_shows_both_call_stacks_unless_it_is_allowed() {
    let workspace = Workspace::with(&[
        ("t.pass.cpp", RACES),
        ("allowed.pass.cpp", &format!("// ALLOW: race\n{RACES}")),
        ("t.runfail.cpp", RACES),
    ]);
    let outcome = workspace.cudatest(&format!("run suite {NVRTC}"));
    outcome.has("allowed.pass.cpp", "pass", "").has("t.runfail.cpp", "fail", "data race");
    outcome.has("t.pass.cpp", "fail", "data race on byte 0 of variable `value`");
    for words in [
        "plain write by thread [0,0,0] of block [0,0,0]",
        "t.pass.cpp:3 in put",
        "t.pass.cpp:6 in cudatest_main",
        "plain read by thread [0,0,0] of block [1,0,0]",
        "t.pass.cpp:4 in get",
        "t.pass.cpp:7 in cudatest_main",
        "both at device scope",
    ] {
        outcome.exits(1, words);
    }
    workspace.cudatest(&format!("run suite/t.pass.cpp {NVRTC} --allow race")).exits(0, "1 pass");
}

#[test]
fn a_hang_shows_where_the_threads_are() {
    let hangs = "// LAUNCH: blocks=1 threads=96
__device__ volatile int never;
int main(int, char**) {
  while (threadIdx.x < 32 && !never) {}
  __syncthreads();
  return 0;
}
";
    let outcome = Workspace::with(&[("t.pass.cpp", hangs)]).cudatest(&format!("run suite {NVRTC} --timeout 4"));
    outcome.has("t.pass.cpp", "timeout", "96 threads: 64 wait for their block at t.pass.cpp:5; 32 run at t.pass.cpp:4");
}
