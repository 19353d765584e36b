//! What has changed since the baseline, as every output lists it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::baseline::{Baseline, file_of};
use crate::event::{Change, ChangeKind, Changes, Mode, Status};
use crate::ledger::{Cell, Column};
use crate::report::{Entry, Report};
use crate::text;

pub struct Comparison {
    pub changes: Vec<Change>,
    /// What could not be compared, and why.
    pub gaps: Vec<String>,
}

/// One test that changed in one way, in any number of configurations.
pub struct Line {
    pub test: String,
    /// `was pass, now fail`.
    pub detail: String,
    pub places: Vec<String>,
}

impl ChangeKind {
    pub(crate) const ALL: [Self; 4] = [Self::NewFailure, Self::Vanished, Self::Fixed, Self::OldFailure];

    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::NewFailure => "New failures",
            Self::Vanished => "Vanished tests",
            Self::Fixed => "Fixed tests",
            Self::OldFailure => "Old failures",
        }
    }

    /// `None` when there is nothing to tell.
    pub(crate) fn of(then: Option<&Cell>, now: &Cell) -> Option<Self> {
        let holds = |cell: &Cell| matches!(cell.status, Status::Pass | Status::Flaky | Status::Built);
        match then {
            _ if now.is_old => Some(Self::OldFailure),
            _ if now.bad => Some(Self::NewFailure),
            Some(then) if then.status == Status::Cancelled || then.blocked => None,
            Some(then) if then.bad && holds(now) => Some(Self::Fixed),
            // An unexpected pass is put right by failing again, or by losing its mark.
            Some(then) if then.status == Status::Xpass && now.status == Status::Xfail => Some(Self::Fixed),
            // A test that is now skipped, or expected to fail, checks no more than one that was deleted.
            Some(then) if (then.bad || holds(then)) && !holds(now) => Some(Self::Vanished),
            _ => None,
        }
    }
}

impl Change {
    pub(crate) fn detail(&self) -> String {
        let now = self.now.map_or("gone", Status::name);
        match (self.change, self.was) {
            (ChangeKind::OldFailure, _) => format!("{now}, as in the baseline"),
            (_, None) => format!("not in the baseline, now {now}"),
            (_, Some(was)) if Some(was) == self.now => format!("was {now}, and now for another reason"),
            (_, Some(was)) => format!("was {}, now {now}", was.name()),
        }
    }

    fn new(change: ChangeKind, column: &Column, suite: &str, test: &str, statuses: [Option<Status>; 2]) -> Self {
        let (config, place) = (column.key.config.clone(), column.place());
        let [was, now] = statuses;
        Self { change, suite: suite.into(), test: test.into(), config, place, was, now }
    }
}

impl Report<'_> {
    /// How a result differs from the baseline's, if there is a baseline and it does.
    pub fn change(&self, entry: Entry) -> Option<Change> {
        let (column, test) = (self.columns[entry.column].column, &self.ledger.tests.all[entry.test]);
        let then = self.ledger.baseline.as_ref()?.cell(&column.key, &test.suite, &test.path);
        let kind = ChangeKind::of(then, entry.cell).filter(|_| self.was_tried(entry.cell))?;
        let statuses = [then.map(|cell| cell.status), Some(entry.cell.status)];
        Some(Change::new(kind, column, &test.suite, &test.path, statuses))
    }
}

impl Comparison {
    pub fn new(report: &Report, baseline: &Baseline) -> Self {
        let changes = report.entries().filter_map(|entry| report.change(entry)).collect();
        let mut comparison = Self { changes, gaps: Vec::new() };
        comparison.add_missing_tests(report, baseline);

        let unmatched = report.columns.iter().enumerate().filter(|(_, now)| baseline.column(&now.column.key).is_none());
        let unmatched: Vec<_> = unmatched.map(|(index, _)| report.column_name(index)).collect();
        if !unmatched.is_empty() {
            let columns = text::some_of(unmatched.into_iter(), 5);
            comparison.gaps.push(format!("the baseline has no results for {columns}, so every failure there is new"));
        }
        for problem in &baseline.ledger.problems.0 {
            let subjects = text::some_of(problem.subjects.iter().map(|subject| subject.describe()), 3);
            comparison.gaps.push(format!("the baseline is incomplete: {subjects}: {}", problem.what));
        }
        comparison
    }

    /// Adds the tests that have a result only in the baseline.
    fn add_missing_tests(&mut self, report: &Report, baseline: &Baseline) {
        let (ledger, mut not_run, mut listed_otherwise) = (report.ledger, BTreeSet::new(), BTreeSet::new());
        for then in &baseline.ledger.columns {
            let key = &then.key;
            // A run of the same configuration supersedes a build's results.
            let stands_for_it = |now: &&Column| {
                now.key == *key
                    || key.mode == Mode::Build && (&now.key.config, &now.key.arch) == (&key.config, &key.arch)
            };
            let columns: Vec<_> = ledger.columns.iter().filter(stands_for_it).collect();
            let mut present = HashSet::new();
            for (index, test) in ledger.tests.all.iter().enumerate() {
                if columns.iter().any(|column| column.cell(index).is_some()) {
                    // A file that did not compile has one result, and now may have one for each of its cases.
                    present.extend([(&*test.suite, &*test.path), (&*test.suite, file_of(&test.path))]);
                }
            }
            for (index, test) in baseline.ledger.tests.all.iter().enumerate() {
                let Some(cell) = then.cell(index).filter(|_| !present.contains(&(&*test.suite, &*test.path))) else {
                    continue;
                };
                match baseline.was_looked_for(&key.config, &test.suite, &test.path).filter(|_| !columns.is_empty()) {
                    Some(true) if baseline.was_listed_otherwise(&key.config, &test.suite, &test.path, cell) => {
                        listed_otherwise.insert(ledger.tests.name(&test.suite, file_of(&test.path)));
                    }
                    Some(true) => {
                        let statuses = [Some(cell.status), None];
                        self.changes.push(Change::new(ChangeKind::Vanished, then, &test.suite, &test.path, statuses));
                    }
                    Some(false) => {}
                    None => _ = not_run.insert(format!("{} in {} ({})", test.suite, key.config, then.place())),
                }
            }
        }
        if !listed_otherwise.is_empty() {
            let files = text::some_of(listed_otherwise.into_iter(), 5);
            self.gaps.push(format!("the baseline has more cases of {files}, but had other arguments after --"));
        }
        if !not_run.is_empty() {
            self.gaps.push(format!("only the baseline has results for {}", text::some_of(not_run.into_iter(), 5)));
        }
    }

    pub fn of_kind(&self, kind: ChangeKind) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| change.change == kind)
    }

    /// In order of name.
    pub fn lines(&self, kind: ChangeKind, report: &Report) -> Vec<Line> {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for change in self.of_kind(kind) {
            let test = report.ledger.tests.name(&change.suite, &change.test);
            places.entry((test, change.detail())).or_default().push(format!("{} ({})", change.config, change.place));
        }
        places.into_iter().map(|((test, detail), places)| Line { test, detail, places }).collect()
    }

    /// `1 new failure, 0 vanished, 2 fixed, 3 old failures`.
    pub fn tally(&self) -> String {
        let [new, vanished, fixed, old] = ChangeKind::ALL.map(|kind| self.of_kind(kind).count());
        let (new, old) = (text::count(new, "new failure"), text::count(old, "old failure"));
        format!("{new}, {vanished} vanished, {fixed} fixed, {old}")
    }

    pub fn to_event(&self) -> Changes {
        Changes { changes: self.changes.clone(), gaps: self.gaps.clone() }
    }
}

impl Line {
    pub fn place(&self) -> String {
        match &self.places[..] {
            [only] => only.clone(),
            several => text::count(several.len(), "configuration"),
        }
    }
}
