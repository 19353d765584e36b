//! What a run shows. A pass needs positive evidence: each half ran to its end, and every thread returned 0.

use cudatest_report::event::Device;
use nix::libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM, SIGXCPU};

use super::course::{
    Course, course_of_case, course_of_foreign, course_of_program, course_of_script, describe, host_failure,
    unaccepted_failure,
};
use super::{Finding, foreign};
use crate::ctest::Acceptance;
use crate::evidence::cases::CaseReport;
use crate::evidence::{Program, RunEvidence};
use crate::execute::frameworks::Listed;
use crate::execute::notes::{Call, Expect, Fault, Note, Report};
use crate::execute::script;
use crate::process::End;
use crate::suite::Kind;
use crate::suite::directives::Symptom;

/// The harness exits with this when it cannot write its notes.
const CANNOT_REPORT: i32 = 125;

/// What was asked of a run.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub kind: Kind,
    /// `None` for a script in a build.
    pub device: Option<Device>,
    /// In seconds.
    pub timeout: f64,
    /// Given for a program that others built. It has no harness to say how far it got.
    pub foreign: Option<&'a Acceptance>,
}

impl Trial<'_> {
    fn must_fail(self) -> bool {
        self.kind == Kind::RunFail || self.foreign.is_some_and(|acceptance| acceptance.will_fail)
    }
}

pub fn judge_run(trial: Trial, evidence: &RunEvidence) -> Finding {
    if evidence.end == End::Cancelled {
        return Finding::Cancelled;
    }
    let finding = (evidence.foreign_header.as_deref().map(Finding::foreign))
        .or_else(|| first_decisive_program(trial, evidence))
        .or_else(|| breakdown(trial, evidence))
        .unwrap_or_else(|| judge_course(trial, evidence));
    let finding = match finding {
        Finding::Unfinished { .. }
            if !trial.must_fail()
                && let Some(report) = evidence.failure_before_a_gap() =>
        {
            Finding::failed(Symptom::Run, report.message, report.detail)
        }
        Finding::Unfinished { .. } if let Some(failure) = fault_beside_a_gap(trial, evidence) => failure,
        // Whatever the test does after a gap may follow from it, but nothing excuses the emulator's own failure.
        Finding::Unfinished { .. } if let Some(report) = evidence.emulator_failure() => {
            emulator_failed(report, evidence)
        }
        finding => finding,
    };
    let unreadable =
        evidence.notes().find_map(|note| if let Note::Unreadable(line) = note { Some(line) } else { None });
    match (finding, unreadable) {
        // It may have been the note of a failure.
        (Finding::Met { .. }, Some(line)) => {
            Finding::no_verdict(format!("its report holds the unknown note `{line:.80}`"))
        }
        // A build runs a script as far as it goes without a device.
        (Finding::Unfinished { .. } | Finding::Lacking { .. }, _) if trial.device.is_none() => Finding::Runnable,
        (finding, _) => finding,
    }
}

/// The cases of a program that was asked to list them, or else the finding that stands for all of them.
pub fn judge_listing(
    trial: Trial,
    evidence: &RunEvidence,
    listed: Option<Vec<Listed>>,
) -> Result<Vec<Listed>, Finding> {
    let no_verdict =
        |message: &str| Finding::NoVerdict { message: message.into(), diagnostic: evidence.decisive_lines() };
    // With no device nothing passes, but a listing needs none.
    let is_sound = evidence.end == End::Exited(0) && trial.device == Some(Device::None);
    match (judge_run(trial, evidence), listed) {
        (Finding::Unfinished { .. }, Some(cases)) if is_sound && !cases.is_empty() => Ok(cases),
        (Finding::Met { .. }, Some(cases)) if !cases.is_empty() => Ok(cases),
        (Finding::Met { .. }, Some(_)) => Err(no_verdict("it holds no test case, or its arguments select none")),
        (Finding::Met { .. }, None) => {
            Err(no_verdict("it did not list its cases; its main must hand its arguments to the framework"))
        }
        (Finding::Failed { symptom, message, diagnostic }, _) => {
            Err(Finding::failed(symptom, format!("it could not list its cases: {message}"), diagnostic))
        }
        (finding, _) => Err(finding),
    }
}

/// The finding of a retry. One that could not finish does not erase the failure before it.
pub fn after_a_failure(failure: Finding, retry: Finding) -> Finding {
    if matches!(retry, Finding::Unfinished { .. } | Finding::Lacking { .. }) { failure } else { retry }
}

/// Whether a second run of a test that failed went wrong in the same way, so that its words can stand for the first's.
pub fn shows_the_same(first: &RunEvidence, second: &RunEvidence) -> bool {
    let kinds =
        |evidence: &RunEvidence| (evidence.faults().next(), evidence.faults().find(|fault| !fault.stops_a_gpu()));
    let both_hang = [first, second].iter().all(|run| run.end == End::TimedOut && run.waiting().is_some());
    kinds(first) == kinds(second) && (first.faults().next().is_some() || both_hang)
}

/// A command can start several programs, and a gap in one does not excuse a later fault of another.
fn fault_beside_a_gap(trial: Trial, evidence: &RunEvidence) -> Option<Finding> {
    let is_a_command = trial.foreign.is_some() || trial.kind == Kind::Shell;
    evidence.programs.iter().filter(|_| is_a_command).find_map(|program| {
        let must_fail = trial.must_fail() || program.expect == Expect::Failure;
        let (fault, report) = program.independent_faults().find(|(fault, _)| !(must_fail && fault.stops_a_gpu()))?;
        Some(Finding::failed(Symptom::Run, describe(fault, report), detail(report, evidence)))
    })
}

fn first_decisive_program(trial: Trial, evidence: &RunEvidence) -> Option<Finding> {
    let decide = |(index, program)| Some((index, first_decisive_note(trial, program, evidence)?));
    let (index, finding) = evidence.programs.iter().enumerate().find_map(decide)?;
    // A script can go on past a failure, and then meet a gap.
    match (&finding, evidence.programs[..index].iter().find_map(unaccepted_failure)) {
        (Finding::Unfinished { .. } | Finding::Lacking { .. }, Some(how)) => {
            Some(Finding::failed(Symptom::Run, how, evidence.decisive_lines()))
        }
        _ => Some(finding),
    }
}

/// The earliest note that settles the test. What follows it may be only its consequence.
fn first_decisive_note(trial: Trial, program: &Program, evidence: &RunEvidence) -> Option<Finding> {
    let must_fail = trial.must_fail() || program.expect == Expect::Failure;
    let no_verdict = |message| Some(Finding::NoVerdict { message, diagnostic: evidence.decisive_lines() });
    let lacking = |what| Some(Finding::Lacking { message: format!("the device lacks {what}") });
    // Once the program has failed, a gap can no longer be the reason.
    let (mut has_failed, mut kernel_stopped) = (false, false);
    for note in &program.notes {
        match note {
            Note::Fault(fault, _) if must_fail && fault.stops_a_gpu() => (has_failed, kernel_stopped) = (true, true),
            Note::Fault(fault, report) => {
                let mut detail = detail(report, evidence);
                detail.extend(
                    further_failures(program, report, evidence).iter().map(|how| format!("\nAlso: {how:.400}")),
                );
                if trial.foreign.is_some() && evidence.has(&Note::Unlocated) {
                    detail += "\nFor source lines, build the program with -lineinfo.";
                }
                return Some(Finding::failed(Symptom::Run, describe(*fault, report), detail));
            }
            Note::CudaError(Call::Setup, error) => {
                return Some(Finding::UnusableDevice {
                    cause: error.text.clone(),
                    diagnostic: evidence.decisive_lines(),
                });
            }
            Note::CudaError(..) if kernel_stopped => {}
            Note::CudaError(_, error) if error.is_a_hang() => {
                let message = format!("the driver stopped the device half: {}", error.text);
                return Some(Finding::failed(Symptom::Hang, message, evidence.decisive_lines()));
            }
            Note::CudaError(Call::Unchecked, _) => has_failed = true,
            Note::CudaError(_, error) if error.is_the_kernels_fault() && must_fail => {
                (has_failed, kernel_stopped) = (true, true);
            }
            Note::CudaError(_, error) if error.is_the_kernels_fault() => {
                let message = format!("the device half failed: {}", error.text);
                return Some(Finding::failed(Symptom::Run, message, evidence.decisive_lines()));
            }
            Note::CudaError(..) if has_failed && !must_fail => {}
            Note::CudaError(Call::Launch, error) => {
                return no_verdict(format!("the kernel could not be run: {}", error.text));
            }
            Note::CudaError(Call::Synchronize, error) => {
                return no_verdict(format!("the device failed: {}", error.text));
            }
            // A test that fails often leaves its memory unfreed, and the leak is not the reason.
            Note::Sanitizer(_) if has_failed && !must_fail && program.expect == Expect::Success => {}
            Note::Sanitizer(summary) => {
                let message = format!("the host half failed: {summary}");
                return Some(Finding::failed(Symptom::Run, message, evidence.sanitizer_report()));
            }
            Note::HostEnd(status) | Note::ProgramEnd(status) => has_failed |= *status != 0,
            Note::ThreadsFailed => has_failed = true,
            Note::Internal(report) => return Some(emulator_failed(report, evidence)),
            Note::Unsupported(_) | Note::Unimplemented(_) if has_failed => kernel_stopped = true,
            Note::Unsupported(what) => return lacking(what),
            // With no emulator, only the test itself can have written it.
            Note::Unimplemented(what) if trial.device == Some(Device::Gpu) => return lacking(what),
            Note::Unimplemented(what) => return Some(gap(what)),
            _ => {}
        }
    }
    None
}

/// A kernel runs on after a data race. What else goes wrong is listed too, so that a known race cannot hide it.
fn further_failures(program: &Program, first: &Report, evidence: &RunEvidence) -> Vec<String> {
    const MOST: usize = 20;
    let mut failures = Vec::new();
    for note in &program.notes {
        let failure = match note {
            Note::Fault(_, report) => (report.message != first.message).then(|| report.message.clone()),
            other => host_failure(other).filter(|_| !evidence.faults().any(Fault::stops_a_gpu)),
        };
        failures.extend(failure.filter(|failure| failures.len() < MOST && !failures.contains(failure)));
    }
    let of_a_thread = evidence.threads.as_ref().and_then(|threads| threads.first_failure.as_ref()?.value);
    failures.extend(of_a_thread.map(|value| format!("the device half returned {value}")));
    if let Some(CaseReport::Failed(report)) = &evidence.case {
        failures.push(report.message.clone());
    }
    failures
}

fn emulator_failed(report: &Report, evidence: &RunEvidence) -> Finding {
    Finding::NoVerdict { message: report.message.clone(), diagnostic: detail(report, evidence) }
}

fn gap(what: &str) -> Finding {
    Finding::Unfinished { message: format!("the emulator does not implement {what}") }
}

fn detail(report: &Report, evidence: &RunEvidence) -> String {
    match evidence.failed_assertion() {
        _ if report.detail.is_empty() => evidence.decisive_lines(),
        Some(assertion) if report.message.contains("Assertion") => format!("{assertion:.400}\n{}", report.detail),
        _ => report.detail.clone(),
    }
}

/// A failure of the machine or the device, which says nothing about the test.
fn breakdown(trial: Trial, evidence: &RunEvidence) -> Option<Finding> {
    if let Some(function) = evidence.missing_function().filter(|_| trial.device != Some(Device::Gpu)) {
        let has_faulted = trial.kind == Kind::RunFail && evidence.faults().next().is_some();
        return (!has_faulted).then(|| gap(function));
    }
    let program = &evidence.programs[0];
    let has_an_answer = |note: &Note| matches!(note, Note::DeviceEnd | Note::CudaError(..));
    let in_the_kernel = program.began_its_kernel() && !program.notes.iter().any(has_an_answer);
    let message = match evidence.end {
        End::Signalled(SIGKILL) => "it was killed from outside, perhaps for memory".into(),
        end @ End::Signalled(SIGTERM | SIGINT | SIGHUP | SIGXCPU) => format!("it {end} from outside"),
        _ if let Some(acceptance) = trial.foreign => foreign::breakdown(acceptance, evidence)?,
        _ if trial.kind == Kind::Shell => return None,
        end if program.has(&Note::Setup) && !program.has(&Note::Begin) => {
            let cause = format!("the process {end} before the test began");
            return Some(Finding::UnusableDevice { cause, diagnostic: evidence.decisive_lines() });
        }
        end if !program.has(&Note::Loaded) => format!("it did not start: the process {end}"),
        End::Exited(CANNOT_REPORT) if evidence.output.contains("cudatest: cannot write") => {
            "the harness could not write its report".into()
        }
        End::TimedOut => return None,
        end if in_the_kernel => format!("the process {end} with no result from its kernel"),
        _ if program.has(&Note::DeviceEnd) && evidence.threads.is_none() => "the threads' results were lost".into(),
        _ => return None,
    };
    Some(Finding::NoVerdict { message, diagnostic: evidence.decisive_lines() })
}

fn judge_course(trial: Trial, evidence: &RunEvidence) -> Finding {
    let unfinished = |message: String| Finding::Unfinished { message };
    let course = match evidence.end {
        End::TimedOut => None,
        _ if trial.kind == Kind::Shell => Some(course_of_script(evidence)),
        _ if let Some(acceptance) = trial.foreign => {
            Some(course_of_case(course_of_foreign(acceptance, evidence), evidence))
        }
        _ => Some(course_of_case(course_of_program(trial, evidence), evidence)),
    };
    // A missing device cannot be why a later line fails to compile.
    if !evidence.failed_line().is_some_and(script::only_compiles) {
        if let (None | Some(Course::Failed(_) | Course::Completed | Course::Skipped(_)), Some(call)) =
            (&course, evidence.call_without_device())
        {
            return unfinished(format!("no device, and it called {call}"));
        }
        if trial.kind == Kind::Shell && evidence.has(&Note::DeviceSkipped) {
            return unfinished("no device, so its device half did not run".into());
        }
    }
    let must_fail = trial.kind == Kind::RunFail;
    match course {
        None => hang(trial, evidence),
        Some(Course::Skipped(message)) => Finding::Lacking { message },
        Some(Course::HostOnly) => unfinished("the host half passed; no device ran the other".into()),
        Some(Course::Failed(how)) if must_fail && trial.device == Some(Device::None) => {
            unfinished(format!("{how}; no device ran the other half"))
        }
        Some(Course::Failed(how)) if must_fail => Finding::Met { message: how },
        Some(Course::Completed) if must_fail => Finding::failed(Symptom::Run, "it succeeded, but must fail", ""),
        Some(Course::Completed) => Finding::met(),
        Some(Course::Failed(how) | Course::Strayed(how)) => {
            Finding::failed(Symptom::Run, how, evidence.decisive_lines())
        }
    }
}

fn hang(trial: Trial, evidence: &RunEvidence) -> Finding {
    let half = match trial.kind {
        Kind::Shell => "the script",
        _ if evidence.programs[0].began_its_kernel() || evidence.waiting().is_some() => "the device half",
        _ if trial.foreign.is_some() => "the program",
        _ => "the host half",
    };
    let message = format!("{half} was still running after {} s", trial.timeout);
    match evidence.waiting() {
        Some(report) => {
            Finding::failed(Symptom::Hang, format!("{message}: {}", report.message), detail(report, evidence))
        }
        None => Finding::failed(Symptom::Hang, message, evidence.decisive_lines()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::execute::{Observed, notes};

    fn evidence(end: End, notes: &str) -> RunEvidence {
        let notes = notes::parse(&notes.replace(';', "\n"));
        RunEvidence::of_program(
            Observed { end, output: String::new(), notes, slots: Vec::new(), answer: String::new() },
            None,
        )
    }

    fn judge_on(device: Device, kind: Kind, end: End, notes: &str) -> Finding {
        judge_run(Trial { kind, device: Some(device), timeout: 1.0, foreign: None }, &evidence(end, notes))
    }

    fn judge(kind: Kind, end: End, notes: &str) -> Finding {
        judge_on(Device::Gpu, kind, end, notes)
    }

    #[test]
    fn a_fault_that_a_gpu_would_not_stop_for_fails_every_kind() {
        for fault in ["race data race", "deadlock all wait", "undefined stray"] {
            for kind in [Kind::Pass, Kind::RunFail] {
                let notes = format!("loaded;begin;{fault}; at a.cpp:3;trap t;unimplemented x;program-end 1");
                let finding = judge_on(Device::Emulator, kind, End::Exited(1), &notes);
                let words = fault.split_once(' ').unwrap().1;
                assert!(
                    matches!(&finding, Finding::Failed { message, diagnostic, .. } if message.ends_with(words) && diagnostic == "at a.cpp:3\nAlso: t"),
                    "{finding:?}"
                );
            }
        }
    }

    #[test]
    fn the_earlier_of_a_failure_and_a_gap_counts() {
        let judge =
            |kind, notes: &str| judge_on(Device::Emulator, kind, End::Exited(1), &format!("loaded;begin;{notes}"));
        assert!(matches!(judge(Kind::Pass, "unimplemented x;trap t;program-end 1"), Finding::Unfinished { .. }));
        assert!(matches!(
            judge(Kind::Pass, "program-end 1;unimplemented x;device-error 801 no"),
            Finding::Failed { .. }
        ));
        assert!(matches!(judge(Kind::RunFail, "trap t;unimplemented x;program-end 1"), Finding::Met { .. }));
        assert!(matches!(judge(Kind::RunFail, "internal oops;program-end 1"), Finding::NoVerdict { .. }));
        assert!(matches!(judge(Kind::Pass, "unimplemented x;after-gap;internal oops"), Finding::NoVerdict { .. }));
    }

    #[test]
    fn a_gpus_error_counts_though_the_program_ends_well() {
        let finding = judge(Kind::Pass, End::Exited(0), "loaded;begin;device-error 719 failure;program-end 0");
        assert_eq!(finding, Finding::failed(Symptom::Run, "the device half failed: failure", ""));
    }

    #[test]
    fn the_last_word_on_waiting_threads_explains_a_timeout() {
        let judge = |notes: &str| judge(Kind::Pass, End::TimedOut, &format!("loaded;begin;device-begin 1;{notes}"));
        let hang = |rest: &str, detail| {
            Finding::failed(Symptom::Hang, format!("the device half was still running after 1 s{rest}"), detail)
        };
        assert_eq!(judge("waiting old;waiting 2 spin; in f"), hang(": 2 spin", "in f"));
        assert_eq!(judge("waiting old;waiting"), hang("", ""));
    }

    #[test]
    fn a_replay_stands_in_only_for_the_same_kind_of_fault() {
        let same = |first, second| shows_the_same(&evidence(End::TimedOut, first), &evidence(End::TimedOut, second));
        assert!(same("race a", "race b") && same("waiting a", "waiting b"));
        assert!(
            !same("race a", "trap b") && !same("race a", "") && !same("waiting a", "") && !same("waiting a", "race b")
        );
    }

    #[test]
    fn a_lost_device_is_never_the_failure_that_a_test_expects() {
        for (end, notes) in [
            (End::Exited(1), "loaded;setup-error 46 busy"),
            (End::Exited(1), "loaded;begin;host-end 0;device-begin 1;launch-error 209 no image"),
            (End::Exited(1), "loaded;begin;host-end 0;device-begin 1;device-error 214 ECC"),
            (End::Signalled(11), "loaded;begin;host-end 0;device-begin 1"),
            (End::Signalled(9), "loaded;begin"),
            (End::Signalled(15), "loaded;begin"),
            (End::Signalled(6), "loaded;setup"),
            (End::TimedOut, "loaded;setup"),
            (End::Exited(127), ""),
            (End::Exited(0), "loaded;begin;host-end 0;device-begin 1;device-end"),
        ] {
            for kind in [Kind::Pass, Kind::RunFail] {
                assert!(
                    matches!(judge(kind, end, notes), Finding::NoVerdict { .. } | Finding::UnusableDevice { .. }),
                    "{notes}"
                );
            }
        }
    }

    #[test]
    fn exit_status_0_is_not_evidence() {
        for notes in ["loaded;begin", "loaded;begin;host-end 0"] {
            assert!(matches!(judge(Kind::Pass, End::Exited(0), notes), Finding::Failed { .. }), "{notes}");
        }
    }
}
