//! Every result of one or many runs, as a compact table of tests by configurations.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::baseline::Baseline;
use crate::event::{AxisValues, Device, End, Mode, Start, Status};
use crate::logs::{LogId, Logs};
use crate::problem::Problems;

#[derive(Default)]
pub struct Ledger {
    pub runs: Vec<Run>,
    pub columns: Vec<Column>,
    pub tests: Tests,
    /// Messages and defect names, which repeat across configurations.
    pub phrases: Phrases,
    pub defect_descriptions: HashMap<String, String>,
    pub logs: Logs,
    pub problems: Problems,
    pub baseline: Option<Box<Baseline>>,
}

/// One event stream.
pub struct Run {
    /// The file that it was read from, or words for a live run.
    pub source: String,
    pub start: Start,
    pub end: Option<End>,
    /// When its last result came, in seconds after its start.
    pub last_result: f64,
    pub has_config_error: bool,
    pub columns: Vec<usize>,
    pub results: usize,
    /// The root of each suite, by its name.
    pub roots: BTreeMap<String, String>,
    /// See [`crate::event::Plan::sought`].
    pub sought: Vec<String>,
}

impl Run {
    pub fn new(source: &str, start: Start) -> Self {
        Self {
            source: source.to_owned(),
            start,
            end: None,
            last_result: 0.0,
            has_config_error: false,
            columns: Vec::new(),
            results: 0,
            roots: BTreeMap::new(),
            sought: Vec::new(),
        }
    }

    pub fn name(&self) -> String {
        let jobs = &self.start.jobs;
        let name = if jobs.is_empty() { self.source.clone() } else { format!("job {}", jobs.join(", ")) };
        match &self.start.shard {
            Some(shard) => format!("{name}, shard {shard}"),
            None => name,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.end.as_ref().map_or(self.last_result, |end| end.seconds)
    }

    pub fn is_complete(&self) -> bool {
        self.end.as_ref().is_some_and(|end| end.signal.is_none())
    }
}

/// A column is one configuration on one kind of CPU and device. Shards share a column. A GPU and the emulator do not,
/// nor do matrix rows that differ in `repeat` or `wrapper`.
#[derive(PartialEq)]
pub struct ColumnKey {
    pub config: String,
    pub arch: String,
    pub mode: Mode,
    pub device: Device,
    pub gpu: Option<String>,
    pub run_options: String,
}

pub struct Column {
    pub key: ColumnKey,
    pub axes: Option<AxisValues>,
    /// Indexed by test; `None` where the test is not part of this column.
    pub cells: Vec<Option<Cell>>,
}

impl Column {
    /// Where the tests ran, and how if their row says.
    pub fn place(&self) -> String {
        let place = match (self.key.mode, self.key.device) {
            (Mode::Build, _) => "build only",
            (Mode::Run, Device::Gpu) => self.key.gpu.as_deref().unwrap_or("GPU"),
            (Mode::Run, Device::Emulator) => "emulator",
            (Mode::Run, Device::None) => "host only",
        };
        match self.key.run_options.as_str() {
            "" => place.to_owned(),
            options => format!("{place} {options}"),
        }
    }

    pub fn cell(&self, test: usize) -> Option<&Cell> {
        self.cells.get(test)?.as_ref()
    }

    /// Keeps the worse of two results for one test, so that a pass never hides a failure.
    pub fn insert(&mut self, test: usize, cell: Cell) {
        if self.cells.len() <= test {
            self.cells.resize(test + 1, None);
        }
        let weight = |cell: &Cell| (cell.status != Status::Cancelled, cell.bad, cell.is_old, cell.status);
        if self.cell(test).is_none_or(|old| weight(old) < weight(&cell)) {
            self.cells[test] = Some(cell);
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub status: Status,
    /// It fails the run.
    pub bad: bool,
    /// It would be bad, but the baseline has the same failure.
    pub is_old: bool,
    pub blocked: bool,
    pub incomplete: bool,
    pub cached: bool,
    /// The test got as far as running.
    pub ran: bool,
    pub device: Device,
    pub seconds: f32,
    pub start: f32,
    pub run: u32,
    pub message: Phrase,
    pub defect: Phrase,
    /// Equal for failures with one cause.
    pub signature: u64,
    /// Equal for results of one test that fail in the same way.
    pub symptom: u64,
    pub log: Option<LogId>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Test {
    pub suite: Arc<str>,
    pub path: Arc<str>,
}

#[derive(Default)]
pub struct Tests {
    pub all: Vec<Test>,
    by_suite: HashMap<Arc<str>, HashMap<Arc<str>, usize>>,
}

impl Tests {
    pub fn find(&self, suite: &str, path: &str) -> Option<usize> {
        self.by_suite.get(suite)?.get(path).copied()
    }

    pub fn intern(&mut self, suite: &str, path: &str) -> usize {
        if let Some(index) = self.find(suite, path) {
            return index;
        }
        let test = Test { suite: suite.into(), path: path.into() };
        self.by_suite.entry(test.suite.clone()).or_default().insert(test.path.clone(), self.all.len());
        self.all.push(test);
        self.all.len() - 1
    }

    /// The path, with the suite where there are several.
    pub fn name(&self, suite: &str, path: &str) -> String {
        if self.by_suite.len() > 1 || !self.by_suite.contains_key(suite) && !self.by_suite.is_empty() {
            format!("{suite}/{path}")
        } else {
            path.to_owned()
        }
    }
}

/// A text that is stored once in [`Phrases`]. The default is the empty text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Phrase(pub u32);

pub struct Phrases {
    pub all: Vec<Arc<str>>,
    ids: HashMap<Arc<str>, Phrase>,
}

impl Default for Phrases {
    fn default() -> Self {
        Self { all: vec!["".into()], ids: HashMap::new() }
    }
}

impl Phrases {
    pub fn intern(&mut self, text: &str) -> Phrase {
        if text.is_empty() {
            return Phrase::default();
        }
        if let Some(&id) = self.ids.get(text) {
            return id;
        }
        let (id, text) = (Phrase(self.all.len() as u32), Arc::<str>::from(text));
        self.all.push(text.clone());
        self.ids.insert(text, id);
        id
    }

    pub fn get(&self, phrase: Phrase) -> &str {
        &self.all[phrase.0 as usize]
    }
}

impl Ledger {
    /// Empty for a defect that has none.
    pub fn describe_defect(&self, id: &str) -> &str {
        self.defect_descriptions.get(id).map_or("", String::as_str)
    }

    pub fn column(&mut self, key: ColumnKey, axes: Option<AxisValues>) -> usize {
        self.columns.iter().position(|column| column.key == key).unwrap_or_else(|| {
            self.columns.push(Column { key, axes, cells: Vec::new() });
            self.columns.len() - 1
        })
    }

    /// Drops a build's result where the same test was then run. A build's failure stays unless the run has its status.
    pub fn supersede_builds(&mut self) {
        let (builds, runs): (Vec<_>, Vec<_>) = self.columns.iter_mut().partition(|c| c.key.mode == Mode::Build);
        for build in builds {
            let same = |run: &&&mut Column| run.key.config == build.key.config && run.key.arch == build.key.arch;
            let consumers: Vec<_> = runs.iter().filter(same).collect();
            for (test, slot) in build.cells.iter_mut().enumerate() {
                slot.take_if(|built| {
                    let mut later = consumers.iter().filter_map(|run| run.cell(test));
                    later.any(|run| {
                        if built.bad || built.is_old {
                            run.status == built.status
                        } else {
                            run.status != Status::Cancelled
                        }
                    })
                });
            }
        }
    }
}
