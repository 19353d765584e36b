//! The inputs of a stored result: one fact for each path that its tools looked at. It is served while they all hold.
//!
//! The paths that a tool looked for in vain count too. They are what notices a new header or library that shadows an old
//! one, and a new answer to `__has_include`, however the name was spelled.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::files::{Content, Files, Kind};
use super::reads::{Access, Reads};
use super::roots::Roots;
use super::{Key, Packed};
use crate::memo::Memo;

type Digest = [u8; 16];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Fact {
    Absent,
    Folder,
    /// A file that was found and not read.
    Present,
    Content(Digest),
    /// The content of a source file, blind to the wording of whole-line comments.
    Code(Digest),
    /// The names in a folder.
    Listing(Digest),
}

/// A list of paths, each with its [`Fact`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Inputs(Packed);

/// The disk as the compiles of one suite in one configuration see it.
pub struct View {
    files: Arc<Files>,
    /// The compiler's working folder.
    folder: PathBuf,
    /// What lies here was written by this run, and nobody edits it.
    scratch: PathBuf,
    /// The compiler's own programs. They are large, and every key covers them already.
    in_key: HashSet<PathBuf>,
    pub roots: Roots,
    /// Both by the stored spelling of the path, since a run with nothing to compile asks little else.
    kinds: Memo<String, Kind>,
    digests: Memo<String, Option<[Digest; 2]>>,
}

fn digest(hash: Key) -> Digest {
    *hash.as_bytes().first_chunk().expect("a hash is longer than a digest")
}

impl View {
    pub fn new(files: Arc<Files>, folder: &Path, scratch: &Path, in_key: HashSet<PathBuf>, roots: Roots) -> Self {
        let (kinds, digests) = Default::default();
        Self { files, folder: folder.into(), scratch: scratch.into(), in_key, roots, kinds, digests }
    }

    /// `path` is spelled as a tool did.
    pub fn content(&self, path: &str) -> Option<Arc<Content>> {
        self.files.content(&self.folder.join(path))
    }

    /// The inputs of the work that made `reads`, or the reason that they are not known.
    pub fn record(&self, reads: &Reads, comments_matter: bool) -> Result<Inputs, String> {
        if let Some(gap) = &reads.gap {
            return Err(gap.clone());
        }
        let embeds = || reads.headers.iter().any(|header| self.content(header).is_some_and(|file| file.scan.embeds));
        let only_code_matters: HashSet<_> = match comments_matter || embeds() {
            true => HashSet::new(),
            false => reads.headers.iter().map(|header| self.folder.join(header)).collect(),
        };
        let read = reads.paths.iter().filter(|(_, access)| *access == Access::Read);
        let read: HashSet<_> = read.map(|(path, _)| self.folder.join(path)).collect();

        let mut facts = BTreeMap::new();
        for (spelled, access) in &reads.paths {
            let path = self.folder.join(spelled);
            let changed = || format!("{spelled} changed while it was compiled");
            let (spelled, fact) = match (access, self.files.kind(&path)) {
                (Access::Missed, Kind::Nothing) => (self.outermost_absent(spelled), Fact::Absent),
                (Access::Missed, _) | (_, Kind::Nothing) => return Err(changed()),
                _ if self.in_key.contains(&path) => continue,
                // What a tool wanted of a folder shows in the paths within it.
                (Access::Found, Kind::Folder) => continue,
                (Access::Found, _) if read.contains(&path) => continue,
                (Access::Found, _) => (spelled.as_str(), Fact::Present),
                (Access::Read, Kind::Folder) if reads.paths.contains(&(spelled.clone(), Access::Listed)) => continue,
                (Access::Read, Kind::Folder) => (spelled.as_str(), Fact::Folder),
                (Access::Listed, _) => {
                    let listing = self.files.listing(&path).ok_or_else(|| format!("{spelled} cannot be listed"))?;
                    if !path.starts_with(&self.scratch) && !listing.was_there_since(&path, reads.start) {
                        return Err(changed());
                    }
                    (spelled.as_str(), Fact::Listing(digest(listing.scan.content)))
                }
                (Access::Read, _) => {
                    let content = self.files.content(&path).ok_or_else(|| format!("{spelled} is no readable file"))?;
                    if !path.starts_with(&self.scratch) && !content.was_there_since(&path, reads.start) {
                        return Err(changed());
                    }
                    match only_code_matters.contains(&path) {
                        true => (spelled.as_str(), Fact::Code(digest(content.scan.code))),
                        false => (spelled.as_str(), Fact::Content(digest(content.scan.content))),
                    }
                }
            };
            facts.insert(self.roots.hide(spelled), fact);
        }
        let encoded = postcard::to_stdvec(&Vec::from_iter(facts)).expect("facts are plain data");
        Packed::new(&encoded).map(Inputs).map_err(|error| error.to_string())
    }

    /// Most headers are missed in a folder that does not exist, so one fact about that folder stands for them all.
    fn outermost_absent<'p>(&self, spelled: &'p str) -> &'p str {
        let mut folders = spelled.match_indices('/').map(|(at, _)| &spelled[..at]).filter(|folder| !folder.is_empty());
        folders.find(|folder| self.files.kind(&self.folder.join(folder)) == Kind::Nothing).unwrap_or(spelled)
    }

    /// Succeeds if every fact still holds, and else says what has changed.
    pub fn check(&self, inputs: &Inputs) -> Result<(), String> {
        inputs.try_for_each(|stored, fact| {
            let path = || self.folder.join(self.roots.restore(stored));
            let kind = || self.kinds.get(stored, || self.files.kind(&path()));
            let digests = || {
                let read = || self.files.content(&path()).map(|file| [file.scan.content, file.scan.code].map(digest));
                self.digests.get(stored, read)
            };
            let holds = match fact {
                Fact::Absent => kind() == Kind::Nothing,
                Fact::Folder => kind() == Kind::Folder,
                Fact::Present => matches!(kind(), Kind::File | Kind::Special),
                Fact::Content(then) => digests().is_some_and(|[content, _]| content == then),
                Fact::Listing(then) => self.files.listing(&path()).is_some_and(|now| digest(now.scan.content) == then),
                Fact::Code(then) => digests().is_some_and(|[_, code]| code == then),
            };
            let change = match fact {
                _ if holds => return Ok(()),
                Fact::Absent => "has appeared",
                _ if kind() == Kind::Nothing => "is gone",
                _ => "changed",
            };
            Err(format!("{} {change}", self.roots.restore(stored)))
        })
    }

    /// What a stored step looked at, for the build that uses it in place of running the tool.
    pub fn reads(&self, inputs: &Inputs) -> Result<Reads, String> {
        let mut reads = Reads::starting_now();
        inputs.try_for_each(|stored, fact| {
            let access = match fact {
                Fact::Absent => Access::Missed,
                Fact::Present => Access::Found,
                Fact::Listing(_) => Access::Listed,
                Fact::Folder | Fact::Content(_) | Fact::Code(_) => Access::Read,
            };
            reads.paths.insert((self.roots.restore(stored), access));
            Ok(())
        })?;
        Ok(reads)
    }
}

impl Inputs {
    fn try_for_each(&self, mut visit: impl FnMut(&str, Fact) -> Result<(), String>) -> Result<(), String> {
        let encoded = self.0.unpack().unwrap_or_default();
        let facts: Vec<(&str, Fact)> = postcard::from_bytes(&encoded).map_err(|_| "its cache entry is damaged")?;
        facts.into_iter().try_for_each(|(path, fact)| visit(path, fact))
    }
}
