//! How far a run came, when none of its notes settles the verdict.

use cudatest_report::event::Device;

use super::foreign;
use super::run::Trial;
use crate::ctest::Acceptance;
use crate::evidence::cases::CaseReport;
use crate::evidence::{Program, RunEvidence};
use crate::execute::notes::{Call, Expect, Fault, Note, Report};
use crate::process::End;

pub(super) enum Course {
    Completed,
    /// The test's own code failed, in a way that a GPU would show.
    Failed(String),
    /// It neither failed nor showed that it succeeded.
    Strayed(String),
    /// All went well up to a device half that did not run.
    HostOnly,
    /// The test said that it does not apply.
    Skipped(String),
}

/// A case passes only if its framework says so too, and the framework's words for a failure are the better ones.
pub(super) fn course_of_case(of_program: Course, evidence: &RunEvidence) -> Course {
    match (&evidence.case, of_program) {
        (Some(CaseReport::Failed(report)), _) => Course::Failed(report.message.clone()),
        (Some(CaseReport::Skipped(reason)), Course::Completed) if reason.is_empty() => {
            Course::Skipped("skipped".into())
        }
        (Some(CaseReport::Skipped(reason)), Course::Completed) => Course::Skipped(format!("skipped: {reason:.200}")),
        (Some(CaseReport::Missing), Course::Completed | Course::HostOnly | Course::Strayed(_)) => {
            Course::Strayed("the program ended before its framework had finished the case".into())
        }
        (_, course) => course,
    }
}

pub(super) fn course_of_foreign(acceptance: &Acceptance, evidence: &RunEvidence) -> Course {
    match (foreign::course(acceptance, evidence), unchecked_error(&evidence.programs[0])) {
        (Course::Completed | Course::Skipped(_), Some(how)) if !acceptance.will_fail => Course::Strayed(how),
        (course, _) => course,
    }
}

pub(super) fn course_of_script(evidence: &RunEvidence) -> Course {
    match (evidence.end, evidence.failed_line()) {
        (End::Exited(0), Some(line)) => return Course::Failed(format!("`{line:.200}` failed")),
        (End::Exited(0), None) if evidence.has(&Note::LastLine) => {}
        (End::Exited(0), None) => return Course::Strayed("the script ended before its last RUN line".into()),
        (end, Some(line)) => return Course::Failed(format!("`{line:.200}` {end}")),
        (end, None) => return Course::Failed(format!("the script {end}")),
    }
    // The shell can lose an exit status, as in `a; b` or `a &`.
    let count = |is_wanted: fn(&Note) -> bool| evidence.notes().filter(|note| is_wanted(note)).count();
    // The notes of programs that run side by side are mixed, so only the totals show that an end is missing.
    let lacks_an_end =
        count(|note| *note == Note::Loaded) > count(|note| matches!(note, Note::HostEnd(_) | Note::ProgramEnd(_)));
    let ends_a_device_half: fn(&Note) -> bool =
        |note| matches!(note, Note::DeviceEnd | Note::DeviceSkipped | Note::CudaError(..));
    let lacks_a_device_end = count(|note| *note == Note::HostEnd(0)) > count(ends_a_device_half);
    let unnoticed = |program: &Program| {
        let is_half_done = program.has(&Note::HostEnd(0)) && !program.notes.iter().any(ends_a_device_half);
        let was_cut_short = lacks_an_end && program.has(&Note::Loaded) && program.host_end().is_none();
        match program.expect {
            Expect::Success if was_cut_short => Some("a program ended before its main returned".into()),
            Expect::Success if lacks_a_device_end && is_half_done => {
                Some("a program ended before its device half did".into())
            }
            _ => unaccepted_failure(program),
        }
    };
    match evidence.programs.iter().find_map(unnoticed) {
        Some(how) => Course::Failed(format!("its RUN lines succeeded, but {how}")),
        None => Course::Completed,
    }
}

/// How a script's program failed, unless its line accepts that.
pub(super) fn unaccepted_failure(program: &Program) -> Option<String> {
    let main_succeeded = program.host_end().is_some_and(|end| host_failure(end).is_none());
    let is_a_kernels_fault = |note: &Note| matches!(note, Note::CudaError(_, error) if error.is_the_kernels_fault());
    match program.expect {
        // The status that `not` saw is then the harness's doing, and no failure of the program's.
        Expect::Failure if main_succeeded && !program.notes.iter().any(is_a_kernels_fault) => unchecked_error(program),
        Expect::Failure => None,
        Expect::AnyStatus => unchecked_error(program),
        Expect::Success if program.has(&Note::ThreadsFailed) => Some("a thread of the device half failed".into()),
        Expect::Success => program.notes.iter().find_map(host_failure).or_else(|| unchecked_error(program)),
    }
}

pub(super) fn course_of_program(trial: Trial, evidence: &RunEvidence) -> Course {
    let (program, end) = (&evidence.programs[0], evidence.end);
    let stop = program.notes.iter().find_map(|note| match note {
        Note::Fault(fault, report) => Some(describe(*fault, report)),
        Note::CudaError(_, error) if error.is_the_kernels_fault() => {
            Some(format!("the device half failed: {}", error.text))
        }
        _ => None,
    });
    if let Some(how) = stop.or_else(|| host_failure(program.host_end()?)) {
        return Course::Failed(how);
    }
    match (program.host_end(), end) {
        (None, End::Exited(0)) => return Course::Strayed("the host half exited before its main returned".into()),
        (None, _) => return Course::Failed(format!("the host half {end}")),
        _ => {}
    }
    if let Some(threads) = &evidence.threads
        && let Some(failure) = &threads.first_failure
    {
        let place = format!("thread {} of block {}", failure.thread, failure.block);
        let share = format!("{} of {} threads failed", threads.failed, threads.count);
        return match failure.value {
            Some(value) => Course::Failed(format!("the device half returned {value} in {place}; {share}")),
            None => Course::Strayed(format!("{place} ended without returning from main; {share}")),
        };
    }
    match unchecked_error(program) {
        Some(how) => Course::Strayed(how),
        None if end != End::Exited(0) => Course::Strayed(format!("both halves succeeded, but then the process {end}")),
        None if trial.device == Some(Device::None) => Course::HostOnly,
        None if program.has(&Note::DeviceEnd) || program.has(&Note::ProgramEnd(0)) => Course::Completed,
        None => Course::Strayed("the process ended before its device half".into()),
    }
}

pub(super) fn host_failure(end: &Note) -> Option<String> {
    match end {
        Note::HostEnd(status) if *status != 0 => Some(format!("the host half returned {status}")),
        Note::ProgramEnd(status) if *status != 0 => Some(format!("the program ended with {status}")),
        _ => None,
    }
}

fn unchecked_error(program: &Program) -> Option<String> {
    program.notes.iter().find_map(|note| match note {
        Note::CudaError(Call::Unchecked, error) => {
            Some(format!("the program left a CUDA error unchecked: {}", error.text))
        }
        _ => None,
    })
}

pub(super) fn describe(fault: Fault, report: &Report) -> String {
    match fault {
        // Either half can cause it.
        Fault::Undefined => format!("undefined behaviour: {}", report.message),
        _ => format!("the device half failed: {}", report.message),
    }
}
