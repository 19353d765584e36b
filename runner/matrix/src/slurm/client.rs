//! Slurm's own commands.

use std::collections::HashMap;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

pub type SlurmId = u64;

pub struct Entry {
    pub state: String,
    /// The nodes, or for a pending job the reason.
    pub detail: String,
}

impl Entry {
    pub fn is_pending(&self) -> bool {
        self.state == "PENDING"
    }

    pub fn has_ended(&self) -> bool {
        let ends = [
            "BOOT_FAIL",
            "CANCELLED",
            "COMPLETED",
            "DEADLINE",
            "FAILED",
            "NODE_FAIL",
            "OUT_OF_MEMORY",
            "PREEMPTED",
            "TIMEOUT",
        ];
        ends.contains(&self.state.as_str())
    }
}

fn call(program: &str, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<String, String> {
    let mut command = Command::new(program);
    // Its own group: a Ctrl-C that ended sbatch could leave a job whose id nobody knows.
    command.args(arguments.into_iter().map(Into::into)).stdin(Stdio::null()).process_group(0);
    // These would hide jobs from the listing or the cancelling, or make sbatch wait.
    let interferes =
        |name: &str| ["SQUEUE_", "SCANCEL_"].iter().any(|start| name.starts_with(start)) || name == "SBATCH_WAIT";
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(interferes)) {
        command.env_remove(name);
    }
    let output = command.output().map_err(|error| format!("cannot run {program}: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).trim().replace('\n', "; "));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn submit(arguments: Vec<OsString>) -> Result<SlurmId, String> {
    let answer = call("sbatch", ["--parsable".into()].into_iter().chain(arguments))?;
    let id = answer.lines().last().and_then(|line| line.split(';').next()?.parse().ok());
    id.ok_or_else(|| format!("sbatch answered {answer:?}, not a job id"))
}

/// This user's jobs. Slurm forgets one a few minutes after its end.
pub fn queue() -> Result<HashMap<SlurmId, Entry>, String> {
    let listing = call("squeue", ["--me", "--all", "--noheader", "--states=all", "--format=%i|%T|%R"])?;
    let entry = |line: &str| {
        let mut fields = line.splitn(3, '|');
        Some((fields.next()?.parse().ok()?, Entry { state: fields.next()?.into(), detail: fields.next()?.into() }))
    };
    Ok(listing.lines().filter_map(entry).collect())
}

pub fn cancel(ids: &[SlurmId]) -> Result<(), String> {
    if ids.is_empty() {
        return Ok(());
    }
    call("scancel", ["--quiet".to_owned()].into_iter().chain(ids.iter().map(SlurmId::to_string))).map(drop)
}
