//! A shortcut is a faster way to do one step of a build. This is their interface, and the one rule for trusting them.
//!
//! A shortcut declines all input that it is not known to handle. The plain command then does the step, as it does when
//! the shortcut's result is not trusted.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::attempt::{Attempt, Run, ending};
use super::diagnostics;
use super::request::{Ending, Product, Request};
use crate::process::{End, Finished};
use crate::suite::marks::Severity;

/// Part of the name of each file and macro that only a shortcut uses. The plain command would never print it.
pub const OWN_MARK: &str = "cudatest_shortcut";

pub trait Shortcut {
    /// As `-v` shows it.
    const NAME: &str;
    /// Whether the tool prints the same diagnostics this way as it does when it is run plainly.
    const KEEPS_DIAGNOSTICS: bool;

    /// Does the step, with its files in the attempt's folder.
    fn run(self, attempt: &Attempt) -> Result<Run, Declined>;
}

/// Why a shortcut was not used, in words that follow "because".
#[derive(Clone, Debug, PartialEq)]
pub struct Declined(String);

impl From<String> for Declined {
    fn from(reason: String) -> Self {
        Self(reason)
    }
}

impl From<&str> for Declined {
    fn from(reason: &str) -> Self {
        Self(reason.into())
    }
}

impl From<io::Error> for Declined {
    fn from(error: io::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<Ending> for Declined {
    fn from(ending: Ending) -> Self {
        Self(ending.to_string())
    }
}

pub fn require(condition: bool, or_else: &str) -> Result<(), Declined> {
    if condition { Ok(()) } else { Err(or_else.into()) }
}

/// Tries `shortcut`, and notes its answer. `None` when the plain command must do the step.
pub fn take<S: Shortcut>(shortcut: S, request: &Request, attempt: &mut Attempt) -> Option<Run> {
    let before = files_in(&attempt.folder.path);
    let answer = shortcut.run(attempt).and_then(|run| {
        trust(&run.finished, S::KEEPS_DIAGNOSTICS, request.product)?;
        Ok(run)
    });
    if answer.is_err() {
        // The plain command starts from the folder as it was. One file that stays is overwritten or ignored.
        files_in(&attempt.folder.path).difference(&before).for_each(|file| drop(fs::remove_file(file)));
    }
    note(S::NAME, answer, attempt)
}

/// Records for `-v` whether the shortcut `name` was used.
pub fn note<T>(name: &str, answer: Result<T, Declined>, attempt: &mut Attempt) -> Option<T> {
    let line = match &answer {
        Ok(_) => format!("{name}: used"),
        Err(Declined(reason)) => format!("{name}: declined, because {reason}"),
    };
    attempt.note_shortcut(line);
    answer.ok()
}

/// A silent success stands. Diagnostics stand only from a shortcut that keeps them, and only if they are about the
/// test's own code. A failure stands only where a rejection is what the test asks about.
fn trust(finished: &Finished, keeps_diagnostics: bool, product: Product) -> Result<(), Declined> {
    let output = &finished.output;
    // The plain command would be cut short too.
    let was_cut_short = matches!(finished.end, End::Cancelled | End::TimedOut);
    if was_cut_short || finished.succeeded() && output.is_empty() {
        return Ok(());
    }
    require(keeps_diagnostics, "the tool had something to say, and only the plain command's words count")?;
    require(!output.contains(OWN_MARK), "the diagnostics are about the shortcut itself")?;
    let Err(failure) = ending(Path::new("the tool"), finished) else { return Ok(()) };
    require(product == Product::Diagnostics, "it failed, and the plain command confirms an unexpected failure")?;
    let mut errors = diagnostics::parse(output).into_iter().filter(|found| found.severity == Severity::Error);
    let blames_the_code = failure.is_rejection(output) && errors.all(|error| error.place.is_some());
    require(blames_the_code, "it failed with an error that has no place in the code")
}

/// Succeeds if the making of something to share went without a word, which each test's own output would lack.
pub fn require_silence(finished: &Finished) -> Result<(), Declined> {
    require(finished.succeeded() && finished.output.is_empty(), "the shared headers do not compile silently")
}

fn files_in(folder: &Path) -> HashSet<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_plain_command_would_say_is_trusted() {
        let (warning, error) = ("t.cpp:1:1: warning: odd", "t.cpp:1:1: error: wrong");
        let trusted = |code, output: &str, keeps, product| {
            trust(&Finished { end: End::Exited(code), output: output.into() }, keeps, product).is_ok()
        };
        assert!(trusted(0, "", false, Product::Program));
        assert!(trusted(0, warning, true, Product::Program));
        assert!(!trusted(0, warning, false, Product::Program));
        assert!(trusted(1, error, true, Product::Diagnostics));
        assert!(!trusted(1, error, true, Product::Program));
        assert!(!trusted(1, "", true, Product::Diagnostics));
        assert!(!trusted(1, "error: the precompiled header is too old", true, Product::Diagnostics));
        assert!(!trusted(1, &format!("{error} in {OWN_MARK}.pch"), true, Product::Diagnostics));
    }
}
