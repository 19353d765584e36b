//! Takes one job from its compile, through its runs, to a result.

use std::sync::Arc;
use std::time::Instant;

use cudatest_report::event::{ConfigError, Device, Status, TestResult};

use super::case::Prepared;
use super::cases::WithCases;
use super::gate::Gate;
use super::scheduler::{self, Step};
use super::trial::{Runner, could_not_run};
use super::{Section, Session, TestJob, reproduce};
use crate::cache::history::History;
use crate::execute::Slot;
use crate::execute::frameworks::Listed;
use crate::plan::Expectation;
use crate::plan::selection::{case_name, full_name};
use crate::suite::allow::Allowance;
use crate::verdict::{Finding, Terms, Verdict, conclude};

pub struct Stages<'a> {
    pub session: &'a Session<'a>,
    pub names: &'a [Vec<&'a str>],
    pub problems: &'a [Option<ConfigError>],
    pub histories: &'a [History],
    pub gate: Gate<'a>,
}

/// A test, or one case of it.
#[derive(Clone)]
pub struct Unit {
    pub job: TestJob,
    case: Option<(Arc<Split>, usize)>,
}

impl From<TestJob> for Unit {
    fn from(job: TestJob) -> Self {
        Self { job, case: None }
    }
}

/// A built test whose cases run one by one.
pub struct Split {
    prepared: Arc<Prepared>,
    program: WithCases,
    /// Those that this run takes.
    cases: Vec<Listed>,
    /// What is known of the build.
    built: TestResult,
}

pub struct Pending {
    prepared: Arc<Prepared>,
    expectation: Expectation,
    result: TestResult,
}

pub enum Done {
    Result {
        job: TestJob,
        result: Box<TestResult>,
        /// The seeds with which the test did what its kind demands.
        passed_seeds: Vec<u64>,
        /// Whether it is the result of one case.
        is_a_case: bool,
    },
    /// The test's cases are known. Their results follow.
    Listed {
        job: TestJob,
        split: Arc<Split>,
        /// The full name of every case, taken or not.
        all: Vec<String>,
        /// Whether the filters let one through, though it may belong to another shard.
        any_wanted: bool,
    },
    /// The test was taken for the sake of its cases, and has none.
    Unwanted { job: TestJob, name: String },
}

impl Split {
    pub fn names(&self) -> Vec<String> {
        self.cases.iter().map(|case| case_name(&self.built.test, &case.name)).collect()
    }

    pub fn build_seconds(&self) -> f64 {
        self.built.seconds
    }
}

impl scheduler::Stages for Stages<'_> {
    type Work = Unit;
    type Waiting = Pending;
    type Done = Done;

    fn may_start(&self, unit: &Unit) -> bool {
        self.gate.enter(unit.job.test)
    }

    fn on_cpu(&self, unit: &Unit) -> Step<Pending, Done> {
        let (session, job, clock) = (self.session, unit.job, Instant::now());
        let mut result = self.blank_result(unit);
        if let Some(problem) = &self.problems[job.section] {
            session.archive.iter().for_each(|archive| archive.add_blocked(job.section, &result.test));
            return Step::Done(self.done(unit, result, Verdict::blocked_by(&problem.message), Vec::new()));
        }
        let device = session.device_for(self.section(job));
        let prepared = match &unit.case {
            Some((split, _)) => split.prepared.clone(),
            None => {
                let prepared = self.prepare(job, device);
                (result.cached, result.seconds) =
                    (prepared.rebuilt.is_none() && prepared.foreign.is_none(), clock.elapsed().as_secs_f64());
                (result.rebuilt, result.shortcuts) =
                    (prepared.rebuilt.clone().unwrap_or_default(), prepared.shortcuts.clone());
                Arc::new(prepared)
            }
        };
        let mut expectation = prepared.case.expectations.on(device).clone();
        let names_it = |name: &String| *name == result.test || *name == full_name(&result.suite, &result.test);
        if session.settings.xfail.iter().any(names_it) {
            expectation.xfail = Some("--xfail".into());
        }
        let finding = prepared.case.finding.clone();
        let runs = finding == Finding::Runnable
            && expectation.unsupported.is_none()
            && (device.is_some() || prepared.script.is_some());
        let pending = Pending { prepared, expectation, result };
        match device {
            Some(Device::Gpu) if runs => Step::NeedsGpu(pending),
            _ if runs => Step::Done(self.on_gpu(unit, pending, &mut Slot::default())),
            _ => Step::Done(self.finish(unit, pending, finding, Vec::new())),
        }
    }

    fn fits(&self, unit: &Unit, slot: &Slot) -> bool {
        slot.gpu.as_ref().is_some_and(|gpu| self.section(unit.job).runtime.runs_on(gpu))
    }

    fn on_gpu(&self, unit: &Unit, mut pending: Pending, slot: &mut Slot) -> Done {
        if unit.case.is_none() && self.session.is_open(unit.job) {
            match self.list_cases(unit.job, &mut pending, slot) {
                Ok(Some((program, cases))) => return self.split(unit.job, pending, program, &cases),
                Ok(None) if self.is_wanted_whole(&pending.result) => {}
                Ok(None) => return Done::Unwanted { job: unit.job, name: pending.result.test },
                Err(finding) => return self.finish(unit, pending, finding, Vec::new()),
            }
        }
        let (terms, case) = (self.terms(unit.job, &pending), unit.case.as_ref());
        let Pending { prepared, expectation, result } = &mut pending;
        let runner = Runner {
            program: case.map(|(split, _)| &split.program),
            case: case.map(|(split, index)| &split.cases[*index]),
            ..Runner::new(self.session, unit.job, prepared, expectation, terms)
        };
        let (mut finding, mut passed_seeds) = (Finding::Runnable, Vec::new());
        for seed in self.seeds(unit.job, &result.test) {
            finding = runner.run(slot, seed, result);
            if !matches!(finding, Finding::Met { .. }) {
                result.seed = Some(seed).filter(|_| terms.device.is_some());
                break;
            }
            passed_seeds.push(seed);
        }
        result.seconds += result.run_seconds;
        result.device = terms.device.filter(|_| finding != Finding::Cancelled).unwrap_or_default();
        self.finish(unit, pending, finding, passed_seeds)
    }

    fn crashed(&self, unit: &Unit, cause: &str) -> Done {
        self.session.archive.iter().for_each(|archive| archive.spoil(cause));
        self.done(unit, self.blank_result(unit), Verdict::crashed(cause), Vec::new())
    }

    fn ended(&self, unit: &Unit, done: &Done) -> Vec<Unit> {
        let cases = match done {
            Done::Listed { job, split, .. } => {
                (0..split.cases.len()).map(|index| Unit { job: *job, case: Some((split.clone(), index)) }).collect()
            }
            _ => Vec::new(),
        };
        let has_failed = matches!(done, Done::Result { result, .. } if result.is_bad(self.session.settings.strict));
        self.gate.leave(unit.job.test, has_failed, cases.len());
        cases
    }
}

impl Stages<'_> {
    fn section(&self, job: TestJob) -> &Section {
        &self.session.supply.sections()[job.section]
    }

    fn blank_result(&self, Unit { job, case }: &Unit) -> TestResult {
        let start = self.session.started.elapsed().as_secs_f64();
        let (suite, config) = (self.section(*job).suite.clone(), self.section(*job).config.clone());
        let blank = TestResult {
            test: self.names[job.section][job.test].into(),
            suite,
            config,
            start,
            ..TestResult::default()
        };
        let Some((split, index)) = case else { return blank };
        let test = case_name(&blank.test, &split.cases[*index].name);
        match index {
            // The first case answers for the build.
            0 => TestResult { test, start: start - split.built.seconds, ..split.built.clone() },
            _ => TestResult { test, cached: split.built.cached, ..blank },
        }
    }

    fn prepare(&self, job: TestJob, device: Option<Device>) -> Prepared {
        let mut prepared = self.session.supply.prepare(job, device);
        prepared.case.allow.extend(&self.session.settings.allow);
        if let Some(setup) = self.gate.failed_setup(job.test).filter(|_| prepared.case.finding != Finding::Cancelled) {
            let setup = self.names[job.section][setup];
            prepared.case.finding =
                Finding::no_verdict(format!("not run, since its set-up test `{setup}` did not pass"));
        }
        prepared
    }

    /// `None` for a test that runs whole. So does one that is expected to fail, since one case is enough for that.
    fn list_cases(
        &self,
        job: TestJob,
        pending: &mut Pending,
        slot: &mut Slot,
    ) -> Result<Option<(WithCases, Vec<Listed>)>, Finding> {
        let terms = self.terms(job, pending);
        let Pending { prepared, expectation, result } = pending;
        if expectation.xfail.is_some() || !expectation.defects.is_empty() {
            return Ok(None);
        }
        let found = WithCases::of(prepared, self.session.executor.scratch);
        let Some(program) = found.map_err(could_not_run)? else {
            return Ok(None);
        };
        let runner = Runner { program: Some(&program), ..Runner::new(self.session, job, prepared, expectation, terms) };
        let cases = runner.list(slot, result)?;
        Ok(Some((program, cases)))
    }

    fn split(
        &self,
        job: TestJob,
        Pending { prepared, result: built, .. }: Pending,
        program: WithCases,
        listed: &[Listed],
    ) -> Done {
        let mut cases = self.session.select_cases(&built.suite, &built.test, listed, &self.histories[job.section]);
        let any_wanted = !cases.is_empty();
        if self.session.shards_cases() {
            cases.retain(|case| self.session.is_in_shard(&built.suite, &case_name(&built.test, &case.name)));
        }
        let all = listed.iter().map(|case| case_name(&built.test, &case.name)).collect();
        Done::Listed { job, split: Arc::new(Split { prepared, program, cases, built }), all, any_wanted }
    }

    /// Whether a test that may have had cases is selected by its own name.
    fn is_wanted_whole(&self, TestResult { suite, test, .. }: &TestResult) -> bool {
        self.session.filters().all(|filter| filter.admits(suite, test)) && self.session.is_in_shard(suite, test)
    }

    /// With `--failed`, the seed that failed last time comes first.
    fn seeds(&self, job: TestJob, name: &str) -> impl Iterator<Item = u64> + use<> {
        let settings = self.session.settings;
        let last = self.histories[job.section].last(name);
        let (failed, first) = (last.seed.filter(|_| settings.only_failed), settings.seed);
        let asked = (0..settings.repeat).map(move |round| first.wrapping_add(round.into()));
        failed.into_iter().chain(asked.filter(move |seed| Some(*seed) != failed))
    }

    fn terms(&self, job: TestJob, Pending { prepared, result, .. }: &Pending) -> Terms {
        Terms {
            device: self.session.device_for(self.section(job)),
            strict: self.session.settings.strict,
            allows_partial: prepared.case.allow.contains(&Allowance::Partial),
            retried: !result.earlier.is_empty(),
        }
    }

    fn finish(&self, unit: &Unit, pending: Pending, finding: Finding, passed_seeds: Vec<u64>) -> Done {
        let verdict = conclude(finding.clone(), &pending.expectation, self.terms(unit.job, &pending));
        let Pending { prepared, mut result, .. } = pending;
        self.session.archive.iter().for_each(|archive| archive.add(unit.job.section, &prepared, finding.clone()));
        let description = verdict.defect.as_ref().and_then(|id| prepared.case.defects.get(id));
        result.defect_description = description.cloned().unwrap_or_default();
        if unit.case.as_ref().is_none_or(|(_, index)| *index == 0) {
            result.output.insert_str(0, &prepared.case.output);
        }
        self.done(unit, result, verdict, passed_seeds)
    }

    fn done(&self, unit: &Unit, result: TestResult, verdict: Verdict, passed_seeds: Vec<u64>) -> Done {
        let (job, settings, section) = (unit.job, self.session.settings, self.section(unit.job));
        let Verdict { status, message, diagnostic, defect, blocked, incomplete } = verdict;
        let mut result = TestResult { status, message, diagnostic, defect, blocked, incomplete, ..result };
        let is_bad = result.is_bad(settings.strict);
        // A bad result stands in every shard and under every filter, since it may have hidden a case that was wanted.
        if unit.case.is_none() && self.session.is_open(job) && !is_bad && !self.is_wanted_whole(&result) {
            return Done::Unwanted { job, name: result.test };
        }
        if is_bad && status != Status::Cancelled && self.problems[job.section].is_none() {
            let device = self.session.device_for(section);
            let seed = result.seed.filter(|seed| device == Some(Device::Emulator) || *seed != 0);
            let test = reproduce::Subject { name: &result.test, file: self.session.supply.file(job) };
            result.reproduce = reproduce::command(section, test, device, seed, &settings.repeated_options);
        }
        Done::Result { job, result: Box::new(result), passed_seeds, is_a_case: unit.case.is_some() }
    }
}
