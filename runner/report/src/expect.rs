//! Finds what shows only when runs are merged, such as jobs and shards that left no results.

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
    filters_of_shards(ledger);
    suite_names(&ledger.runs, &mut ledger.problems);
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

/// What the run has in common with the other shards of the same work: its jobs or, without jobs, its configurations.
fn wholes_of(ledger: &Ledger, run: &Run) -> Vec<String> {
    if run.start.jobs.is_empty() {
        let keys = run.columns.iter().map(|&column| &ledger.columns[column].key);
        return keys.map(|key| format!("{} with device {}", key.config, key.device.name())).collect();
    }
    // Each shard of a matrix row is a job, whose id differs from the others' in one part.
    let shared_parts =
        |job: &String| job.split('_').filter(|part| !part.starts_with("shard-")).collect::<Vec<_>>().join("_");
    run.start.jobs.iter().map(|job| format!("job {}", shared_parts(job))).collect()
}

fn shards(ledger: &mut Ledger) {
    let mut seen = BTreeMap::<(String, usize), BTreeSet<usize>>::new();
    for run in &ledger.runs {
        let Some((index, count)) = run.start.shard.as_deref().and_then(parse_shard) else { continue };
        for name in wholes_of(ledger, run) {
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

/// One shard may rightly have no case that a filter matches, but some shard must.
fn filters_of_shards(ledger: &mut Ledger) {
    let mut may_match = BTreeMap::<(String, String), bool>::new();
    for run in ledger.runs.iter().filter(|run| !run.sought.is_empty()) {
        for name in wholes_of(ledger, run) {
            *may_match.entry((name, run.sought.join(" and "))).or_default() |= run.results > 0 || !run.is_complete();
        }
    }
    for ((name, sought), _) in may_match.into_iter().filter(|(_, may_match)| !may_match) {
        ledger.problems.add(&name, "no test is selected in any shard", &format!("none {sought}"));
    }
}

/// Results are known by their suite's name, so those of two rows' suites would pass for one suite's.
fn suite_names(runs: &[Run], problems: &mut Problems) {
    // Jobs with the same `suite` key have the same suites, wherever their machines keep them.
    let row_suite = |job: &'_ str| job.split('_').find(|part| part.starts_with("suite-")).map(str::to_owned);
    let mut by_name = BTreeMap::<&str, BTreeSet<(Option<String>, &str)>>::new();
    for run in runs {
        let [job] = &run.start.jobs[..] else { continue };
        for (name, root) in &run.roots {
            by_name.entry(name).or_default().insert((row_suite(job), root));
        }
    }
    for (name, uses) in by_name {
        let mut pairs = uses.iter().flat_map(|one| uses.iter().map(move |other| (one, other)));
        if let Some(((_, first), (_, second))) = pairs.find(|(one, other)| one.0 != other.0 && one.1 != other.1) {
            let what = "two suites have one name, so their results are mixed; rename one";
            problems.add(&format!("suite {name}"), what, &format!("in {first} and in {second}"));
        }
    }
}

fn parse_shard(shard: &str) -> Option<(usize, usize)> {
    let (index, count) = shard.split_once('/')?;
    Some((index.parse::<u16>().ok()?.into(), count.parse::<u16>().ok()?.into()))
}
