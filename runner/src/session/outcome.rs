//! Takes one job from its compile, through its runs, to a result.

use std::time::Instant;

use cudatest_report::event::{ConfigError, Device, Status, TestResult};

use super::case::Prepared;
use super::scheduler::{self, Step};
use super::trial::Runner;
use super::{Job, Section, Session, reproduce};
use crate::cache::history::History;
use crate::execute::Slot;
use crate::plan::Expectation;
use crate::plan::selection::full_name;
use crate::suite::allow::Allowance;
use crate::verdict::{Finding, Terms, Verdict, conclude};

pub struct Stages<'a> {
    pub session: &'a Session<'a>,
    pub names: &'a [Vec<&'a str>],
    pub problems: &'a [Option<ConfigError>],
    pub histories: &'a [History],
}

pub struct Pending {
    prepared: Prepared,
    expectation: Expectation,
    result: TestResult,
}

pub struct Done {
    pub job: Job,
    pub result: TestResult,
    /// The seeds with which the test did what its kind demands.
    pub passed_seeds: Vec<u64>,
}

impl scheduler::Stages for Stages<'_> {
    type Job = Job;
    type Waiting = Pending;
    type Done = Done;

    fn on_cpu(&self, job: Job) -> Step<Pending, Done> {
        let (session, clock, mut result) = (self.session, Instant::now(), self.blank_result(job));
        if let Some(problem) = &self.problems[job.section] {
            session.archive.iter().for_each(|archive| archive.add_blocked(job.section, &result.test));
            return Step::Done(self.done(job, result, Verdict::blocked_by(&problem.message)));
        }
        let device = session.device_for(self.section(job));
        let mut prepared = session.supply.prepare(job, device);
        prepared.case.allow.extend(&session.settings.allow);
        let mut expectation = prepared.case.expectations.on(device).clone();
        let names_it = |name: &String| *name == result.test || *name == full_name(&result.suite, &result.test);
        if session.settings.xfail.iter().any(names_it) {
            expectation.xfail = Some("--xfail".into());
        }
        (result.cached, result.seconds) = (prepared.rebuilt.is_none(), clock.elapsed().as_secs_f64());
        let runs = prepared.case.finding == Finding::Runnable
            && expectation.unsupported.is_none()
            && (device.is_some() || prepared.script.is_some());
        let pending = Pending { prepared, expectation, result };
        match device {
            Some(Device::Gpu) if runs => Step::NeedsGpu(pending),
            _ if runs => Step::Done(self.on_gpu(job, pending, &mut Slot::default())),
            _ => Step::Done(self.finish(job, pending)),
        }
    }

    fn fits(&self, job: Job, slot: &Slot) -> bool {
        slot.gpu.as_ref().is_some_and(|gpu| self.section(job).runtime.runs_on(gpu))
    }

    fn on_gpu(&self, job: Job, mut pending: Pending, slot: &mut Slot) -> Done {
        let Pending { prepared, expectation, result } = &mut pending;
        let terms = self.terms(job, prepared, result);
        let runner = Runner { session: self.session, job, prepared, expectation, terms };
        let (mut finding, mut passed_seeds) = (Finding::Runnable, Vec::new());
        for seed in self.seeds(job) {
            finding = runner.run(slot, seed, result);
            if !matches!(finding, Finding::Met { .. }) {
                result.seed = Some(seed).filter(|_| terms.device.is_some());
                break;
            }
            passed_seeds.push(seed);
        }
        result.seconds += result.run_seconds;
        result.device = terms.device.filter(|_| finding != Finding::Cancelled).unwrap_or_default();
        prepared.case.finding = finding;
        Done { passed_seeds, ..self.finish(job, pending) }
    }

    fn crashed(&self, job: Job, cause: &str) -> Done {
        self.session.archive.iter().for_each(|archive| archive.spoil(cause));
        self.done(job, self.blank_result(job), Verdict::crashed(cause))
    }
}

impl Stages<'_> {
    fn section(&self, job: Job) -> &Section {
        &self.session.supply.sections()[job.section]
    }

    fn blank_result(&self, job: Job) -> TestResult {
        TestResult {
            test: self.names[job.section][job.test].into(),
            suite: self.section(job).suite.clone(),
            config: self.section(job).config.clone(),
            start: self.session.started.elapsed().as_secs_f64(),
            ..TestResult::default()
        }
    }

    /// With `--failed`, the seed that failed last time comes first.
    fn seeds(&self, job: Job) -> impl Iterator<Item = u64> + use<> {
        let settings = self.session.settings;
        let last = self.histories[job.section].last(self.names[job.section][job.test]);
        let (failed, first) = (last.seed.filter(|_| settings.only_failed), settings.seed);
        let asked = (0..settings.repeat).map(move |round| first.wrapping_add(round.into()));
        failed.into_iter().chain(asked.filter(move |seed| Some(*seed) != failed))
    }

    fn terms(&self, job: Job, prepared: &Prepared, result: &TestResult) -> Terms {
        Terms {
            device: self.session.device_for(self.section(job)),
            strict: self.session.settings.strict,
            allows_partial: prepared.case.allow.contains(&Allowance::Partial),
            retried: !result.earlier.is_empty(),
        }
    }

    fn finish(&self, job: Job, Pending { prepared, expectation, mut result }: Pending) -> Done {
        self.session.archive.iter().for_each(|archive| archive.add(job.section, &prepared));
        let terms = self.terms(job, &prepared, &result);
        let Prepared { mut case, rebuilt, shortcuts, .. } = prepared;
        let verdict = conclude(case.finding, &expectation, terms);
        result.defect_description = verdict.defect.as_ref().and_then(|id| case.defects.remove(id)).unwrap_or_default();
        result.output.insert_str(0, &case.output);
        (result.rebuilt, result.shortcuts) = (rebuilt.unwrap_or_default(), shortcuts);
        self.done(job, result, verdict)
    }

    fn done(&self, job: Job, result: TestResult, verdict: Verdict) -> Done {
        let (settings, section) = (self.session.settings, self.section(job));
        let Verdict { status, message, diagnostic, defect, blocked, incomplete } = verdict;
        let mut result = TestResult { status, message, diagnostic, defect, blocked, incomplete, ..result };
        if result.is_bad(settings.strict) && status != Status::Cancelled && self.problems[job.section].is_none() {
            let device = self.session.device_for(section);
            let seed = result.seed.filter(|seed| device == Some(Device::Emulator) || *seed != 0);
            result.reproduce = reproduce::command(section, &result.test, device, seed, &settings.repeated_options);
        }
        Done { job, result, passed_seeds: Vec::new() }
    }
}
