//! What a compile shows.

use super::{Finding, filecheck};
use crate::compile::diagnostics::{self, Diagnostic};
use crate::compile::request::{Built, Ending};
use crate::suite::Kind;
use crate::suite::directives::Symptom;
use crate::suite::marks::{Mark, Marks, Severity};

/// How far from a mark a diagnostic may fall. Real marks are often a line or two off.
const MARK_REACH: usize = 2;

pub fn expects_rejection(kind: Kind, marks: &Marks) -> bool {
    kind == Kind::Fail || kind == Kind::Verify && !marks.allow_success()
}

/// `name` is the test's path as the compiler was given it. With `clang_verified`, clang has checked the marks itself.
pub fn judge_build(kind: Kind, name: &str, text: &str, clang_verified: bool, built: &Built) -> Finding {
    match (&built.ending, &built.foreign_header) {
        (Ending::Cancelled, _) => return Finding::Cancelled,
        (Ending::Broken(cause), _) => return Finding::no_verdict(cause),
        (Ending::Failed { tool, end, .. }, _)
            if let Some(cause) = diagnostics::toolchain_fault(tool, *end, &built.output) =>
        {
            return Finding::no_verdict(cause);
        }
        (_, Some(header)) => {
            return Finding::no_verdict(format!("it reached {header}, which is outside the library under test"));
        }
        _ => {}
    }
    let accepted = built.ending == Ending::Accepted;
    if accepted && !kind.checks_diagnostics() {
        return match kind {
            Kind::Ptx => judge_ptx(text, built),
            _ if !built.artifacts.is_empty() => Finding::Runnable,
            Kind::CompilePass => Finding::met(),
            _ => Finding::failed(Symptom::Compile, "it defines no main", ""),
        };
    }
    let (marks, found) = (Marks::parse(text), diagnostics::parse(&built.output));
    let of = |severity| found.iter().filter(move |found| found.severity == severity);
    let failed = |message: &str, severity| {
        let excerpt = of(severity).next().map(|first| first.excerpt(&built.output));
        Finding::failed(Symptom::Compile, message, excerpt.unwrap_or_default())
    };
    let meets_a_mark = |severity, marked| {
        let marks = marks.marks.iter().filter(|mark| mark.severity == marked);
        marks.into_iter().any(|mark| of(severity).any(|found| meets(found, mark, name)))
    };
    // A `.fail.cpp` test may mark the warnings that it has turned into errors.
    let reason = [Severity::Error, Severity::Warning].into_iter().find(|severity| marks.has(*severity));
    match (expects_rejection(kind, &marks) && !clang_verified, accepted) {
        (true, true) => Finding::failed(Symptom::Compile, "it compiled, but must be rejected", ""),
        (true, false) => match reason {
            None => {
                let first = of(Severity::Error).next().map_or("", |error| error.message);
                Finding::Met { message: format!("its reason is unchecked, with no expected-error mark: {first:.120}") }
            }
            Some(marked) if meets_a_mark(Severity::Error, marked) => Finding::met(),
            Some(_) => failed("it was rejected, but not where or how its marks say", Severity::Error),
        },
        (false, false) => failed(
            if clang_verified { "its diagnostics differ from its marks" } else { "it does not compile" },
            Severity::Error,
        ),
        (false, true) if clang_verified || meets_a_mark(Severity::Warning, Severity::Warning) => Finding::met(),
        (false, true) if !marks.no_diagnostics => {
            failed("no warning meets its expected-warning marks", Severity::Warning)
        }
        (false, true) if of(Severity::Warning).next().is_some() => {
            failed("it drew a warning, but expects none", Severity::Warning)
        }
        (false, true) => Finding::met(),
    }
}

fn meets(found: &Diagnostic, mark: &Mark, test: &str) -> bool {
    let in_test = |file: &str| file.trim_start_matches("./") == test;
    let is_in_place = match mark.line {
        Some(line) => found
            .place
            .iter()
            .chain(&found.trace)
            .any(|place| in_test(place.file) && place.line.abs_diff(line) <= MARK_REACH),
        None => found.place.as_ref().is_some_and(|place| !in_test(place.file)),
    };
    is_in_place || mark.text.as_ref().is_some_and(|text| text.is_match(found.message))
}

fn judge_ptx(text: &str, built: &Built) -> Finding {
    let checks = match filecheck::parse(text) {
        Ok(_) if built.artifacts.is_empty() => return Finding::no_verdict("the compiler wrote no PTX"),
        Ok(checks) => checks,
        Err(cause) => return Finding::no_verdict(cause),
    };
    for artifact in &built.artifacts {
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
