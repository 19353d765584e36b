//! Runs one built test with one seed: its retries, and the replay that finds a fault's source line.

use std::io;
use std::time::{Duration, Instant};

use cudatest_report::event::{Device, TestResult};

use super::case::Prepared;
use super::{Job, Session};
use crate::evidence::RunEvidence;
use crate::execute::notes::Note;
use crate::execute::{Code, Run, Slot};
use crate::plan::Expectation;
use crate::suite::Kind;
use crate::suite::allow::Allowance;
use crate::suite::directives::Symptom;
use crate::verdict::{Finding, Terms, Trial, after_a_failure, conclude, judge_run, shows_the_same};

const DEFAULT_TIMEOUT: f64 = 200.0;
/// How long a test that hung is replayed. The emulator first says where the threads are after a second.
const HANG_REPLAY: Duration = Duration::from_secs(3);

pub struct Runner<'a> {
    pub session: &'a Session<'a>,
    pub job: Job,
    pub prepared: &'a Prepared,
    pub expectation: &'a Expectation,
    pub terms: Terms,
}

impl Runner<'_> {
    /// Adds the output and the time of each attempt to `result`.
    pub fn run(&self, slot: &mut Slot, seed: u64, result: &mut TestResult) -> Finding {
        let (Session { settings, executor, supply, .. }, case) = (self.session, &self.prepared.case);
        let section = &supply.sections()[self.job.section];
        let code = match &self.prepared.script {
            Some((script, _)) => Code::Script(script),
            None if case.kind == Kind::Shell => return Finding::script_without_a_compiler(),
            None if executor.device == Device::None && section.axes.host.is_none() => return Finding::neither_half(),
            None => Code::Built(&self.prepared.artifacts),
        };
        let timeout = case.timeout.or(settings.timeout).or(case.suite_timeout).unwrap_or(DEFAULT_TIMEOUT);
        let trial = Trial { kind: case.kind, device: self.terms.device, timeout };
        let run = Run {
            name: &case.test,
            runtime: &section.runtime,
            code,
            data: &self.prepared.data,
            launch: case.launch,
            timeout: Duration::from_secs_f64(timeout),
            seed,
            allows_races: case.allow.contains(&Allowance::Race),
        };
        let mut retries = case.retries.unwrap_or(0).max(settings.retries);
        let mut last_failure = None;
        loop {
            let clock = Instant::now();
            let evidence = match self.execute(slot, &run) {
                Ok(evidence) => evidence,
                Err(error) => return Finding::no_verdict(format!("it could not be run: {error}")),
            };
            result.run_seconds += clock.elapsed().as_secs_f64();
            let finding = judge_run(trial, &evidence);
            // A known defect is not tried again, even where `strict` makes it a failure.
            let lenient = conclude(finding.clone(), self.expectation, Terms { strict: false, ..self.terms });
            if retries > 0 && lenient.is_a_failure() {
                retries -= 1;
                result.earlier.push(format!("{}\n{}", lenient.message, evidence.output));
                last_failure = Some(finding);
                continue;
            }
            let located = self.locate(slot, &run, trial, &finding, &evidence);
            result.output = evidence.output;
            let finding = located.unwrap_or(finding);
            return match last_failure {
                Some(failure) => after_a_failure(failure, finding),
                None => finding,
            };
        }
    }

    fn execute(&self, slot: &mut Slot, run: &Run) -> io::Result<RunEvidence> {
        let observed = self.session.executor.run(slot, run)?;
        Ok(match &self.prepared.script {
            Some((_, folder)) => {
                RunEvidence::of_script(observed, self.session.supply.foreign_header(self.job, &folder.path))
            }
            None => RunEvidence::of_program(observed),
        })
    }

    /// The same failure in words that name source lines, from a build that has them. It has the same symptom, so the
    /// status cannot change.
    fn locate(
        &self,
        slot: &mut Slot,
        run: &Run,
        trial: Trial,
        finding: &Finding,
        first: &RunEvidence,
    ) -> Option<Finding> {
        let Finding::Failed { symptom, .. } = finding else { return None };
        let is_reported = conclude(finding.clone(), self.expectation, self.terms).is_a_failure();
        if !is_reported || !first.has(&Note::Unlocated) || self.prepared.script.is_some() {
            return None;
        }
        let artifacts = self.session.supply.with_line_information(self.job)?;
        let timeout = if *symptom == Symptom::Hang { HANG_REPLAY } else { run.timeout };
        let replay = self.execute(slot, &Run { code: Code::Built(&artifacts), timeout, ..*run }).ok()?;
        let located = judge_run(trial, &replay);
        let has_the_symptom = matches!(&located, Finding::Failed { symptom: again, .. } if again == symptom);
        (has_the_symptom && shows_the_same(first, &replay)).then_some(located)
    }
}
