//! `run --slurm` against a real Slurm.

mod cluster;
mod scripted;

use std::process::{Child, Stdio};

use cluster::Cluster;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::workflow::{BROKEN_PROFILE, statuses};
use crate::workspace::{FAILS, Outcome, PASSES, Workspace, wait_until};

/// Its host half says that it has begun, and then waits to be killed.
const WAITS: &str = r#"// REQUIRES: profile-waiting
#include <cstdio>
#include <unistd.h>
int main(int, char**) {
#ifndef __CUDA_ARCH__
  fclose(fopen(MARKER, "w"));
  pause();
#endif
  return 0;
}
"#;

fn project(matrix: &str) -> Workspace {
    let workspace = Workspace::with(&[
        ("passes.pass.cpp", PASSES),
        ("fails.pass.cpp", &format!("// REQUIRES: c++20\n{FAILS}")),
        ("left out.pass.cpp", FAILS),
    ]);
    workspace.write("suite/waits.pass.cpp", WAITS.replace("MARKER", &format!("{:?}", workspace.path("waiting"))));
    workspace.write("toolchains.toml", format!("[default]\nnvcc.host = 'gcc-12'\n[profile.waiting]\n{BROKEN_PROFILE}"));
    workspace.write("ci/matrix.toml", matrix);
    workspace
}

fn submit(workspace: &Workspace, cluster: &Cluster, options: &str) -> Child {
    let line = format!("run suite --filter-out 'left out' --slurm --slurm-dir 'shared 100%j' {options}");
    let mut command = workspace.command(&line);
    command.env("SLURM_CONF", cluster.configuration()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(workspace: &Workspace, run: Child) -> Outcome {
    workspace.outcome(run.wait_with_output().unwrap())
}

fn wait_for_marker(workspace: &Workspace, run: &mut Child) {
    wait_until("a job hangs", || workspace.path("waiting").exists() || run.try_wait().unwrap().is_some());
}

#[test]
#[ignore = "needs slurm-wlm and munge"]
fn two_nodes_match_a_local_run_and_survive_a_killed_job_and_a_broken_build() {
    let eight = "{ job = 'test', compiler = ['nvcc', 'nvrtc'], std = [17, 20], gpu = ['l4', 'h100'] }";
    let faults = "{ job = 'test', profile = ['waiting', 'broken'], gpu = 'emulator' }";
    let workspace = project(&format!("[workflow]\nsound = [{eight}]\nfaulty = [{faults}, {eight}]"));
    let cluster = Cluster::start();

    let remote = finish(&workspace, submit(&workspace, &cluster, "--workflow sound"));
    remote.exits(1, "[16/16]");
    let nodes = cluster.ask("squeue -h --states=all -o %N");
    assert!(nodes.contains("one") && nodes.contains("two"), "{nodes}");
    let local = statuses(&workspace.cudatest("run suite --filter-out 'left out' --workflow sound").events);
    assert_eq!(local.len(), 8 * 3);
    assert_eq!(local.values().filter(|status| *status == "fail").count(), 4);
    assert_eq!(statuses(&remote.events), local);

    let mut run = submit(&workspace, &cluster, "--workflow faulty");
    wait_for_marker(&workspace, &mut run);
    let killed = "test_nvcc-13.0_gcc-12_c++17_sm90_waiting_amd64_emulator";
    cluster.ask(&format!("scancel --signal=KILL --name={killed}"));
    let faulty = finish(&workspace, run);
    let blocked = "job test_nvcc-13.0_gcc-12_c++17_sm90_broken_amd64_emulator";
    faulty.exits(3, "blocked by its build").exits(3, blocked).exits(3, "cut off").exits(3, &format!("job {killed}"));
    let mut survivors = statuses(&faulty.events);
    survivors.retain(|(config, _), _| !config.ends_with("_waiting") && !config.ends_with("_broken"));
    assert_eq!(survivors, local);
}

#[test]
#[ignore = "needs slurm-wlm and munge"]
fn no_job_is_waited_for_past_the_deadline_or_left_behind() {
    let workspace = project(
        "[workflow]\nstuck = [{ job = 'test', compiler = 'nvrtc', gpu = ['t4', 'l4', 'emulator'] }]\n\
         endless = [{ job = 'test', profile = 'waiting', gpu = ['emulator', 't4'] }]",
    );
    let cluster = Cluster::start();

    // With a warm cache, the jobs that only queue behind each other start well within the deadline.
    workspace.cudatest("build suite --workflow stuck").exits(0, "");
    let stuck = finish(&workspace, submit(&workspace, &cluster, "--workflow stuck --device auto --slurm-deadline 20"));
    stuck.exits(3, "never ran: it waited past --slurm-deadline 20").exits(3, "job test_nvrtc-13.0_c++17_sm75_amd64_t4");
    stuck.exits(3, "never ran: sbatch: error").exits(3, "job test_nvrtc-13.0_c++17_sm89_amd64_l4");
    assert_eq!(statuses(&stuck.events).values().filter(|status| *status == "pass").count(), 1);
    assert_eq!(cluster.ask("squeue -h"), "");

    let mut run = submit(&workspace, &cluster, "--workflow endless --device auto");
    wait_for_marker(&workspace, &mut run);
    kill(Pid::from_raw(run.id() as i32), Signal::SIGINT).unwrap();
    // Slurm's SIGTERM reaches the job, which has time to end its results.
    finish(&workspace, run).exits(130, "cut off by signal 15");
    assert_eq!(cluster.ask("squeue -h --states=pending,running"), "");
}

#[test]
fn without_slurm_it_says_so() {
    let workspace = project("[workflow]\nw = [{ job = 'build' }]");
    let outcome = workspace.finish(workspace.command("run suite --workflow w --slurm").env("PATH", "/nowhere"));
    outcome.exits(3, "cannot run squeue");
}
