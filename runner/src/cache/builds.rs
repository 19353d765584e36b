//! Whole builds, found by their command and checked against every file that they read.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::inputs::{Digest, Moment, SearchPath, State};
use super::{Key, Packed, Reach, Store, key};

/// How many builds of one command are remembered, such as those of several branches.
const REMEMBERED: usize = 4;

/// Replaces the folders that differ between machines and checkouts with tokens, and back.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Roots(Vec<(String, String)>);

impl Roots {
    pub fn new<'a>(folders: impl IntoIterator<Item = &'a std::path::Path>) -> Self {
        let named = folders.into_iter().enumerate().filter(|(_, folder)| folder.components().count() > 2);
        let mut roots: Vec<_> =
            named.map(|(index, folder)| (folder.to_string_lossy().into_owned(), format!("\0{index}\0"))).collect();
        roots.sort_by_key(|(folder, _)| std::cmp::Reverse(folder.len()));
        Self(roots)
    }

    pub fn hide(&self, text: &str) -> String {
        self.0.iter().fold(text.into(), |text, (folder, token)| text.replace(folder, token))
    }

    pub fn restore(&self, text: &str) -> String {
        self.0.iter().fold(text.into(), |text, (folder, token)| text.replace(token, folder))
    }

    /// The same for one path, which is the common and hot case.
    fn restore_path(&self, path: &str, into: &mut String) {
        into.clear();
        match self.0.iter().find_map(|(folder, token)| Some((folder, path.strip_prefix(token)?))) {
            Some((folder, rest)) if !rest.contains('\0') => into.extend([folder, rest]),
            _ if path.contains('\0') => *into = self.restore(path),
            _ => into.push_str(path),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Input<'a> {
    path: &'a str,
    content: Digest,
    lookups: Digest,
}

#[derive(Clone, Serialize, Deserialize)]
struct Candidate {
    /// The encoded list of [`Input`]s.
    inputs: Packed,
    comments_matter: bool,
    result: Key,
}

/// The builds of one command.
pub struct Builds<'a> {
    pub store: &'a Store,
    pub command: Key,
    pub search: &'a SearchPath,
    pub roots: &'a Roots,
}

fn content(state: &State, comments_matter: bool) -> Digest {
    if comments_matter { state.content } else { state.code }
}

impl Builds<'_> {
    /// The stored result with its key, or the reason that there is none.
    pub fn find<T: Serialize + DeserializeOwned>(&self) -> Result<(Key, T), String> {
        let local = self.store.get_local::<Vec<Candidate>>(&self.command).unwrap_or_default();
        let mut first_reason = None;
        let mut serve = |candidate: &Candidate| {
            let found = self.check(candidate).and_then(|()| {
                self.store
                    .get_shared(&candidate.result)
                    .ok_or_else(|| "its cached build is gone or damaged".to_string())
            });
            found.map(|result| (candidate.result, result)).map_err(|reason| first_reason.get_or_insert(reason)).ok()
        };
        if let Some(result) = local.iter().find_map(&mut serve) {
            return Ok(result);
        }
        for candidate in self.store.get_remote::<Vec<Candidate>>(&self.command).unwrap_or_default() {
            if let Some(result) = serve(&candidate) {
                self.remember(candidate, Reach::Local);
                return Ok(result);
            }
        }
        Err(first_reason.unwrap_or_else(|| "it was not built with this toolchain and these flags before".into()))
    }

    fn check(&self, candidate: &Candidate) -> Result<(), String> {
        let encoded = candidate.inputs.unpack().unwrap_or_default();
        let inputs: Vec<Input> = postcard::from_bytes(&encoded).map_err(|_| "its cache entry is damaged")?;
        let mut path = String::new();
        for input in inputs {
            self.roots.restore_path(input.path, &mut path);
            match self.search.state(&path) {
                None => return Err(format!("{path} is gone")),
                Some(state) if content(&state, candidate.comments_matter) != input.content => {
                    return Err(format!("{path} changed"));
                }
                Some(state) if state.lookups != input.lookups => {
                    return Err(format!("a header that {path} names has appeared or gone"));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// Stores a result, unless its inputs may have changed under the compile or it depends on the time.
    /// Inputs for which `is_ours` holds were written by this run, and nobody edits them.
    pub fn add(
        &self,
        result: &impl Serialize,
        inputs: &[String],
        comments_matter: bool,
        start: Moment,
        is_ours: impl Fn(&str) -> bool,
    ) -> Option<()> {
        let paths: Vec<_> = inputs.iter().map(|path| self.roots.hide(path)).collect();
        let describe = |(spelled, path): (&String, _)| {
            let state = self.search.state(spelled).filter(|state| !state.is_unpredictable)?;
            (is_ours(spelled) || self.search.was_stable_since(spelled, start)).then(|| Input {
                path,
                content: content(&state, comments_matter),
                lookups: state.lookups,
            })
        };
        let inputs: Vec<_> =
            inputs.iter().zip(paths.iter().map(String::as_str)).map(describe).collect::<Option<_>>()?;
        let result_key = key(&("result", self.command, &inputs, comments_matter));
        self.store.put(&result_key, result, Reach::Shared);
        let inputs = Packed::new(&postcard::to_stdvec(&inputs).ok()?).ok()?;
        self.remember(Candidate { inputs, comments_matter, result: result_key }, Reach::Shared);
        Some(())
    }

    fn remember(&self, newest: Candidate, reach: Reach) {
        let mut candidates = self.store.get_local::<Vec<Candidate>>(&self.command).unwrap_or_default();
        if reach == Reach::Shared {
            // Other machines' builds of this command stay findable.
            candidates.extend(self.store.get_remote::<Vec<Candidate>>(&self.command).unwrap_or_default());
        }
        candidates.insert(0, newest);
        let mut seen = std::collections::HashSet::new();
        candidates.retain(|candidate| seen.insert(candidate.result));
        candidates.truncate(REMEMBERED);
        self.store.put(&self.command, &candidates, reach);
    }
}
