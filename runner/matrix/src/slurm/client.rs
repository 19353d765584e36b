//! Slurm's own commands.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SlurmId {
    pub number: u64,
    /// Set when `--clusters` chose one. Each cluster numbers its own jobs.
    cluster: Option<String>,
}

pub struct Entry {
    pub state: String,
    /// The nodes, or for a pending job the reason.
    pub detail: String,
}

impl Entry {
    /// A job that is neither running nor ended is pending, held or suspended, and could stay so for ever.
    pub fn is_running(&self) -> bool {
        ["RUNNING", "CONFIGURING", "COMPLETING", "RESIZING", "SIGNALING", "STAGE_OUT"].contains(&self.state.as_str())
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
    // Its own process group shields it from Ctrl-C, which could end sbatch after it submitted and before it answered.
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
    let last_line = answer.lines().last().unwrap_or_default();
    let (number, cluster) =
        last_line.split_once(';').map_or((last_line, None), |(number, cluster)| (number, Some(cluster.into())));
    let number = number.parse().map_err(|_| format!("sbatch answered {answer:?}, not a job id"))?;
    Ok(SlurmId { number, cluster })
}

/// Whether `sbatch` refused only because too many jobs are queued, so that it may take the job later.
pub fn is_over_the_submit_limit(refusal: &str) -> bool {
    refusal.contains("MaxSubmit") || refusal.contains("GrpSubmit")
}

/// Fails unless Slurm's commands work here.
pub fn check() -> Result<(), String> {
    call("squeue", ["--me", "--noheader"]).map(drop)
}

/// This user's jobs on the clusters that `ids` are on. Slurm forgets a job a few minutes after its end.
pub fn queue(ids: &[SlurmId]) -> Result<HashMap<SlurmId, Entry>, String> {
    let mut entries = HashMap::new();
    for cluster in by_cluster(ids).into_keys() {
        let options = ["--me", "--all", "--noheader", "--states=all", "--format=%i|%T|%R"].map(String::from);
        let entry = |line: &str| {
            let mut fields = line.splitn(3, '|');
            let id = SlurmId { number: fields.next()?.parse().ok()?, cluster: cluster.cloned() };
            Some((id, Entry { state: fields.next()?.into(), detail: fields.next()?.into() }))
        };
        entries.extend(call("squeue", cluster_option(cluster).chain(options))?.lines().filter_map(entry));
    }
    Ok(entries)
}

pub fn cancel(ids: &[SlurmId]) -> Result<(), String> {
    let cancel_on =
        |(cluster, numbers)| call("scancel", cluster_option(cluster).chain(["--quiet".into()]).chain(numbers));
    // One cluster that is down must not keep the jobs of another alive.
    let outcomes: Vec<_> = by_cluster(ids).into_iter().map(cancel_on).collect();
    outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))
}

fn by_cluster(ids: &[SlurmId]) -> BTreeMap<Option<&String>, Vec<String>> {
    let mut numbers = BTreeMap::<_, Vec<_>>::new();
    ids.iter().for_each(|id| numbers.entry(id.cluster.as_ref()).or_default().push(id.number.to_string()));
    numbers
}

fn cluster_option(cluster: Option<&String>) -> impl Iterator<Item = String> {
    cluster.map(|name| format!("--clusters={name}")).into_iter()
}
