//! The state of a compile's input files: their content, and what each header name in them resolves to.
//!
//! The second part is what notices a new header that shadows an old one, or a new answer to `__has_include`.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nix::time::{ClockId, clock_gettime};

use super::scan::{Scan, names_in, scan};
use crate::memo::Memo;

/// A time on the clock that stamps files.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(i64, i64);

impl Moment {
    pub fn now() -> Self {
        clock_gettime(ClockId::CLOCK_REALTIME_COARSE).map_or(Self::default(), |now| Self(now.tv_sec(), now.tv_nsec()))
    }

    fn of(metadata: &fs::Metadata) -> Self {
        Self(metadata.ctime(), metadata.ctime_nsec())
    }
}

/// Each file is read once in a run.
#[derive(Default)]
pub struct Files {
    read: Memo<PathBuf, Option<Arc<Read>>>,
    changed: Memo<PathBuf, Option<Moment>>,
}

struct Read {
    scan: Scan,
    version: (u64, Moment),
}

fn version(path: &Path) -> Option<(u64, Moment)> {
    fs::metadata(path).ok().map(|metadata| (metadata.ino(), Moment::of(&metadata)))
}

impl Files {
    fn read(&self, path: &Path) -> Option<Arc<Read>> {
        self.read.get(path, || Some(Arc::new(Read { version: version(path)?, scan: scan(&fs::read(path).ok()?) })))
    }

    /// When the file `folder/name` last changed, if there is one.
    fn find(&self, folder: &Path, name: &str) -> Option<Moment> {
        // Most names start with a folder that most search folders lack.
        if let Some((first, _)) = name.split_once('/').filter(|(first, _)| !first.is_empty()) {
            let first = folder.join(first);
            self.changed.get(&first, || version(&first).map(|(_, changed)| changed))?;
        }
        fs::metadata(folder.join(name)).ok().filter(|found| !found.is_dir()).map(|found| Moment::of(&found))
    }
}

pub type Digest = [u8; 16];

#[derive(Clone, Copy)]
pub struct State {
    pub content: Digest,
    /// Blind to the wording of whole-line comments.
    pub code: Digest,
    /// Which folders hold each name that the file mentions.
    pub lookups: Digest,
    pub is_unpredictable: bool,
    pub sees_nesting: bool,
    /// The last change to the file, or to one that it could find.
    changed: Moment,
}

/// The folders in which one set of compiler flags looks for headers.
pub struct SearchPath {
    files: Arc<Files>,
    /// The compiler's working folder.
    root: PathBuf,
    folders: Vec<PathBuf>,
    states: Memo<String, Option<State>>,
    found: Memo<String, (Digest, Moment)>,
    first_found: Memo<String, Option<Arc<Read>>>,
}

fn digest(hash: blake3::Hash) -> Digest {
    *hash.as_bytes().first_chunk().expect("a hash is longer than a digest")
}

impl SearchPath {
    pub fn new(files: Arc<Files>, root: &Path, folders: &[PathBuf]) -> Self {
        let folders = folders.iter().map(|folder| root.join(folder)).collect();
        let (states, found, first_found) = Default::default();
        Self { files, root: root.into(), folders, states, found, first_found }
    }

    /// About how much code including `name` brings in, beyond the headers in `seen`. Conditions count as true.
    pub fn bytes_behind(&self, name: &str, seen: &mut HashSet<String>) -> usize {
        let (mut bytes, mut waiting) = (0, vec![name.to_string()]);
        while let Some(name) = waiting.pop() {
            let find = || self.folders.iter().find_map(|folder| self.files.read(&folder.join(&name)));
            if let Some(header) = self.first_found.get(&name, find).filter(|_| seen.insert(name)) {
                bytes += header.scan.code_bytes;
                waiting.extend(header.scan.includes.iter().filter(|name| !seen.contains(*name)).cloned());
            }
        }
        bytes
    }

    fn find(&self, name: &str) -> (Digest, Moment) {
        self.found.get(name, || {
            let found: Vec<_> = self.folders.iter().map(|folder| self.files.find(folder, name)).collect();
            let holders: Vec<u8> = found.iter().map(|found| found.is_some().into()).collect();
            (digest(blake3::hash(&holders)), found.into_iter().flatten().max().unwrap_or_default())
        })
    }

    /// Which folders, `own_folder` among them, hold each name.
    fn look_up<'a>(&self, own_folder: &Path, names: impl Iterator<Item = &'a str>) -> (Digest, Moment) {
        let (mut answers, mut changed) = (Vec::new(), Moment::default());
        for name in names {
            let (beside, (holders, newest)) = (self.files.find(own_folder, name), self.find(name));
            answers.push(beside.is_some().into());
            answers.extend(holders);
            changed = changed.max(newest).max(beside.unwrap_or_default());
        }
        (digest(blake3::hash(&answers)), changed)
    }

    /// The same for the names on a command line: forced includes, and macros that name a header.
    pub fn look_up_arguments(&self, arguments: &[String], forced: &[PathBuf]) -> Digest {
        let quoted = arguments.iter().flat_map(|argument| names_in(argument.as_bytes()));
        let names: Vec<_> = quoted.chain(forced.iter().map(|name| name.to_string_lossy().into())).collect();
        self.look_up(&self.root, names.iter().map(String::as_str)).0
    }

    /// `path` is spelled as the compiler did. `None` when it cannot be read.
    pub fn state(&self, path: &str) -> Option<State> {
        self.states.get(path, || {
            let path = self.root.join(path);
            let read = self.files.read(&path)?;
            // The file's own name covers an `#include` whose operand was put together by macros.
            let own_names = self.folders.iter().filter_map(|folder| path.strip_prefix(folder).ok()?.to_str());
            let names = read.scan.header_names.iter().map(String::as_str).chain(own_names);
            let (lookups, changed) = self.look_up(path.parent()?, names);
            Some(State {
                content: digest(read.scan.content),
                code: digest(read.scan.code),
                lookups,
                is_unpredictable: read.scan.is_unpredictable,
                sees_nesting: read.scan.sees_nesting,
                changed: changed.max(read.version.1),
            })
        })
    }

    /// Whether the file plainly includes `name`, which no folder holds. Its state then changes when one does.
    pub fn includes_in_vain(&self, path: &str, name: &str) -> bool {
        let path = self.root.join(path);
        self.files.read(&path).is_some_and(|read| read.scan.includes.iter().any(|included| included == name))
            && path.parent().is_some_and(|folder| self.look_up(folder, [name].into_iter()).1 == Moment::default())
    }

    /// Whether a compile that began at `start` is sure to have seen the file in the state that [`Self::state`] gives.
    pub fn was_stable_since(&self, path: &str, start: Moment) -> bool {
        let whole = self.root.join(path);
        let link_changed = fs::symlink_metadata(&whole).map_or(start, |link| Moment::of(&link));
        self.state(path).is_some_and(|state| state.changed.max(link_changed) < start)
            && self.files.read(&whole).is_some_and(|read| Some(read.version) == version(&whole))
    }
}
