//! What the end and the output of a program that others built show, by CTest's rules.

use super::course::Course;
use crate::ctest::{Acceptance, Pattern};
use crate::evidence::RunEvidence;
use crate::execute::WHOLE_OUTPUT_BYTES;
use crate::process::End;

/// What keeps the run from saying anything about the program.
pub(super) fn breakdown(acceptance: &Acceptance, evidence: &RunEvidence) -> Option<String> {
    if acceptance.reads_the_output() && evidence.output.len() > WHOLE_OUTPUT_BYTES {
        return Some(format!("it printed more than the {} MiB that can be searched", WHOLE_OUTPUT_BYTES >> 20));
    }
    evidence.loader_failure().map(|cause| format!("it did not start: {cause:.300}"))
}

pub(super) fn course(acceptance: &Acceptance, evidence: &RunEvidence) -> Course {
    // As under CTest, a crash is never the failure that a test expects.
    let End::Exited(status) = evidence.end else { return Course::Failed(format!("the program {}", evidence.end)) };
    // CTest reads the output line by line, and ends each line alike.
    let lines = evidence.output.lines().filter(|_| acceptance.reads_the_output());
    let output: String = lines.flat_map(|line| [line, "\n"]).collect();
    let found = |patterns: &[Pattern]| Some(patterns.iter().find(|pattern| pattern.is_in(&output))?.written.clone());
    if acceptance.skip_status == Some(status) {
        return Course::Skipped(format!("it exited with {status}, its SKIP_RETURN_CODE"));
    }
    if let Some(pattern) = found(&acceptance.skipping) {
        return Course::Skipped(format!("its output holds `{pattern:.100}`, its SKIP_REGULAR_EXPRESSION"));
    }
    let failure = match (found(&acceptance.forbidden), acceptance.required.first()) {
        (Some(pattern), _) => Some(format!("its output holds `{pattern:.100}`, its FAIL_REGULAR_EXPRESSION")),
        (None, Some(first)) if found(&acceptance.required).is_none() => {
            Some(format!("its output lacks `{:.100}`, its PASS_REGULAR_EXPRESSION", first.written))
        }
        (None, None) if status != 0 => Some(format!("the program exited with {status}")),
        _ => None,
    };
    match (failure, acceptance.will_fail) {
        (Some(how), false) => Course::Failed(how),
        (None, true) => Course::Failed("it succeeded, but is marked WILL_FAIL".into()),
        _ => Course::Completed,
    }
}
