//! What is on the disk. Each path is looked at once in a run, and each file is read once.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nix::time::{ClockId, clock_gettime};

use super::scan::{Scan, scan};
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

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Nothing,
    Folder,
    File,
    /// A pipe or a device, which may give other bytes each time.
    Special,
}

#[derive(Default)]
pub struct Files {
    kinds: Memo<PathBuf, Kind>,
    contents: Memo<PathBuf, Option<Arc<Content>>>,
    listings: Memo<PathBuf, Option<Arc<Content>>>,
}

pub struct Content {
    pub scan: Scan,
    /// The inode, and when it last changed.
    version: (u64, Moment),
}

fn version(path: &Path) -> Option<(u64, Moment)> {
    fs::metadata(path).ok().map(|metadata| (metadata.ino(), Moment::of(&metadata)))
}

impl Files {
    pub fn kind(&self, path: &Path) -> Kind {
        self.kinds.get(path, || match fs::metadata(path) {
            Err(_) => Kind::Nothing,
            Ok(found) if found.is_dir() => Kind::Folder,
            Ok(found) if found.is_file() => Kind::File,
            Ok(_) => Kind::Special,
        })
    }

    /// `None` unless `path` is a file that can be read.
    pub fn content(&self, path: &Path) -> Option<Arc<Content>> {
        self.contents.get(path, || {
            let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
            let version = (metadata.ino(), Moment::of(&metadata));
            Some(Arc::new(Content { version, scan: scan(&fs::read(path).ok()?) }))
        })
    }

    /// The names in a folder, as if they were a file's content.
    pub fn listing(&self, folder: &Path) -> Option<Arc<Content>> {
        self.listings.get(folder, || {
            let version = version(folder)?;
            let names = fs::read_dir(folder).ok()?.map(|entry| Ok(entry?.file_name().into_encoded_bytes()));
            let mut names: Vec<_> = names.collect::<std::io::Result<_>>().ok()?;
            names.sort();
            Some(Arc::new(Content { version, scan: scan(&names.join(&0)) }))
        })
    }
}

impl Content {
    /// Whether a compile that began at `start` is sure to have found this content at `path`.
    pub fn was_there_since(&self, path: &Path, start: Moment) -> bool {
        let link_changed = fs::symlink_metadata(path).map_or(start, |link| Moment::of(&link));
        self.version.1.max(link_changed) < start && Some(self.version) == version(path)
    }
}
