//! Finds the jobs and shards that left no results.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::ledger::{Ledger, Run};
use crate::problem::Problems;
use crate::text;

/// The version of the plan's format.
pub const PLAN_FORMAT: u32 = 1;

/// The part of `cudatest matrix --format json` that `--expect` reads.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expected {
    pub format: u32,
    pub workflow: String,
    #[serde(default)]
    pub overridden: bool,
    pub jobs: Vec<ExpectedJob>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ExpectedJob {
    pub id: String,
    /// The build job whose archive this job runs.
    #[serde(default)]
    pub needs: Option<String>,
}

pub fn check(ledger: &mut Ledger, expected: Option<&Expected>) {
    shards(ledger);
    if let Some(expected) = expected {
        jobs(&ledger.runs, expected, &mut ledger.problems);
    }
    if ledger.runs.is_empty() && ledger.problems.0.is_empty() {
        ledger.problems.add("the report", "no results were found; a folder is searched for *.jsonl", "");
    }
}

fn jobs(runs: &[Run], expected: &Expected, problems: &mut Problems) {
    let runs_of = |id: &String| runs.iter().filter(|run| run.start.jobs.contains(id)).collect::<Vec<_>>();
    for job in expected.jobs.iter().filter(|job| runs_of(&job.id).is_empty()) {
        let blocker = job.needs.as_ref().and_then(|build| {
            let runs = runs_of(build);
            let fate = match () {
                () if runs.is_empty() => "never ran",
                () if runs.iter().any(|run| run.has_config_error) => "failed",
                () if runs.iter().any(|run| !run.is_complete()) => "was cut off",
                () => return None,
            };
            Some(format!("job {build} {fate}"))
        });
        let what = if blocker.is_some() { "blocked by its build" } else { "never ran" };
        problems.add(&format!("job {}", job.id), what, &blocker.unwrap_or_default());
    }
    if expected.overridden {
        let what = "replaced by the override workflow; remove that from the matrix before merging";
        problems.add(&format!("workflow {}", expected.workflow), what, "");
    }
}

/// Shards belong together when they are of one job or, without jobs, of the same configurations.
fn shards(ledger: &mut Ledger) {
    let mut seen = BTreeMap::<(String, usize), BTreeSet<usize>>::new();
    for run in &ledger.runs {
        let Some((index, count)) = run.start.shard.as_deref().and_then(parse_shard) else { continue };
        // Each shard of a matrix row is a job, whose id differs from the others' in this part.
        let own_part = format!("_shard-{index}of{count}");
        let mut names: Vec<String> =
            run.start.jobs.iter().map(|job| format!("job {}", job.replace(&own_part, ""))).collect();
        if names.is_empty() {
            let keys = run.columns.iter().map(|&column| &ledger.columns[column].key);
            names = keys.map(|key| format!("{} with device {}", key.config, key.device.name())).collect();
        }
        for name in names {
            seen.entry((name, count)).or_default().insert(index);
        }
    }
    for ((name, count), indexes) in seen {
        let missing: Vec<usize> = (1..=count).filter(|index| !indexes.contains(index)).collect();
        if !missing.is_empty() {
            let shards = text::some_of(missing.into_iter().map(|index| format!("{index}/{count}")), 10);
            ledger.problems.add(&name, "a shard never ran", &shards);
        }
    }
}

fn parse_shard(shard: &str) -> Option<(usize, usize)> {
    let (index, count) = shard.split_once('/')?;
    Some((index.parse::<u16>().ok()?.into(), count.parse::<u16>().ok()?.into()))
}
