//! Passes each result on to the reports as it comes, and at the end to the history.

use std::collections::HashSet;
use std::io;

use cudatest_report::Reporter;
use cudatest_report::event::{ConfigError, Event, Plan, TestResult};

use super::outcome::Done;
use super::{Session, TestJob};
use crate::cache::history::{History, Last};
use crate::plan::selection::case_name;

pub struct Recorder<'a> {
    session: &'a Session<'a>,
    pub reporter: &'a mut Reporter,
    /// The configurations whose problem has been reported.
    complained: HashSet<String>,

    /// Whether there was a result, or a case that the filters let through.
    pub any_wanted: bool,
    /// Whether the matrix row's own filter matched a case.
    pub row_has_a_case: bool,
    pub first_error: Option<io::Error>,
}

/// What a run adds to the history.
#[derive(Default)]
pub struct News {
    /// By section and name.
    results: Vec<(usize, String, Last)>,
    /// The tests that were split, the seconds that their build took, and the names of all their cases.
    listings: Vec<(TestJob, f64, Vec<String>)>,
}

impl<'a> Recorder<'a> {
    pub fn new(session: &'a Session<'a>, reporter: &'a mut Reporter, problems: &[Option<ConfigError>]) -> Self {
        let complained = problems.iter().flatten().map(|problem| problem.config.clone()).collect();
        Self { session, reporter, complained, any_wanted: false, row_has_a_case: false, first_error: None }
    }

    pub fn take(&mut self, done: Done, histories: &[History], news: &mut News) {
        match done {
            Done::Unwanted { job, name } => self.plan(job, Vec::new(), vec![name]),
            Done::Listed { job, split, all, any_wanted } => {
                self.any_wanted |= any_wanted;
                let (row_filter, section) =
                    (&self.session.settings.row_filter, &self.session.supply.sections()[job.section]);
                self.row_has_a_case |= all.iter().any(|case| row_filter.admits(&section.suite, case));
                let taken = split.names();
                let is_taken: HashSet<_> = taken.iter().collect();
                let unselected = all.iter().filter(|case| !is_taken.contains(case)).cloned().collect();
                self.plan(job, taken, unselected);
                news.listings.push((job, split.build_seconds(), all));
            }
            Done::Result { job, result, passed_seeds, is_a_case } => {
                let (mode, strict) = (self.session.supply.sections()[job.section].mode, self.session.settings.strict);
                let last = histories[job.section].last(&result.test).after(&result, &passed_seeds, mode, strict);
                news.results.push((job.section, result.test.clone(), last));
                if !is_a_case && self.session.is_open(job) {
                    self.plan(job, vec![result.test.clone()], Vec::new());
                }
                self.result(*result);
            }
        }
    }

    fn plan(&mut self, job: TestJob, tests: Vec<String>, unselected: Vec<String>) {
        let section = &self.session.supply.sections()[job.section];
        let (config, suite) = (section.config.clone(), section.suite.clone());
        self.send(Event::Plan(Plan { config, suite, tests, unselected, ..Plan::default() }));
    }

    fn result(&mut self, result: TestResult) {
        self.any_wanted = true;

        if result.blocked && self.complained.insert(result.config.clone()) {
            let (config, message, output) = (result.config.clone(), result.message.clone(), result.output.clone());
            self.send(Event::ConfigError(ConfigError { config, message, output }));
        }
        self.send(Event::Result(result));
    }

    fn send(&mut self, event: Event) {
        if self.first_error.is_none() {
            self.first_error = self.reporter.event(event).err();
        }
    }
}

impl News {
    /// `lists_all` is false where the user's arguments may have kept cases out of a listing.
    pub fn save(self, names: &[Vec<&str>], histories: &mut [History], lists_all: bool) {
        for (section, name, last) in self.results {
            histories[section].record(&name, last);
        }
        // A test counts as failed while one of its cases does, so that `--failed` finds it before it is built.
        for (job, build_seconds, cases) in self.listings {
            let history = &mut histories[job.section];
            let unlisted =
                || (!lists_all).then(|| history.failure_starting_with(&case_name(names[job.section][job.test], "")))?;
            let failed_in = cases.iter().find_map(|case| history.last(case).failed_in).or_else(unlisted);
            let seconds = cases.iter().map(|case| history.last(case).seconds).sum::<f32>().max(build_seconds as f32);
            history.record(names[job.section][job.test], Last { failed_in, seed: None, seconds });
        }
        histories.iter().for_each(History::save);
    }
}
