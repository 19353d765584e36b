//! Runs one built test with one seed: its retries, and the replay that finds a fault's source line.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use cudatest_report::event::{Device, TestResult};

use super::case::Prepared;
use super::cases::WithCases;
use super::{Locator, Session, TestJob};
use crate::ctest::Acceptance;
use crate::evidence::{RunEvidence, cases};
use crate::execute::frameworks::{Listed, Question};
use crate::execute::notes::Note;
use crate::execute::{Code, OUTPUT_BYTES, Output, Run, Slot};
use crate::plan::Expectation;
use crate::process::Leftovers;
use crate::process::capture::shorten;
use crate::suite::Kind;
use crate::suite::allow::Allowance;
use crate::suite::directives::Symptom;
use crate::verdict::{Finding, Terms, Trial, after_a_failure, conclude, judge_listing, judge_run, shows_the_same};

const DEFAULT_TIMEOUT: f64 = 200.0;
/// How long a test that hung is replayed. The emulator first says where the threads are after a second.
const HANG_REPLAY: Duration = Duration::from_secs(3);

pub struct Runner<'a> {
    pub session: &'a Session<'a>,
    pub job: TestJob,
    pub prepared: &'a Prepared,
    pub expectation: &'a Expectation,
    pub terms: Terms,
    /// Given for a test whose cases run one by one.
    pub program: Option<&'a WithCases>,
    pub case: Option<&'a Listed>,
}

impl<'a> Runner<'a> {
    /// For a test that runs whole.
    pub fn new(
        session: &'a Session<'a>,
        job: TestJob,
        prepared: &'a Prepared,
        expectation: &'a Expectation,
        terms: Terms,
    ) -> Self {
        Self { session, job, prepared, expectation, terms, program: None, case: None }
    }

    /// What to run and what is asked of it, or the finding of a test that cannot run here.
    fn set_up(&self, seed: u64) -> Result<(Run<'a>, Trial<'a>), Finding> {
        let (Session { settings, executor, supply, .. }, prepared) = (self.session, self.prepared);
        let (section, case) = (&supply.sections()[self.job.section], &prepared.case);
        let unpacked = self.program.and_then(|program| program.unpacked.as_ref());
        let code = match (&prepared.script, &prepared.foreign, unpacked) {
            (Some((script, _)), ..) => Code::Script(script),
            (_, Some(foreign), _) => Code::Foreign(&foreign.command),
            (.., Some((program, _))) => Code::Unpacked(program),
            _ if case.kind == Kind::Shell => return Err(Finding::script_without_a_compiler()),
            _ if executor.device == Device::None && section.axes.host.is_none() => return Err(Finding::neither_half()),
            _ => Code::Built(&prepared.artifacts),
        };
        let timeout = case.timeout.or(settings.timeout).or(case.suite_timeout).unwrap_or(DEFAULT_TIMEOUT);
        let foreign = prepared.foreign.as_ref().map(|foreign| &foreign.acceptance);
        let reads_the_output = foreign.is_some_and(|acceptance| acceptance.reads_the_output());
        // A CTest test may be any command, and only one with a framework is known to take the user's arguments.
        let takes_arguments = foreign.is_none() || self.program.is_some();
        let run = Run {
            data: &prepared.data,
            leftovers: prepared.foreign.as_ref().map_or(Leftovers::Killed, |foreign| foreign.leftovers),
            launch: case.launch,
            seed,
            allows_races: case.allow.contains(&Allowance::Race),
            arguments: if takes_arguments { &settings.arguments } else { &[] },
            question: self.program.map(|program| Question { framework: program.framework, case: self.case }),
            // A file with no suite runs as it would from the shell.
            folder: matches!(section.locator, Locator::Loose(_)).then_some(Path::new(".")),
            output: if reads_the_output { Output::Whole } else { Output::HeadAndTail },
            ..Run::new(&case.test, &section.runtime, code, Duration::from_secs_f64(timeout))
        };
        Ok((run, Trial { kind: case.kind, device: self.terms.device, timeout, foreign }))
    }

    /// Asks the program for its cases. If it gives none, its output goes to `result`.
    pub fn list(&self, slot: &mut Slot, result: &mut TestResult) -> Result<Vec<Listed>, Finding> {
        let (run, trial) = self.set_up(self.session.settings.seed)?;
        let observed = self.session.executor.run(slot, &run).map_err(could_not_run)?;
        let listed = run.question.and_then(|question| cases::listed(question.framework, &observed.answer));
        let evidence = RunEvidence::of_program(observed, None);
        // The names of its cases are no output of the test's, whatever words they hold.
        let by_status =
            trial.foreign.map(|whole| Acceptance { skip_status: whole.skip_status, ..Acceptance::default() });
        let trial = Trial { foreign: by_status.as_ref(), ..trial };
        judge_listing(trial, &evidence, listed).inspect_err(|_| result.output = for_reports(evidence.output))
    }

    /// Adds the output and the time of each attempt to `result`.
    pub fn run(&self, slot: &mut Slot, seed: u64, result: &mut TestResult) -> Finding {
        let (run, trial) = match self.set_up(seed) {
            Ok(set_up) => set_up,
            Err(finding) => return finding,
        };
        let mut retries = self.prepared.case.retries.unwrap_or(0).max(self.session.settings.retries);
        let mut last_failure = None;
        loop {
            let clock = Instant::now();
            let evidence = match self.execute(slot, &run) {
                Ok(evidence) => evidence,
                Err(error) => return could_not_run(error),
            };
            result.run_seconds += clock.elapsed().as_secs_f64();
            let finding = judge_run(trial, &evidence);
            // A known defect is not tried again, even where `strict` makes it a failure.
            let lenient = conclude(finding.clone(), self.expectation, Terms { strict: false, ..self.terms });
            if retries > 0 && lenient.is_a_failure() {
                retries -= 1;
                result.earlier.push(format!("{}\n{}", lenient.message, for_reports(evidence.output)));
                last_failure = Some(finding);
                continue;
            }
            let located = self.locate(slot, &run, trial, &finding, &evidence);
            result.output = for_reports(evidence.output);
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
            None => RunEvidence::of_program(observed, run.question),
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
        let build = || self.session.supply.with_line_information(self.job);
        let artifacts = self.prepared.with_line_information.get_or_init(build).as_ref()?;
        let timeout = if *symptom == Symptom::Hang { HANG_REPLAY } else { run.timeout };
        let replay = self.execute(slot, &Run { code: Code::Built(artifacts), timeout, ..*run }).ok()?;
        let located = judge_run(trial, &replay);
        let has_the_symptom = matches!(&located, Finding::Failed { symptom: again, .. } if again == symptom);
        (has_the_symptom && shows_the_same(first, &replay)).then_some(located)
    }
}

pub(super) fn could_not_run(error: io::Error) -> Finding {
    Finding::no_verdict(format!("it could not be run: {error}"))
}

/// An output that was kept whole for its verdict is now cut like any other.
fn for_reports(output: String) -> String {
    if output.len() > 2 * OUTPUT_BYTES { shorten(&output, OUTPUT_BYTES) } else { output }
}
