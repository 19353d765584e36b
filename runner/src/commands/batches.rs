//! What a `run` or `build` has to do, by its own options or through the CI matrix.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use cudatest_matrix::{Job, Kind, RunOptions, Scope};
use cudatest_report::event::Mode;
use cudatest_toolchain::Axes;

use super::setup;
use crate::cli::{self, Work};
use crate::exit::{Stop, refuse};
use crate::plan::selection::{Filter, Keep, Shard, pattern};
use crate::session::Section;
use crate::suite::{Origin, Suite};

/// The configurations that take the same tests and run them in the same way. Only a matrix gives more than one.
#[derive(Default)]
pub struct Batch {
    pub requests: Vec<(Axes, Mode)>,
    scope: Scope,
    run_options: RunOptions,
}

#[derive(Default)]
pub struct Batches {
    pub all: Vec<Batch>,
    /// The ids of the matrix jobs that they carry out.
    pub jobs: Vec<String>,
    /// An override stands in for the workflow, so success must not read as the workflow's.
    pub overridden: bool,
    /// The root of each suite that a batch has taken, by its name.
    roots: Mutex<HashMap<String, PathBuf>>,
}

impl Batches {
    pub fn from_sources(work: &Work, mode: Mode) -> Result<Self> {
        let Some(workflow) = work.choice.select(&setup::catalog()?)? else {
            let batch = Batch { requests: vec![(work.axes.to_axes(), mode)], ..Batch::default() };
            return Ok(Self { all: vec![batch], ..Self::default() });
        };
        let jobs = workflow.local_jobs(mode)?;
        let ids = jobs.iter().map(|job| job.id.clone()).collect();
        let mut batches = Self { jobs: ids, overridden: workflow.overridden, ..Self::default() };
        let is_part_of_a_test = |job: &Job| jobs.iter().any(|test| test.needs.as_ref() == Some(&job.id));
        for job in jobs.iter().filter(|job| job.kind == Kind::Test || !is_part_of_a_test(job)) {
            // A whole workflow has every shard of a row, so on one machine they are one run.
            let shard = job.scope.shard.filter(|_| work.choice.job.is_some());
            batches.add(Scope { shard, ..job.scope.clone() }, job);
        }
        Ok(batches)
    }

    /// The archive already holds just the job's tests. The matrix is read only if the job has options for running them.
    pub fn from_archive(work: &Work) -> Result<Self> {
        let mut batch = Batch::default();
        if let Some(id) = work.choice.job.as_ref().filter(|id| RunOptions::are_in(id)) {
            let jobs = work.choice.select(&setup::catalog()?)?.into_iter().flat_map(|workflow| workflow.jobs);
            jobs.filter(|job| job.id == *id).for_each(|job| batch.run_options = job.run_options);
        }
        Ok(Self { all: vec![batch], jobs: work.choice.job.iter().cloned().collect(), ..Self::default() })
    }

    fn add(&mut self, scope: Scope, job: &Job) {
        let request = (job.axes(), job.mode());
        match self.all.iter_mut().find(|batch| batch.scope == scope && batch.run_options == job.run_options) {
            Some(batch) if batch.requests.contains(&request) => {}
            Some(batch) => batch.requests.push(request),
            None => self.all.push(Batch { requests: vec![request], scope, run_options: job.run_options.clone() }),
        }
    }

    /// Calls `carry_out` for each batch. The command's options may leave out all tests of some, but not of every one.
    pub fn for_each(&self, mut carry_out: impl FnMut(&Batch) -> Result<()>) -> Result<()> {
        let mut empty = Vec::new();
        for batch in &self.all {
            let Err(error) = carry_out(batch) else { continue };
            match (error.downcast_ref(), batch.row_keys()) {
                (Some(Stop::AllLeftOut(_)), _) => empty.push(error),
                (Some(Stop::NothingSelected(_)), Some(keys)) => {
                    return Err(error.context(format!("the row with {keys}")));
                }
                _ => return Err(error),
            }
        }
        if empty.len() == self.all.len() { Err(empty.remove(0)) } else { Ok(()) }
    }

    /// Results are known by their suite's name, so those of two rows' suites must not mix.
    pub fn check_names(&self, suites: &[Suite]) -> Result<()> {
        let mut roots = self.roots.lock().unwrap();
        for Suite { manifest, root, .. } in suites.iter().filter(|suite| !matches!(suite.origin, Origin::Loose)) {
            if let Some(other) = roots.insert(manifest.name.clone(), root.clone()).filter(|other| other != root) {
                refuse!(
                    "the suites in {} and {} are both named `{}`; rename one",
                    other.display(),
                    root.display(),
                    manifest.name
                );
            }
        }
        Ok(())
    }

    /// Refuses the archive of another job, which would let this one pass on tests that are not its own.
    pub fn check_archive(&self, path: &Path, sections: &[Section], built_by: &[String]) -> Result<()> {
        for job in &self.jobs {
            if built_by.is_empty() && cudatest_matrix::has_a_scope(job) {
                refuse!("{} was built without --job, so it may not hold the tests of the job {job}", path.display());
            }
            let stranger = sections.iter().find(|section| !cudatest_matrix::is_job_of(job, &section.config));
            let other_build =
                built_by.first().filter(|_| !built_by.iter().any(|build| cudatest_matrix::is_test_of(job, build)));
            if let Some(other) = stranger.map(|section| &section.config).or(other_build) {
                refuse!("{} holds {other}, which is not the build of the job {job}", path.display());
            }
        }
        Ok(())
    }
}

impl Batch {
    /// A row's `suite` takes the place of the command's paths.
    pub fn tests(&self, given: &cli::Tests) -> cli::Tests {
        match &self.scope.suite {
            Some(suite) => cli::Tests { paths: vec![PathBuf::from(suite)], suite_file: None },
            None => given.clone(),
        }
    }

    pub fn row_filter(&self) -> Result<Filter> {
        let keep = self.scope.filter.as_deref().map(pattern).transpose()?.map(Keep::from);
        Ok(Filter { keep: keep.into_iter().collect(), drop: None })
    }

    /// A test must pass both the row's filter and the command's.
    pub fn filter(&self, selection: &cli::Selection) -> Result<Filter> {
        let mut filter = selection.filter();
        filter.keep.extend(self.row_filter()?.keep);
        Ok(filter)
    }

    /// The keys by which its row chooses tests, if it has any.
    fn row_keys(&self) -> Option<String> {
        let keys = [("suite", &self.scope.suite), ("filter", &self.scope.filter)];
        let given: Vec<_> =
            keys.iter().filter_map(|(key, value)| Some(format!("{key} `{}`", value.as_ref()?))).collect();
        (!given.is_empty()).then(|| given.join(" and "))
    }

    /// Its row's `repeat` and `wrapper`, as in a job's id.
    pub fn run_options(&self) -> String {
        self.run_options.id_parts().trim_start_matches('_').into()
    }

    pub fn shard(&self, selection: &cli::Selection) -> Result<Option<Shard>> {
        match (self.scope.shard, selection.shard()?) {
            (Some(_), Some(_)) => refuse!("this job is a shard already; leave out --shard"),
            (Some((index, count)), None) => Ok(Some(Shard { index: index.into(), count: count.into() })),
            (None, given) => Ok(given),
        }
    }

    pub fn repeat(&self, given: u32) -> u32 {
        given.max(self.run_options.repeat.unwrap_or(1))
    }

    /// The command's wrapper goes around the row's.
    pub fn wrappers<'a>(&'a self, given: Option<&'a String>) -> impl Iterator<Item = &'a String> {
        given.into_iter().chain(&self.run_options.wrapper)
    }
}
