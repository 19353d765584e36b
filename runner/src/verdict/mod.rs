//! The rules of a verdict: pure functions from what a test declares and the evidence. No other module picks a status.

mod build;
mod course;
mod filecheck;
mod foreign;
mod marks;
mod run;

pub use build::{judge_build, judge_probe};
use cudatest_report::event::{Device, Status};
pub use filecheck::parse as parse_checks;
pub use run::{Trial, after_a_failure, judge_listing, judge_run, shows_the_same};
use serde::{Deserialize, Serialize};

use crate::plan::Expectation;
use crate::suite::directives::Symptom;

/// What is known of a test, before its `XFAIL` and `KNOWN-DEFECT` lines are weighed. Archives store it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "finding", rename_all = "kebab-case")]
pub enum Finding {
    /// It compiled, and only a run can say more.
    Runnable,
    /// It did what its kind demands.
    Met {
        message: String,
    },
    Failed {
        symptom: Symptom,
        message: String,
        diagnostic: String,
    },
    /// The device half did not run, and the host half does not settle it.
    Unfinished {
        message: String,
    },
    /// The test skipped itself, or found that the device lacks something.
    Lacking {
        message: String,
    },
    /// The device failed before any test could have caused it.
    UnusableDevice {
        cause: String,
        diagnostic: String,
    },
    NoVerdict {
        message: String,
        diagnostic: String,
    },
    Cancelled,
}

impl Finding {
    fn met() -> Self {
        Self::Met { message: String::new() }
    }

    fn failed(symptom: Symptom, message: impl Into<String>, diagnostic: impl Into<String>) -> Self {
        Self::Failed { symptom, message: message.into(), diagnostic: diagnostic.into() }
    }

    fn foreign(header: &str) -> Self {
        Self::no_verdict(format!("it reached {header}, which is outside the library under test"))
    }

    pub fn script_without_a_compiler() -> Self {
        Self::Unfinished { message: "its RUN: lines need a compiler, which an archive lacks".into() }
    }

    pub fn neither_half() -> Self {
        Self::Unfinished { message: "no device, and NVRTC has no host half".into() }
    }

    pub fn no_verdict(message: impl Into<String>) -> Self {
        Self::NoVerdict { message: message.into(), diagnostic: String::new() }
    }
}

/// How a test was run, and how strictly it is judged.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    /// `None` for a build.
    pub device: Option<Device>,
    pub strict: bool,
    pub allows_partial: bool,
    /// An earlier attempt failed.
    pub retried: bool,
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub status: Status,
    pub message: String,
    pub diagnostic: String,
    pub defect: Option<String>,
    /// The fault is the configuration's, and would hit any test.
    pub blocked: bool,
    /// It is `partial`, and that fails the run.
    pub incomplete: bool,
}

impl Verdict {
    fn plain(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), ..Self::default() }
    }

    /// For a test of a configuration that has this problem.
    pub fn blocked_by(problem: &str) -> Self {
        Self { blocked: true, ..Self::plain(Status::Error, problem) }
    }

    /// For a test on which cudatest itself failed.
    pub fn crashed(cause: &str) -> Self {
        Self::plain(Status::Error, format!("cudatest itself failed: {cause}"))
    }

    /// Whether the test's own code failed, and was not declared to.
    pub fn is_a_failure(&self) -> bool {
        matches!(self.status, Status::Fail | Status::Timeout)
    }
}

pub fn conclude(finding: Finding, expectation: &Expectation, terms: Terms) -> Verdict {
    if let Some(reason) = &expectation.unsupported {
        return Verdict::plain(Status::Unsupported, reason);
    }
    match finding {
        Finding::Runnable => Verdict::plain(Status::Built, ""),
        Finding::Unfinished { message } => {
            let had_a_device = matches!(terms.device, Some(Device::Gpu | Device::Emulator));
            // Under `strict` every partial result is a failure already.
            let incomplete = had_a_device && !terms.allows_partial && !terms.strict;
            Verdict { incomplete, ..Verdict::plain(Status::Partial, message) }
        }
        Finding::Lacking { message } => Verdict::plain(Status::Unsupported, message),
        Finding::Cancelled => Verdict::plain(Status::Cancelled, "the run ended first"),
        Finding::UnusableDevice { cause, diagnostic } => {
            Verdict { diagnostic, ..Verdict::blocked_by(&format!("the device cannot be used: {cause}")) }
        }
        Finding::NoVerdict { message, diagnostic } => Verdict { diagnostic, ..Verdict::plain(Status::Error, message) },
        Finding::Met { message } => match (expectation.defects.first(), &expectation.xfail) {
            (Some((id, _)), _) => Verdict {
                defect: Some(id.clone()),
                ..Verdict::plain(Status::Xpass, format!("passed, so the defect {id} is not in this library"))
            },
            (None, Some(condition)) => {
                Verdict::plain(Status::Xpass, format!("passed, but is marked XFAIL: {condition}"))
            }
            (None, None) => Verdict::plain(if terms.retried { Status::Flaky } else { Status::Pass }, message),
        },
        Finding::Failed { symptom, message, diagnostic } => {
            let failure = if symptom == Symptom::Hang { Status::Timeout } else { Status::Fail };
            let defect = expectation.defects.iter().find(|(_, mode)| *mode == symptom).map(|(id, _)| id.clone());
            let (status, message) = match (&defect, &expectation.xfail, expectation.defects.first()) {
                (Some(id), ..) => {
                    (if terms.strict { Status::Fail } else { Status::Xfail }, format!("known defect {id}: {message}"))
                }
                (None, Some(condition), _) if symptom != Symptom::Hang => {
                    (Status::Xfail, format!("XFAIL: {condition}; {message}"))
                }
                (None, _, Some((id, mode))) => {
                    (failure, format!("{message}; the defect {id} should show as `{}`", mode.name()))
                }
                _ => (failure, message),
            };
            Verdict { diagnostic, defect, ..Verdict::plain(status, message) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(finding: &Finding, expectation: &Expectation, strict: bool) -> Status {
        conclude(finding.clone(), expectation, Terms { strict, ..Terms::default() }).status
    }

    #[test]
    fn xfail_covers_a_failure_and_nothing_else() {
        let xfail = Expectation { xfail: Some("true".into()), ..Expectation::default() };
        assert_eq!(status(&Finding::failed(Symptom::Run, "", ""), &xfail, true), Status::Xfail);
        assert_eq!(status(&Finding::failed(Symptom::Hang, "", ""), &xfail, false), Status::Timeout);
        assert_eq!(status(&Finding::no_verdict(""), &xfail, false), Status::Error);
        assert_eq!(status(&Finding::Runnable, &xfail, false), Status::Built);
    }

    #[test]
    fn a_known_defect_must_show_as_declared() {
        let defect = Expectation { defects: vec![("id".into(), Symptom::Hang)], ..Expectation::default() };
        let hang = Finding::failed(Symptom::Hang, "", "");
        assert_eq!([false, true].map(|strict| status(&hang, &defect, strict)), [Status::Xfail, Status::Fail]);
        assert_eq!(status(&Finding::failed(Symptom::Compile, "", ""), &defect, false), Status::Fail);
        assert_eq!(status(&Finding::met(), &defect, false), Status::Xpass);
    }
}
