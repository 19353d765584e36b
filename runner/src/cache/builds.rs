//! Whole builds, found by their command and checked against their inputs.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::inputs::{Inputs, View};
use super::{Key, Reach, Store, key};

/// How many builds of one command are remembered, such as those of several branches.
const REMEMBERED: usize = 4;

#[derive(Clone, Serialize, Deserialize)]
struct Candidate {
    inputs: Inputs,
    result: Key,
    seconds: f64,
}

/// Why no stored build can be used.
pub struct Miss {
    pub reason: String,
    /// The longest that this command has taken, on any machine that shares the cache.
    pub seconds: Option<f64>,
}

/// The builds of one command.
pub struct Builds<'a> {
    pub store: &'a Store,
    pub command: Key,
    pub view: &'a View,
}

impl Builds<'_> {
    /// The stored result with its key.
    pub fn find<T: Serialize + DeserializeOwned>(&self) -> Result<(Key, T), Miss> {
        let (mut first_reason, mut seconds) = (None, None);
        let mut serve = |candidate: &Candidate| match self.result_of(candidate) {
            Ok(result) => Some((candidate.result, result)),
            Err(reason) => {
                first_reason.get_or_insert(reason);
                seconds = Some(candidate.seconds.max(seconds.unwrap_or(0.0)));
                None
            }
        };
        let local = self.store.get_local::<Vec<Candidate>>(&self.command).unwrap_or_default();
        if let Some(result) = local.iter().find_map(&mut serve) {
            return Ok(result);
        }
        for candidate in self.store.get_remote::<Vec<Candidate>>(&self.command).unwrap_or_default() {
            if let Some(result) = serve(&candidate) {
                self.remember(candidate, Reach::Local);
                return Ok(result);
            }
        }
        let reason =
            first_reason.unwrap_or_else(|| "it was not built with this toolchain and these flags before".into());
        Err(Miss { reason, seconds })
    }

    fn result_of<T: Serialize + DeserializeOwned>(&self, candidate: &Candidate) -> Result<T, String> {
        self.view.check(&candidate.inputs)?;
        self.store.get_shared(&candidate.result).ok_or_else(|| "its cached build is gone or damaged".into())
    }

    pub fn add(&self, result: &impl Serialize, inputs: Inputs, seconds: f64) {
        let result_key = key(&("result", self.command, &inputs));
        self.store.put(&result_key, result, Reach::Shared);
        self.remember(Candidate { inputs, result: result_key, seconds }, Reach::Shared);
    }

    fn remember(&self, mut newest: Candidate, reach: Reach) {
        let mut candidates = self.store.get_local::<Vec<Candidate>>(&self.command).unwrap_or_default();
        if reach == Reach::Shared {
            // Other machines' builds of this command stay findable.
            candidates.extend(self.store.get_remote::<Vec<Candidate>>(&self.command).unwrap_or_default());
        }
        // A build that reused steps says little about the next one, so the longest time is handed on.
        newest.seconds = candidates.iter().map(|earlier| earlier.seconds).fold(newest.seconds, f64::max);
        candidates.insert(0, newest);
        let mut seen = std::collections::HashSet::new();
        candidates.retain(|candidate| seen.insert(candidate.result));
        candidates.truncate(REMEMBERED);
        self.store.put(&self.command, &candidates, reach);
    }
}
