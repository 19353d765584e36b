//! How each test fared last time, which sets the order of a run and serves `--failed`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use cudatest_report::event::{Mode, Status, TestResult};
use cudatest_toolchain::sealed::write_whole;
use serde::{Deserialize, Serialize};

use super::{Key, decode, encode, key};

pub const FOLDER: &str = "history-2";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Last {
    pub failed_in: Option<Mode>,
    /// The seed that it failed with, if it got as far as running.
    pub seed: Option<u64>,
    pub seconds: f32,
}

impl Last {
    /// The record once `result` is in. The test did what its kind demands with each of `passed_seeds`.
    pub fn after(self, result: &TestResult, passed_seeds: &[u64], mode: Mode, strict: bool) -> Self {
        let seconds = if result.cached { self.seconds.max(result.run_seconds as f32) } else { result.seconds as f32 };
        // Only the seed that failed can show that the test is now right.
        let open_seed = self.seed.filter(|seed| !passed_seeds.contains(seed));
        match result.status {
            Status::Cancelled => self,
            Status::Fail | Status::Timeout => Self { failed_in: Some(mode), seed: result.seed.or(open_seed), seconds },
            _ if result.is_bad(strict) => Self { failed_in: Some(mode), seed: open_seed, seconds },
            // Neither shows that a test which failed when it ran is now right.
            Status::Built | Status::Partial if self.failed_in == Some(Mode::Run) => Self { seconds, ..self },
            Status::Pass | Status::Flaky if open_seed.is_some() && !passed_seeds.is_empty() => Self { seconds, ..self },
            _ => Self { failed_in: None, seed: None, seconds },
        }
    }
}

/// The history of one suite in one configuration.
pub struct History {
    key: Key,
    file: PathBuf,
    tests: HashMap<String, Last>,
    changed: bool,
}

impl History {
    /// `place` tells apart suites of the same name.
    pub fn load(cache: &Path, place: &Path, suite: &str, config: &str) -> Self {
        let key = key(&(FOLDER, place.to_string_lossy(), suite, config));
        let file = cache.join(FOLDER).join(&key.to_hex()[..32]);
        let tests = std::fs::read(&file).ok().and_then(|bytes| decode(&key, &bytes)).unwrap_or_default();
        Self { key, file, tests, changed: false }
    }

    pub fn last(&self, test: &str) -> Last {
        self.tests.get(test).copied().unwrap_or_default()
    }

    pub fn failure_starting_with(&self, start: &str) -> Option<Mode> {
        self.tests.iter().filter(|(test, _)| test.starts_with(start)).find_map(|(_, last)| last.failed_in)
    }

    pub fn record(&mut self, test: &str, last: Last) {
        if last != self.last(test) {
            self.tests.insert(test.into(), last);
            self.changed = true;
        }
    }

    /// Losing the history loses only an order, so a failure to write it is not reported.
    pub fn save(&self) {
        if self.changed {
            let _ = write_whole(&self.file, &encode(&self.key, &self.tests));
        }
    }
}
