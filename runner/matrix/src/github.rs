//! A workflow as two GitHub Actions matrices.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cudatest_report::event::Device;
use serde::Serialize;

use crate::{Cpu, Error, Job, Kind, Workflow};

/// The most jobs that GitHub takes in one matrix.
const LIMIT: usize = 256;

#[derive(Serialize)]
pub struct Matrices {
    build: Include,
    test: Include,
}

#[derive(Serialize)]
struct Include {
    include: Vec<Group>,
}

/// One GitHub job, which carries out one or more of ours.
#[derive(Serialize)]
struct Group {
    name: String,
    /// Unique in the workflow, and fit for an artifact's name.
    key: String,
    runner: String,
    cpu: Cpu,
    /// Names the toolchains that its jobs need, so that groups with the same ones share a cache of them.
    tools: String,
    /// Ids, separated by blanks. In a test group each is `TEST:BUILD`.
    jobs: String,
    /// The key of the one build group whose archives a test group needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    build: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    device: Option<Device>,
}

/// The smallest groups that keep both matrices within the limit.
pub fn matrices(workflow: &Workflow) -> Result<Matrices, Error> {
    let fits = |matrices: &Matrices| matrices.build.include.len().max(matrices.test.include.len()) <= LIMIT;
    (1..=workflow.jobs.len()).map(|size| grouped(workflow, size)).find(fits).ok_or_else(|| {
        Error::Usage(format!("{} needs more than {LIMIT} kinds of runner; split the workflow", workflow.name))
    })
}

fn grouped(workflow: &Workflow, size: usize) -> Matrices {
    let (mut builds, tests): (Vec<&Job>, Vec<&Job>) = workflow.jobs.iter().partition(|job| job.kind == Kind::Build);
    // Neighbours then share a toolchain, which their runner installs once.
    builds.sort_by_key(|job| (job.cpu, &job.id));
    let chunks = builds.chunk_by(|a, b| a.cpu == b.cpu).flat_map(|same_cpu| same_cpu.chunks(size));
    let (mut build_groups, mut group_of) = (Vec::new(), HashMap::new());
    for (index, jobs) in chunks.enumerate() {
        group_of.extend(jobs.iter().map(|job| (Some(&job.id), index)));
        build_groups.push(group(workflow, index, jobs, None));
    }
    let mut test_jobs = BTreeMap::<_, Vec<&Job>>::new();
    for job in tests {
        test_jobs.entry((group_of[&job.needs.as_ref()], &job.gpu)).or_default().push(job);
    }
    let test_groups = test_jobs.iter().enumerate();
    let test_groups =
        test_groups.map(|(index, ((build, _), jobs))| group(workflow, index, jobs, Some(&build_groups[*build])));
    Matrices { test: Include { include: test_groups.collect() }, build: Include { include: build_groups } }
}

fn group(workflow: &Workflow, index: usize, jobs: &[&Job], build: Option<&Group>) -> Group {
    let first = jobs[0];
    let runner = match (first.device, first.cpu) {
        (Some(Device::Gpu), _) => &workflow.github.gpu,
        (_, Cpu::Amd64) => &workflow.github.amd64,
        (_, Cpu::Arm64) => &workflow.github.arm64,
    };
    let axes = jobs.iter().map(|job| &job.combination);
    let tools: BTreeSet<_> =
        axes.map(|axes| (axes.compiler, &axes.ctk, &axes.host, &axes.library, &axes.profile)).collect();
    let word = |job: &&Job| job.needs.as_ref().map_or(job.id.clone(), |build| format!("{}:{build}", job.id));
    Group {
        name: if jobs.len() == 1 { first.id.clone() } else { format!("{} and {} more", first.id, jobs.len() - 1) },
        key: format!("{}-{}", first.kind, index + 1),
        runner: first.fill(runner),
        cpu: first.cpu,
        tools: format!("{}-{}", first.cpu, &blake3::hash(format!("{tools:?}").as_bytes()).to_hex()[..16]),
        jobs: jobs.iter().map(word).collect::<Vec<_>>().join(" "),
        build: build.map(|build| build.key.clone()),
        device: first.device,
    }
}
