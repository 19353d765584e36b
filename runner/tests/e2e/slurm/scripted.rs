//! What only a cluster with an accounting database does. Scripts play Slurm's commands, and run each job at once.

use super::project;
use crate::workspace::{Outcome, Workspace};

const ONE_TEST: &str = "[workflow]\nw = [{ job = 'test', compiler = 'nvrtc', gpu = 'emulator' }]";
/// Runs the job's script in the background, and leaves a file until it ends.
const START: &str = r#"while [[ $1 == -* ]]; do shift; done
touch running; (sh "$@"; rm running) >/dev/null 2>&1 &"#;

fn run(workspace: &Workspace, sbatch: &str, squeue: &str, options: &str) -> Outcome {
    workspace.write_script("bin/sbatch", sbatch);
    workspace.write_script("bin/squeue", squeue);
    workspace.write_script("bin/scancel", "echo \"$@\" >> cancelled");
    let path = format!("{}:{}", workspace.path("bin").display(), std::env::var("PATH").unwrap());
    workspace.finish(
        workspace.command(&format!("run suite --filter passes --workflow w --slurm {options}")).env("PATH", path),
    )
}

#[test]
fn a_job_on_another_cluster_is_followed_there() {
    let squeue = r#"if [[ $* == *--clusters=far* && -e running ]]; then printf 'CLUSTER: far\n7|RUNNING|node\n'; fi"#;
    run(&project(ONE_TEST), &format!("{START}\necho '7;far'"), squeue, "").exits(0, "1 pass");
}

#[test]
fn a_held_job_does_not_escape_the_deadline() {
    for state in ["REQUEUE_HOLD", "SPECIAL_EXIT", "RESV_DEL_HOLD"] {
        let (workspace, squeue) = (project(ONE_TEST), format!("[ -e cancelled ] || echo '7|{state}|(held)'"));
        run(&workspace, "echo '7;far'", &squeue, "--slurm-deadline 0")
            .exits(3, "waited past --slurm-deadline 0 (held)");
        assert_eq!(workspace.read("cancelled"), "--clusters=far --quiet 7\n");
    }
}

#[test]
fn a_job_over_the_submit_limit_is_tried_again_until_the_deadline() {
    let refuse = "echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' >&2; exit 1";
    let squeue = "[ ! -e running ] || echo '7|RUNNING|node'";
    let refuses_once = format!("if mkdir refused 2>/dev/null; then {refuse}; fi\n{START}\necho 7");
    run(&project(ONE_TEST), &refuses_once, squeue, "").exits(0, "1 pass");
    run(&project(ONE_TEST), refuse, squeue, "--slurm-deadline 1").exits(3, "for room in the queue");
}
