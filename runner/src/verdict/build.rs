//! What a compile shows.

use super::{Finding, filecheck, marks};
use crate::compile::diagnostics::Diagnostic;
use crate::compile::request::Step;
use crate::evidence::{BuildEvidence, BuildOutcome};
use crate::plan::Order;
use crate::suite::directives::Symptom;
use crate::suite::marks::Severity;
use crate::suite::{Kind, source};

pub fn judge_build(order: &Order, evidence: &BuildEvidence) -> Finding {
    if let Some(finding) = breakdown(evidence) {
        return finding;
    }
    // A main with other parameters leaves the harness calling one that nobody defines.
    if evidence.diagnostics.iter().any(|found| found.message.contains("extern function '_Z13cudatest_mainv'")) {
        return Finding::no_verdict(source::UNUSUAL_MAIN);
    }
    match order.kind {
        Kind::Fail | Kind::Verify => judge_diagnostics(order, evidence),
        _ if evidence.outcome != BuildOutcome::Accepted => rejected(evidence),
        Kind::Ptx => judge_ptx(&order.text, evidence),
        _ if evidence.artifacts.is_empty() && source::surely_defines_main(&order.text) => Finding::no_verdict(
            "its main did not become a program; a macro renames it, or a flag stops the compiler early",
        ),
        Kind::CompilePass if evidence.artifacts.is_empty() => Finding::met(),
        _ if evidence.artifacts.is_empty() => Finding::failed(Symptom::Compile, "it defines no main", ""),
        _ => missing_return(order, evidence).unwrap_or(Finding::Runnable),
    }
}

/// For a file that only has to compile: the trivial test, or a probe for a feature.
pub fn judge_probe(evidence: &BuildEvidence) -> Finding {
    match breakdown(evidence) {
        Some(finding) => finding,
        None if evidence.outcome == BuildOutcome::Accepted => Finding::met(),
        None => rejected(evidence),
    }
}

/// The finding of a build that says nothing about the code.
fn breakdown(evidence: &BuildEvidence) -> Option<Finding> {
    match &evidence.outcome {
        BuildOutcome::Cancelled => Some(Finding::Cancelled),
        BuildOutcome::Broken(cause) => Some(Finding::no_verdict(cause)),
        _ => evidence.foreign_header.map(Finding::foreign),
    }
}

fn rejected(evidence: &BuildEvidence) -> Finding {
    let is_link = evidence.outcome == BuildOutcome::Rejected(Step::Link);
    let message = if is_link { "it does not link" } else { "it does not compile" };
    Finding::failed(Symptom::Compile, message, evidence.excerpt(evidence.first(Severity::Error)))
}

fn judge_diagnostics(order: &Order, evidence: &BuildEvidence) -> Finding {
    let accepted = evidence.outcome == BuildOutcome::Accepted;
    let failed = |message: &str, severity| {
        Finding::failed(Symptom::Compile, message, evidence.excerpt(evidence.first(severity)))
    };
    if order.clang_verifies {
        return if accepted {
            Finding::met()
        } else {
            failed("its diagnostics differ from its marks", Severity::Error)
        };
    }
    let compiled = order.marks.outside(&evidence.skipped_regions);
    match (compiled.expect_rejection(order.kind), accepted) {
        (true, true) => return Finding::failed(Symptom::Compile, "it compiled, but must be rejected", ""),
        (false, false) => return rejected(evidence),
        (true, false) if order.marks.marks.is_empty() => {
            return unmarked_rejection(evidence);
        }
        (false, true) if compiled.marks.is_empty() => {
            return match evidence.first(Severity::Warning) {
                Some(_) => failed("it drew a warning, but expects none", Severity::Warning),
                None => Finding::met(),
            };
        }
        _ => {}
    }

    let tally = marks::tally(&compiled.marks, &evidence.diagnostics, &order.request.source.to_string_lossy());
    let total = compiled.marks.len();
    let mut count = format!("{} of {total} marks met", total - tally.unmet.len());
    if let skipped @ 1.. = order.marks.marks.len() - total {
        count += &format!(", and {skipped} on lines that were not compiled");
    }
    let severity = if accepted { Severity::Warning } else { Severity::Error };
    match tally.unmet.first() {
        _ if !accepted && !tally.explains_the_rejection => {
            failed("it was rejected, but not where or how its marks say", severity)
        }
        Some(_) if tally.unmet.len() == total => failed("no warning meets its expected-warning marks", severity),
        Some(mark) if order.kind == Kind::Verify => {
            failed(&format!("nothing meets the mark on line {}; {count}", mark.written_on), severity)
        }
        _ => Finding::Met { message: count },
    }
}

/// NVRTC refuses every host function and variable, which says nothing of the fault that the test is about.
fn unmarked_rejection(evidence: &BuildEvidence) -> Finding {
    let mut errors = evidence.diagnostics.iter().filter(|found| found.severity == Severity::Error);
    match (errors.find(|error| !error.message.contains("not allowed in JIT mode")), evidence.first(Severity::Error)) {
        (None, Some(refusal)) => Finding::NoVerdict {
            message: "NVRTC rejects it only for having host code".into(),
            diagnostic: evidence.excerpt(Some(refusal)),
        },
        (reason, _) => {
            let reason = reason.map_or("", |error| error.message);
            Finding::Met { message: format!("its reason is unchecked, with no expected-error mark: {reason:.120}") }
        }
    }
}

/// The harness renames `main`, which loses its implicit `return 0`: running off its end would give any result.
fn missing_return(order: &Order, evidence: &BuildEvidence) -> Option<Finding> {
    if !order.request.options.harnessed {
        return None;
    }
    let test = order.request.source.to_string_lossy();
    let ends_main = |found: &Diagnostic| {
        // NVIDIA's front end names the function. gcc and clang point at its closing brace.
        let line = found.place.as_ref().filter(|place| place.is_in(&test)).map(|place| place.line);
        found.message.contains("\"cudatest_main")
            || source::main_bodies(&order.text).iter().any(|body| Some(body.last_line) == line)
    };
    let warning = evidence.diagnostics.iter().find(|found| found.is_about_a_missing_return() && ends_main(found));
    let lacks_return_unwarned =
        || order.may_hide_warnings() && source::main_bodies(&order.text).iter().any(|body| !body.has_return);
    (warning.is_some() || lacks_return_unwarned()).then(|| Finding::NoVerdict {
        message: "its main can end without a return, which the harness cannot judge; end it with `return 0;`".into(),
        diagnostic: evidence.excerpt(warning),
    })
}

fn judge_ptx(text: &str, evidence: &BuildEvidence) -> Finding {
    let checks = match filecheck::parse(text) {
        Ok(_) if evidence.artifacts.is_empty() => return Finding::no_verdict("the compiler wrote no PTX"),
        Ok(checks) => checks,
        Err(cause) => return Finding::no_verdict(cause),
    };
    for artifact in evidence.artifacts {
        let Ok(ptx) = artifact.content.unpack() else { return Finding::no_verdict("its PTX is unreadable") };
        if let Err(mismatch) = filecheck::check(&checks, &String::from_utf8_lossy(&ptx)) {
            return Finding::failed(
                Symptom::Ptx,
                format!("{} (sm_{})", mismatch.message, artifact.name),
                mismatch.excerpt,
            );
        }
    }
    Finding::met()
}
