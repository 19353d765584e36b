//! One run: takes tests from a supply through compile and execute to the event stream.

mod announce;
pub mod archive;
mod branches;
mod case;
mod cases;
pub mod ctest;
mod gate;
mod outcome;
pub mod prepare;
pub mod probe;
mod recorder;
mod reproduce;
mod scheduler;
mod select;
pub mod shared_sources;
pub mod sources;
mod trial;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use case::Prepared;
use cudatest_report::Reporter;
use cudatest_report::event::{AxisValues, ConfigError, Device, Mode};
use gate::Gate;
use outcome::Unit;
use recorder::{News, Recorder};
pub use reproduce::Locator;
pub use select::nothing_selected;

use crate::cache::history::History;
use crate::compile::request::Artifact;
use crate::ctest::Ties;
use crate::execute::device::Devices;
use crate::execute::{Executor, Runtime, Slot};

use crate::plan::selection::{BuildSelection, Filter, Shard};
use crate::process::interrupt;
use crate::suite::allow::Allowed;

/// Above this many tests that are built only to look for a case, the user is told.
const MANY_TO_SEARCH: usize = 10;

/// One suite in one configuration.
pub struct Section {
    pub config: String,
    pub axes: AxisValues,
    pub suite: String,
    pub locator: Locator,
    /// `Build` for a configuration that is only to be compiled.
    pub mode: Mode,
    pub runtime: Arc<Runtime>,
    /// What keeps all of its tests from a verdict.
    pub problem: Option<ConfigError>,
}

/// One test of one section.
#[derive(Clone, Copy)]
pub struct TestJob {
    pub section: usize,
    pub test: usize,
}

/// What decides a job's place in the order.
pub struct Outlook {
    /// A family's groups gain from running close together.
    pub family: usize,
    /// A group's jobs gain from running in a row.
    pub group: usize,
    /// An estimate.
    pub compile_seconds: f64,
}

impl Outlook {
    fn alone(number: usize) -> Self {
        Self { family: number, group: number, compile_seconds: 0.0 }
    }
}

/// Where tests come from: sources to compile, an archive, or a CMake build.
pub trait Supply: Sync {
    fn sections(&self) -> &[Section];

    fn tests(&self, section: usize) -> Vec<&str>;

    /// Whether `--changed-since` leaves the test out.
    fn is_unchanged(&self, _job: TestJob) -> bool {
        false
    }

    /// The test's file under the suite's root, where it has one.
    fn file(&self, _job: TestJob) -> Option<&Path> {
        None
    }

    /// Whether the test may turn out to be a program with cases, each of which is a result.
    fn may_have_cases(&self, job: TestJob) -> bool;

    /// The filter of an earlier build, which the cases have yet to pass.
    fn build_filter(&self) -> Option<&Filter> {
        None
    }

    /// What an earlier build selected.
    fn build_selection(&self) -> Option<&BuildSelection> {
        None
    }

    /// What ties each test to others. Only a supply with one section has any.
    fn ties(&self) -> &[Ties] {
        &[]
    }

    /// Announces the jobs, and learns which of them share work.
    fn look_ahead(&self, jobs: &[TestJob], _device: Device) -> Vec<Outlook> {
        (0..jobs.len()).map(Outlook::alone).collect()
    }

    /// `device` is `None` for a build.
    fn prepare(&self, job: TestJob, device: Option<Device>) -> Prepared;

    /// A header from outside the library under test that the job's script has read.
    fn foreign_header(&self, _job: TestJob, _script_folder: &Path) -> Option<String> {
        None
    }

    /// The job's program again, with source lines in its PTX, if it can be compiled here.
    fn with_line_information(&self, _job: TestJob) -> Option<Vec<Artifact>> {
        None
    }
}

pub struct Settings {
    /// As the command line gave them.
    pub paths: Vec<PathBuf>,
    pub filter: Filter,
    /// The part of `filter` that comes from a matrix row.
    pub row_filter: Filter,
    /// The row's `repeat` and `wrapper`, which keep its results apart from those of other rows.
    pub row_run_options: String,
    pub shard: Option<Shard>,
    pub only_failed: bool,
    pub jobs: usize,
    pub gpu_jobs: usize,
    pub timeout: Option<f64>,
    pub retries: u32,
    pub repeat: u32,
    pub seed: u64,
    pub strict: bool,
    pub allow: Allowed,
    /// Names of tests that are expected to fail, besides those that say so.
    pub xfail: Vec<String>,
    pub max_failures: Option<usize>,
    pub max_time: Option<Duration>,
    /// For each test that is a program.
    pub arguments: Vec<OsString>,
    /// The options that a command must repeat to get the same result.
    pub repeated_options: Vec<String>,
    pub cache_folder: PathBuf,
}

pub struct Session<'a> {
    pub supply: &'a dyn Supply,
    pub settings: &'a Settings,
    pub devices: &'a Devices,
    pub executor: &'a Executor<'a>,
    pub archive: Option<&'a archive::Writer>,
    pub started: Instant,
}

impl Session<'_> {
    pub fn run(&self, reporter: &mut Reporter) -> Result<()> {
        let (settings, sections) = (self.settings, self.supply.sections());
        let names: Vec<_> = (0..sections.len()).map(|section| self.supply.tests(section)).collect();
        let load = |section: &Section| {
            History::load(&settings.cache_folder, section.locator.place(), &section.suite, &section.config)
        };
        let mut histories: Vec<_> = sections.iter().map(load).collect();
        let selected = self.select(&names, &histories)?;
        let jobs = selected.jobs;
        if selected.to_search > MANY_TO_SEARCH && matches!(sections[0].locator, Locator::Folder { .. }) {
            let count = selected.to_search;
            crate::say(
                "note",
                &format!(
                    "{count} more tests are built, since the filter may match their cases; name files or folders to build fewer"
                ),
            );
        }
        let problems: Vec<_> =
            sections.iter().map(|section| section.problem.clone().or_else(|| self.misfit(section))).collect();
        self.announce(&jobs, &names, &problems, reporter)?;
        let batches = self.in_order(&jobs, &names, &histories);

        let gpu_slots = self
            .devices
            .gpus
            .iter()
            .flat_map(|gpu| (0..if gpu.exclusive { 1 } else { settings.gpu_jobs }).map(|_| Slot::on(gpu)))
            .collect();
        let gate = Gate::new(self.supply.ties(), jobs.iter().map(|job| job.test));
        let stages = outcome::Stages { session: self, names: &names, problems: &problems, histories: &histories, gate };
        let (mut recorder, mut news) = (Recorder::new(self, reporter, &problems), News::default());
        scheduler::drive(&stages, batches, settings.jobs, gpu_slots, |finished| {
            finished.into_iter().for_each(|done| recorder.take(done, &histories, &mut news));
            let out_of_time = settings.max_time.is_some_and(|limit| self.started.elapsed() > limit);
            let has_failed_enough = settings.max_failures.is_some_and(|limit| recorder.reporter.bad_results() >= limit);
            if recorder.first_error.is_some() || out_of_time || has_failed_enough {
                interrupt::cancel();
            }
        });
        news.save(&names, &mut histories, settings.arguments.is_empty());
        match recorder.first_error {
            Some(error) => Err(error.into()),
            None if selected.any_by_name || recorder.any_wanted => Ok(()),
            None => {
                let row_may_have_tests = selected.row_may_have_tests || recorder.row_has_a_case;
                Err(nothing_selected(selected.to_search, settings.only_failed, row_may_have_tests).into())
            }
        }
    }

    /// The complaint when no GPU can run a section's code.
    fn misfit(&self, section: &Section) -> Option<ConfigError> {
        let message = section.runtime.check_gpus(&self.devices.gpus).err().filter(|_| section.mode == Mode::Run)?;
        Some(ConfigError { config: section.config.clone(), message, output: String::new() })
    }

    /// Last failures first, then the longest, in batches of tests that share work.
    fn in_order(&self, jobs: &[TestJob], names: &[Vec<&str>], histories: &[History]) -> Vec<Vec<Unit>> {
        let outlooks = self.supply.look_ahead(jobs, self.devices.device);
        let last: Vec<_> = jobs.iter().map(|job| histories[job.section].last(names[job.section][job.test])).collect();
        let milliseconds =
            |index: usize| (outlooks[index].compile_seconds.max(last[index].seconds.into()) * 1000.0) as u64;
        let mut longest = HashMap::<_, u64>::new();
        for (index, outlook) in outlooks.iter().enumerate() {
            for label in [outlook.family, outlook.group] {
                let longest = longest.entry(label).or_default();
                *longest = milliseconds(index).max(*longest);
            }
        }
        let batch = |&index: &usize| {
            let rank = |label| (Reverse(longest[&label]), label);
            let Outlook { family, group, .. } = outlooks[index];
            (last[index].failed_in.is_none(), jobs[index].section, rank(family), rank(group))
        };
        let mut order: Vec<_> = (0..jobs.len()).collect();
        order.sort_by_cached_key(|index| (batch(index), Reverse(milliseconds(*index))));
        let batches = order.chunk_by(|one, next| batch(one) == batch(next));
        batches.map(|batch| batch.iter().map(|index| jobs[*index].into()).collect()).collect()
    }

    /// `None` for a section that is only built.
    fn device_for(&self, section: &Section) -> Option<Device> {
        (section.mode == Mode::Run).then_some(self.devices.device)
    }
}

/// `path` as someone in the current folder would type it.
pub fn from_here(path: &Path) -> PathBuf {
    let inside = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok().map(PathBuf::from));
    match inside {
        Some(inside) if inside.as_os_str().is_empty() => ".".into(),
        Some(inside) if inside.to_string_lossy().starts_with('-') => Path::new(".").join(inside),
        inside => inside.unwrap_or(path.into()),
    }
}
