//! `--baseline`: earlier results, whose failures do not fail this run as long as they stay the same.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use crate::cause;
use crate::event::{Plan, Status, TestResult};
use crate::ledger::{Cell, Column, ColumnKey, Ledger};
use crate::merge::{self, ResultFile};

pub struct Baseline {
    pub ledger: Ledger,
    files: Vec<ResultFile>,
    /// What the current runs left out on purpose, by configuration and suite.
    selections: HashMap<(String, String), Selection>,
}

/// The plans of one suite in one configuration, added up.
#[derive(Default)]
struct Selection {
    searched: Vec<String>,
    unselected: HashSet<String>,
    /// The files whose cases were listed, by the arguments that the listing was given.
    listed: HashMap<Vec<String>, HashSet<String>>,
}

impl Baseline {
    /// `None` when no path is given. A baseline that was cut off still counts for the results that it has.
    pub fn load(paths: &[PathBuf]) -> io::Result<Option<Box<Self>>> {
        if paths.is_empty() {
            return Ok(None);
        }
        let mut ledger = Ledger::default();
        let files = merge::find_files(paths, &mut ledger);
        for file in &files {
            merge::read(&file.named, &mut ledger, &mut None)?;
        }
        if ledger.runs.is_empty() {
            let reason = match ledger.problems.0.first() {
                Some(problem) => format!("{}: {}", problem.subjects[0].describe(), problem.what),
                None => format!("{} holds no *.jsonl file", paths[0].display()),
            };
            return Err(io::Error::new(io::ErrorKind::InvalidInput, format!("cannot use the baseline: {reason}")));
        }
        Ok(Some(Box::new(Self { ledger, files, selections: HashMap::new() })))
    }

    pub fn files(&self) -> &[ResultFile] {
        &self.files
    }

    /// A folder's search must not put one file on both sides, where each of its failures would excuse itself.
    pub fn refuse_overlap(&self, results: &[ResultFile]) -> io::Result<()> {
        let is_on_both_sides = |file: &&ResultFile| {
            self.files.iter().any(|own| own.real == file.real && (own.is_from_folder || file.is_from_folder))
        };
        results.iter().find(is_on_both_sides).map_or(Ok(()), |file| {
            let message = format!("{} is among both the results and the baseline; move it", file.named.display());
            Err(io::Error::new(io::ErrorKind::InvalidInput, message))
        })
    }

    /// Only the same configuration, on the same kind of CPU and device, can be compared.
    pub fn column(&self, key: &ColumnKey) -> Option<&Column> {
        self.ledger.columns.iter().find(|column| column.key == *key)
    }

    pub fn cell(&self, key: &ColumnKey, suite: &str, test: &str) -> Option<&Cell> {
        self.column(key)?.cell(self.ledger.tests.find(suite, test)?)
    }

    /// Whether the baseline has the bad result `now` too, with the same status and for the same reason.
    pub fn has_failure(&self, key: &ColumnKey, now: &TestResult) -> bool {
        // Such a test was never tried, so nothing is known of it.
        let is_untried = now.blocked || now.status == Status::Cancelled;
        let then = self.cell(key, &now.suite, &now.test);
        !is_untried && then.is_some_and(|then| then.bad && then.symptom == cause::symptom(now))
    }

    pub fn note_plan(&mut self, plan: &Plan, arguments: &[String]) {
        let selection = self.selections.entry((plan.config.clone(), plan.suite.clone())).or_default();
        selection.searched.extend(plan.searched.iter().cloned());
        selection.unselected.extend(plan.unselected.iter().cloned());
        // A file has a result in place of its cases if the arguments leave none of them.
        let names = plan.tests.iter().chain(&plan.unselected);
        let files =
            names.filter(|name| !arguments.is_empty() || name.contains("::")).map(|name| file_of(name).to_owned());
        selection.listed.entry(arguments.to_vec()).or_default().extend(files);
    }

    /// Whether `test` is a case whose file the current runs listed, but never with the arguments that the run of the
    /// baseline's result `then` had. The listings cannot be compared, since arguments can leave cases out.
    pub fn was_listed_otherwise(&self, config: &str, suite: &str, test: &str, then: &Cell) -> bool {
        let Some(Selection { listed, .. }) = self.selections.get(&(config.to_owned(), suite.to_owned())) else {
            return false;
        };
        let (file, arguments) = (file_of(test), &self.ledger.runs[then.run as usize].start.arguments);
        let holds_it = |files: &HashSet<String>| files.contains(file);
        file != test && listed.values().any(holds_it) && !listed.get(arguments).is_some_and(holds_it)
    }

    /// Whether the current runs would have a result for this test, if it still existed. `None` when they did not run
    /// its suite in that configuration at all.
    pub fn was_looked_for(&self, config: &str, suite: &str, test: &str) -> Option<bool> {
        let Selection { searched, unselected, .. } = self.selections.get(&(config.to_owned(), suite.to_owned()))?;
        let file = file_of(test);
        // A variant's name is that of its file, followed by its labels in brackets.
        let holds = |place: &String| Path::new(file).starts_with(place) || file.starts_with(&format!("{place}["));
        let is_in_reach = searched.is_empty() || searched.iter().any(holds);
        Some(is_in_reach && !unselected.contains(file) && !unselected.contains(test))
    }
}

/// The `FILE` of a test case's name, `FILE::CASE`.
pub fn file_of(test: &str) -> &str {
    test.split_once("::").map_or(test, |(file, _)| file)
}
