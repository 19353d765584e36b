//! The conclusions drawn from a full ledger, which every output format shares.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;

use crate::comparison::Comparison;
use crate::event::{CacheUse, Status};
use crate::explain::{self, Coordinates};
use crate::ledger::{Cell, Column, Ledger};
use crate::logs::Log;
use crate::{cause, releases, text};

pub struct Report<'a> {
    pub ledger: &'a Ledger,
    /// The columns that hold results.
    pub columns: Vec<Shown<'a>>,
    /// The tests in order of name.
    pub order: Vec<usize>,
    pub totals: Counts,
    /// The failures by cause, the widest cause first.
    pub causes: Vec<Vec<Entry<'a>>>,
    /// `None` without a baseline.
    pub comparison: Option<Comparison>,
}

pub struct Shown<'a> {
    pub column: &'a Column,
    /// The configuration, with the CPU architecture where there are several.
    pub name: String,
    pub coordinates: Coordinates,
    pub counts: Counts,
}

/// One result.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub column: usize,
    pub test: usize,
    pub cell: &'a Cell,
}

#[derive(Default)]
pub struct Counts {
    by_status: [usize; Status::ALL.len()],
    pub bad: usize,
    /// The partial results that were meant to run on a device, and are not allowed.
    pub incomplete: usize,
}

impl Counts {
    fn add(&mut self, cell: &Cell) {
        self.by_status[cell.status as usize] += 1;
        self.bad += usize::from(cell.bad);
        self.incomplete += usize::from(cell.incomplete);
    }

    pub fn of(&self, status: Status) -> usize {
        self.by_status[status as usize]
    }

    pub fn total(&self) -> usize {
        self.by_status.iter().sum()
    }

    pub fn present(&self) -> impl Iterator<Item = Status> {
        Status::ALL.into_iter().filter(|&status| self.of(status) > 0)
    }

    pub fn describe(&self) -> String {
        self.present().map(|status| format!("{} {}", self.of(status), status.name())).collect::<Vec<_>>().join(", ")
    }
}

/// A cause in words.
pub struct Cause {
    pub headline: String,
    /// How many tests and configurations have it, and the axis values that explain it.
    pub extent: String,
    pub tests: Vec<usize>,
    /// The log of its first failure.
    pub log: Log,
}

pub struct Defect<'a> {
    pub id: &'a str,
    pub description: &'a str,
    pub extent: String,
    pub tests: Vec<usize>,
}

impl<'a> Report<'a> {
    pub fn new(ledger: &'a Ledger) -> Self {
        let several_archs = ledger.columns.iter().any(|column| column.key.arch != ledger.columns[0].key.arch);
        let mut totals = Counts::default();
        let mut columns = Vec::new();
        for column in &ledger.columns {
            let mut counts = Counts::default();
            for cell in column.cells.iter().flatten() {
                counts.add(cell);
                totals.add(cell);
            }
            let key = &column.key;
            let name = if several_archs { format!("{}_{}", key.config, key.arch) } else { key.config.clone() };
            if counts.total() > 0 {
                columns.push(Shown { column, name, coordinates: explain::coordinates(column), counts });
            }
        }
        let mut order = Vec::from_iter(0..ledger.tests.all.len());
        order.sort_by_key(|&test| &ledger.tests.all[test]);
        let mut report = Self { ledger, columns, order, totals, causes: Vec::new(), comparison: None };
        report.causes = report.group_failures();
        report.comparison = ledger.baseline.as_ref().map(|baseline| Comparison::new(&report, baseline));
        report
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'a>> {
        self.columns.iter().enumerate().flat_map(move |(column, shown)| {
            self.order.iter().filter_map(move |&test| Some(Entry { column, test, cell: shown.column.cell(test)? }))
        })
    }

    /// False for a test that was cancelled or blocked by a broken toolchain. Those are reported once, as a problem.
    pub fn was_tried(&self, cell: &Cell) -> bool {
        cell.status != Status::Cancelled && !(cell.blocked && self.ledger.runs[cell.run as usize].has_config_error)
    }

    fn group_failures(&self) -> Vec<Vec<Entry<'a>>> {
        let mut causes: Vec<Vec<Entry>> = Vec::new();
        let mut indexes = HashMap::new();
        for entry in self.entries().filter(|entry| entry.cell.bad && self.was_tried(entry.cell)) {
            let index = *indexes.entry(entry.cell.signature).or_insert(causes.len());
            causes.resize_with(causes.len().max(index + 1), Vec::new);
            causes[index].push(entry);
        }
        causes.sort_by_key(|failures| Reverse(failures.len()));
        causes
    }

    pub fn cause(&self, failures: &[Entry]) -> io::Result<Cause> {
        let first = failures[0].cell;
        let log = self.ledger.logs.load(first.log)?;
        let headline = cause::headline(self.message(first), &log.diagnostic);
        let headline = if headline.is_empty() { first.status.name().to_owned() } else { headline };
        Ok(Cause { headline, extent: self.extent(failures), tests: self.tests_of(failures), log })
    }

    /// The known defects that showed.
    pub fn defects(&self) -> Vec<Defect<'a>> {
        let mut seen = BTreeMap::<&str, Vec<Entry>>::new();
        for entry in self.entries().filter(|entry| matches!(entry.cell.status, Status::Xfail | Status::Fail)) {
            let id = self.ledger.phrases.get(entry.cell.defect);
            if !id.is_empty() {
                seen.entry(id).or_default().push(entry);
            }
        }
        let describe = |(id, hits): (_, Vec<_>)| Defect {
            id,
            description: self.ledger.describe_defect(id),
            extent: self.extent(&hits),
            tests: self.tests_of(&hits),
        };
        seen.into_iter().map(describe).collect()
    }

    fn extent(&self, entries: &[Entry]) -> String {
        let tests: BTreeSet<usize> = entries.iter().map(|entry| entry.test).collect();
        let columns: BTreeSet<usize> = entries.iter().map(|entry| entry.column).collect();
        let at_run_time = entries.iter().all(|entry| entry.cell.ran);
        let had_the_chance = |cell: &Cell| match cell.status {
            Status::Unsupported => false,
            Status::Built | Status::Partial => !at_run_time,
            _ => self.was_tried(cell) && (cell.ran || !at_run_time),
        };
        let (mut hit, mut spared) = (Vec::new(), Vec::new());
        for (index, shown) in self.columns.iter().enumerate() {
            if columns.contains(&index) {
                hit.push(shown);
            } else if tests.iter().filter_map(|&test| shown.column.cell(test)).any(had_the_chance) {
                spared.push(shown);
            }
        }
        let size = format!("{} in {}", text::count(tests.len(), "test"), text::count(columns.len(), "configuration"));
        let [hit_at, spared_at] =
            [&hit, &spared].map(|side| Vec::from_iter(side.iter().map(|shown| &shown.coordinates)));
        let [hit_in, spared_in] = [&hit, &spared].map(|side| Vec::from_iter(side.iter().map(|shown| shown.column)));
        let mut explanations = vec![explain::explain(&hit_at, &spared_at)];
        explanations.extend(releases::first_to_fail(&hit_in, &spared_in));
        explanations.retain(|explanation| !explanation.is_empty());
        if explanations.is_empty() { size } else { format!("{size}: {}", explanations.join("; ")) }
    }

    /// In order of name.
    fn tests_of(&self, entries: &[Entry]) -> Vec<usize> {
        let mut tests: Vec<usize> = entries.iter().map(|entry| entry.test).collect();
        tests.sort_by_key(|&test| &self.ledger.tests.all[test]);
        tests.dedup();
        tests
    }

    pub fn slowest(&self, limit: usize) -> Vec<Entry<'a>> {
        let mut entries: Vec<Entry> = self.entries().collect();
        let slower = |a: &Entry, b: &Entry| b.cell.seconds.total_cmp(&a.cell.seconds);
        if entries.len() > limit {
            entries.select_nth_unstable_by(limit, slower);
            entries.truncate(limit);
        }
        entries.sort_by(slower);
        entries
    }

    pub fn test_name(&self, test: usize) -> String {
        let test = &self.ledger.tests.all[test];
        self.ledger.tests.name(&test.suite, &test.path)
    }

    /// The configuration and where it ran; unique in a report.
    pub fn column_name(&self, column: usize) -> String {
        format!("{} ({})", self.columns[column].name, self.columns[column].column.place())
    }

    pub fn message(&self, cell: &Cell) -> &'a str {
        self.ledger.phrases.get(cell.message)
    }

    /// The use of the build cache, if there was any.
    pub fn cache(&self) -> Option<String> {
        let mut sum = CacheUse::default();
        self.ledger.runs.iter().filter_map(|run| run.end.as_ref()).for_each(|end| sum.add(end.cache));
        let CacheUse { hits, misses, step_hits, saved_seconds } = sum;
        let reused = format!(" ({} reused)", text::count(step_hits as usize, "compiler step"));
        (hits > 0 || misses > 0).then(|| {
            format!(
                "{}, {misses} {}{}, {} saved",
                text::count(hits as usize, "hit"),
                if misses == 1 { "miss" } else { "misses" },
                if step_hits > 0 { &reused } else { "" },
                text::duration(saved_seconds)
            )
        })
    }

    /// When the first run started, in seconds since the Unix epoch.
    pub fn started(&self) -> f64 {
        self.ledger.runs.iter().map(|run| run.start.started).reduce(f64::min).unwrap_or_default()
    }

    /// From the first run's start to the last run's end.
    pub fn seconds(&self) -> f64 {
        let started = self.started();
        self.ledger.runs.iter().map(|run| run.start.started - started + run.seconds()).fold(0.0, f64::max)
    }

    pub fn exit_code(&self) -> u8 {
        let is_whole = self.ledger.problems.0.is_empty() && self.totals.incomplete == 0;
        if is_whole { u8::from(self.totals.bad > 0) } else { 3 }
    }

    pub fn verdict(&self) -> &'static str {
        match self.exit_code() {
            0 => "Passed",
            1 => "Failed",
            _ => "Incomplete",
        }
    }

    /// `120 results in 4.20s: 118 pass, 2 fail`.
    pub fn tally(&self) -> String {
        match self.totals.total() {
            0 => "no results".to_owned(),
            total => {
                format!(
                    "{} in {}: {}",
                    text::count(total, "result"),
                    text::duration(self.seconds()),
                    self.totals.describe()
                )
            }
        }
    }
}
