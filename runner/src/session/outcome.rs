//! Takes one job from its compile, through its runs, to a result.

use std::time::{Duration, Instant};

use cudatest_report::event::{ConfigError, Device, Status, TestResult};

use super::scheduler::{self, Step};
use super::{Job, Section, Session, reproduce};
use crate::execute::{Code, Run, Slot};
use crate::plan::Prepared;
use crate::plan::selection::full_name;
use crate::suite::Kind;
use crate::verdict::{Expectation, Finding, UNUSABLE_DEVICE, conclude, judge_run};

const DEFAULT_TIMEOUT: f64 = 200.0;

pub struct Stages<'a> {
    pub session: &'a Session<'a>,
    pub names: &'a [Vec<&'a str>],
    pub problems: &'a [Option<ConfigError>],
}

pub struct Pending {
    job: Job,
    prepared: Prepared,
    expectation: Expectation,
    result: TestResult,
}

impl scheduler::Stages for Stages<'_> {
    type Job = Job;
    type Waiting = Pending;
    type Done = (Job, TestResult);

    fn on_cpu(&self, job: Job) -> Step<Pending, Self::Done> {
        let (session, section, clock) = (self.session, self.section(job), Instant::now());
        let mut result = TestResult {
            test: self.names[job.section][job.test].into(),
            suite: section.suite.clone(),
            config: section.config.clone(),
            start: session.started.elapsed().as_secs_f64(),
            ..TestResult::default()
        };
        if let Some(problem) = &self.problems[job.section] {
            session.archive.iter().for_each(|archive| archive.add_blocked(job.section, &result.test));
            return Step::Done((
                job,
                TestResult { status: Status::Error, message: problem.message.clone(), blocked: true, ..result },
            ));
        }
        let device = session.device_for(section);
        let prepared = session.supply.prepare(job, device);
        let mut expectation = prepared.case.expectations.on(device).clone();
        if session
            .settings
            .xfail
            .iter()
            .any(|name| *name == result.test || *name == full_name(&result.suite, &result.test))
        {
            expectation.xfail = Some("--xfail".into());
        }
        (result.cached, result.seconds) = (prepared.rebuilt.is_none(), clock.elapsed().as_secs_f64());
        let runs = prepared.case.finding == Finding::Runnable
            && expectation.unsupported.is_none()
            && (device.is_some() || prepared.script.is_some());
        let pending = Pending { job, prepared, expectation, result };
        match device {
            Some(Device::Gpu) if runs => Step::NeedsGpu(pending),
            _ if runs => Step::Done(self.on_gpu(pending, &mut Slot::default())),
            _ => Step::Done(self.finish(pending, None)),
        }
    }

    fn fits(&self, pending: &Pending, slot: &Slot) -> bool {
        slot.gpu.as_ref().is_some_and(|gpu| self.section(pending.job).runtime.runs_on(gpu))
    }

    fn on_gpu(&self, mut pending: Pending, slot: &mut Slot) -> Self::Done {
        let (settings, clock) = (self.session.settings, Instant::now());
        let (mut finding, mut seed) = (Finding::Runnable, settings.seed);
        for round in 0..settings.repeat {
            seed = settings.seed.wrapping_add(round.into());
            finding = self.run_with_retries(&mut pending, slot, seed);
            if !matches!(finding, Finding::Met { .. }) {
                break;
            }
        }
        let Pending { job, prepared, result, .. } = &mut pending;
        result.run_seconds = clock.elapsed().as_secs_f64();
        result.seconds += result.run_seconds;
        let device = self.session.device_for(self.section(*job));
        prepared.case.finding = match (device, finding) {
            // A build runs a script as far as it goes without a device.
            (None, Finding::Unfinished { .. }) => Finding::Runnable,
            (_, finding) => finding,
        };
        result.device = device.filter(|_| prepared.case.finding != Finding::Cancelled).unwrap_or_default();
        self.finish(pending, Some(seed).filter(|_| device == Some(Device::Emulator)))
    }
}

impl Stages<'_> {
    fn section(&self, job: Job) -> &Section {
        &self.session.supply.sections()[job.section]
    }

    fn run_with_retries(&self, pending: &mut Pending, slot: &mut Slot, seed: u64) -> Finding {
        let (Session { settings, executor, .. }, section) = (self.session, self.section(pending.job));
        let Pending { prepared: Prepared { case, artifacts, data, script, .. }, expectation, result, .. } = pending;
        let timeout = case.timeout.or(settings.timeout).or(case.suite_timeout).unwrap_or(DEFAULT_TIMEOUT);
        let code = match script {
            Some((script, _)) => Code::Script(script),
            None if case.kind == Kind::Shell => {
                return Finding::Unfinished {
                    message: "its RUN: lines need a compiler, which an archive lacks".into(),
                };
            }
            None if executor.device == Device::None && section.axes.host.is_none() => {
                return Finding::Unfinished { message: "no device, and NVRTC has no host half".into() };
            }
            None => Code::Built(artifacts),
        };
        let run = Run {
            name: &case.test,
            runtime: &section.runtime,
            code,
            data,
            launch: case.launch,
            timeout: Duration::from_secs_f64(timeout),
            seed,
        };
        let mut retries = case.retries.unwrap_or(0).max(settings.retries);
        loop {
            let observed = match executor.run(slot, &run) {
                Ok(observed) => observed,
                Err(error) => return Finding::no_verdict(format!("it could not be run: {error}")),
            };
            let finding = judge_run(case.kind, executor.device, timeout, &observed);
            let verdict = conclude(finding.clone(), expectation, false);
            if retries == 0 || !matches!(verdict.status, Status::Fail | Status::Timeout) {
                result.output = observed.output;
                return finding;
            }
            retries -= 1;
            result.earlier.push(format!("{}\n{}", verdict.message, observed.output));
        }
    }

    fn finish(
        &self,
        Pending { job, prepared, expectation, mut result }: Pending,
        seed: Option<u64>,
    ) -> (Job, TestResult) {
        let (session, section) = (self.session, self.section(job));
        session.archive.iter().for_each(|archive| archive.add(job.section, &prepared));
        let verdict = conclude(prepared.case.finding, &expectation, session.settings.strict);
        result.status =
            if verdict.status == Status::Pass && !result.earlier.is_empty() { Status::Flaky } else { verdict.status };
        (result.message, result.diagnostic, result.defect) = (verdict.message, verdict.diagnostic, verdict.defect);
        result.blocked = result.status == Status::Error && result.message.starts_with(UNUSABLE_DEVICE);
        result.output.insert_str(0, &prepared.case.output);
        result.rebuilt = prepared.rebuilt.unwrap_or_default();
        if result.status.is_bad(session.settings.strict) && result.status != Status::Cancelled {
            result.reproduce = reproduce::command(
                section,
                &result.test,
                session.device_for(section),
                seed,
                &session.settings.repeated_options,
            );
        }
        (job, result)
    }
}
