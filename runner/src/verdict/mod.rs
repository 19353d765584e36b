//! The rules of a verdict: pure functions from a test's kind, its directives and what happened.

mod build;
mod filecheck;
mod run;

pub use build::{expects_rejection, judge_build};
use cudatest_report::event::Status;
pub use filecheck::parse as parse_checks;
pub use run::{UNUSABLE_DEVICE, judge_run};
use serde::{Deserialize, Serialize};

use crate::suite::Directives;
use crate::suite::directives::Symptom;
use crate::suite::features::FeatureSet;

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

    pub fn no_verdict(message: impl Into<String>) -> Self {
        Self::NoVerdict { message: message.into(), diagnostic: String::new() }
    }
}

/// A test's conditional directives, settled for one configuration and device. Archives store it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Expectation {
    /// The reason, if the test does not apply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsupported: Option<String>,
    /// The `XFAIL` expression that holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub xfail: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub defects: Vec<(String, Symptom)>,
}

impl Expectation {
    pub fn of(directives: &Directives, features: &impl FeatureSet) -> Self {
        let missing = directives.requires.iter().find(|needed| !needed.holds(features));
        let excluding = directives.unsupported.iter().find(|excluded| excluded.holds(features));
        let defects = directives.defects.iter().filter(|defect| defect.when.holds(features));
        Self {
            unsupported: missing
                .map(|needed| format!("requires {needed}"))
                .or(excluding.map(|excluded| format!("unsupported with {excluded}"))),
            xfail: directives.xfail.iter().find(|failing| failing.holds(features)).map(ToString::to_string),
            defects: defects.map(|defect| (defect.id.clone(), defect.mode)).collect(),
        }
    }
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub status: Status,
    pub message: String,
    pub diagnostic: String,
    pub defect: Option<String>,
}

pub fn conclude(finding: Finding, expectation: &Expectation, strict: bool) -> Verdict {
    let plain = |status, message| Verdict { status, message, ..Verdict::default() };
    if let Some(reason) = &expectation.unsupported {
        return plain(Status::Unsupported, reason.clone());
    }
    match finding {
        Finding::Runnable => plain(Status::Built, String::new()),
        Finding::Unfinished { message } => plain(Status::Partial, message),
        Finding::Cancelled => plain(Status::Cancelled, "the run ended first".into()),
        Finding::NoVerdict { message, diagnostic } => Verdict { diagnostic, ..plain(Status::Error, message) },
        Finding::Met { message } => match (expectation.defects.first(), &expectation.xfail) {
            (Some((id, _)), _) => Verdict {
                defect: Some(id.clone()),
                ..plain(Status::Xpass, format!("passed, so the defect {id} is not in this library"))
            },
            (None, Some(condition)) => plain(Status::Xpass, format!("passed, but is marked XFAIL: {condition}")),
            (None, None) => plain(Status::Pass, message),
        },
        Finding::Failed { symptom, message, diagnostic } => {
            let failure = if symptom == Symptom::Hang { Status::Timeout } else { Status::Fail };
            let defect = expectation.defects.iter().find(|(_, mode)| *mode == symptom).map(|(id, _)| id.clone());
            let (status, message) = match (&defect, &expectation.xfail, expectation.defects.first()) {
                (Some(id), ..) => {
                    (if strict { Status::Fail } else { Status::Xfail }, format!("known defect {id}: {message}"))
                }
                (None, Some(condition), _) if symptom != Symptom::Hang => {
                    (Status::Xfail, format!("XFAIL: {condition}; {message}"))
                }
                (None, _, Some((id, mode))) => {
                    (failure, format!("{message}; the defect {id} should show as `{}`", mode.name()))
                }
                _ => (failure, message),
            };
            Verdict { status, message, diagnostic, defect }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(finding: &Finding, expectation: &Expectation, strict: bool) -> Status {
        conclude(finding.clone(), expectation, strict).status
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
