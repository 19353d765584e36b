//! How each test fared last time, which sets the order of a run and serves `--failed`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use cudatest_report::event::{Mode, Status, TestResult};
use serde::{Deserialize, Serialize};

use super::{key, store};

pub const FOLDER: &str = "history-1";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Last {
    pub failed_in: Option<Mode>,
    pub seconds: f32,
}

/// The history of one suite in one configuration.
pub struct History {
    file: PathBuf,
    tests: HashMap<String, Last>,
    changed: bool,
}

impl History {
    /// `place` tells apart suites of the same name.
    pub fn load(cache: &Path, place: &Path, suite: &str, config: &str) -> Self {
        let file = cache.join(FOLDER).join(&key(&(place.to_string_lossy(), suite, config)).to_hex()[..32]);
        let tests = std::fs::read(&file).ok().and_then(|bytes| postcard::from_bytes(&bytes).ok()).unwrap_or_default();
        Self { file, tests, changed: false }
    }

    pub fn last(&self, test: &str) -> Last {
        self.tests.get(test).copied().unwrap_or_default()
    }

    pub fn record(&mut self, result: &TestResult, mode: Mode, strict: bool) {
        let last = self.last(&result.test);
        let failed_in = match result.status {
            Status::Cancelled => return,
            status if status.is_bad(strict) => Some(mode),
            // Neither shows that a test which failed when it ran is now right.
            Status::Built | Status::Partial => last.failed_in.filter(|mode| *mode == Mode::Run),
            _ => None,
        };
        let seconds = if result.cached { last.seconds.max(result.run_seconds as f32) } else { result.seconds as f32 };
        if (Last { failed_in, seconds }) != last {
            self.tests.insert(result.test.clone(), Last { failed_in, seconds });
            self.changed = true;
        }
    }

    /// Losing the history loses only an order, so a failure to write it is not reported.
    pub fn save(&self) {
        if let Some(bytes) = self.changed.then(|| postcard::to_stdvec(&self.tests).ok()).flatten() {
            let _ = store::write_whole(&self.file, &bytes);
        }
    }
}
