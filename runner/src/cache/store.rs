//! Checksummed entries in a folder, under a size limit, with an optional remote store behind it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use cudatest_remote::Remote;
use cudatest_toolchain::sealed::write_whole;
use serde::Serialize;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use super::{BUILD, Key, decode, encode};

/// Names the layout of the folder. All builds of cudatest with this layout share it, and its size limit.
const LAYOUT: &str = "entries-1";
/// An entry's time of last use is refreshed at most this often.
const USE_RESOLUTION: Duration = Duration::from_secs(600);

pub struct Store {
    folder: PathBuf,
    limit: u64,
    remote: Option<Remote>,
    /// Bytes written and not yet added to the count on disk.
    uncounted: AtomicU64,
    warned: Once,
}

/// Whether an entry is valid on other machines too.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Local,
    Shared,
}

#[derive(Default)]
pub struct Usage {
    pub entries: u64,
    pub bytes: u64,
}

impl Store {
    pub fn new(cache: &Path, limit: u64, remote: Option<Remote>) -> Self {
        Self { folder: cache.join(LAYOUT), limit, remote, uncounted: AtomicU64::new(0), warned: Once::new() }
    }

    pub fn has_remote(&self) -> bool {
        self.remote.is_some()
    }

    fn path(&self, key: &Key) -> PathBuf {
        let name = key.to_hex();
        self.folder.join(&name[..2]).join(&name[2..])
    }

    pub fn get_local<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        let key = &of_this_build(key);
        let mut file = File::open(self.path(key)).ok()?;
        let mut entry = Vec::new();
        file.read_to_end(&mut entry).ok()?;
        if file.metadata().ok()?.modified().ok()?.elapsed().is_ok_and(|age| age > USE_RESOLUTION) {
            let _ = file.set_modified(SystemTime::now());
        }
        decode(key, &entry)
    }

    pub fn get_remote<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        let key = &of_this_build(key);
        decode(key, &self.remote.as_ref()?.get(&format!("{LAYOUT}/{key}"))?)
    }

    /// Looks locally, then remotely, and keeps what it fetched.
    pub fn get_shared<T: Serialize + DeserializeOwned>(&self, key: &Key) -> Option<T> {
        self.get_local(key).or_else(|| self.get_remote(key).inspect(|value| self.put(key, value, Reach::Local)))
    }

    /// A cache that cannot be written costs one warning and no result.
    pub fn put(&self, key: &Key, value: &impl Serialize, reach: Reach) {
        let key = &of_this_build(key);
        let entry = encode(key, value);
        if let Err(error) = self.write(key, &entry) {
            let folder = self.folder.display();
            self.warned.call_once(|| crate::warn(&format!("cannot write to the cache in {folder}: {error}")));
        }
        if let Some(remote) = self.remote.as_ref().filter(|_| reach == Reach::Shared) {
            remote.put(&format!("{LAYOUT}/{key}"), entry);
        }
    }

    fn write(&self, key: &Key, entry: &[u8]) -> io::Result<()> {
        write_whole(&self.path(key), entry)?;
        // Counting in small steps bounds what a killed run can leave uncounted.
        if self.uncounted.fetch_add(entry.len() as u64, Relaxed) > self.limit / 1000 {
            self.keep_to_limit()?;
        }
        Ok(())
    }

    pub fn finish(&self) {
        if self.folder.is_dir() {
            // A cache that cannot be counted could not be written either, and that was said.
            let _ = self.keep_to_limit();
        }
        self.remote.iter().for_each(Remote::finish);
    }

    /// Adds this run's writes to a running count, so that the folder is walked only when it may be too large.
    fn keep_to_limit(&self) -> io::Result<()> {
        let mut count =
            File::options().read(true).write(true).create(true).truncate(false).open(self.folder.join("size"))?;
        count.lock()?;
        let counted = io::read_to_string(&count).ok().and_then(|text| text.trim().parse::<u64>().ok());
        let mut size = counted.map_or(u64::MAX, |size| size.saturating_add(self.uncounted.swap(0, Relaxed)));
        if size > self.limit {
            let mut entries = self.entries();
            entries.sort();
            size = entries.iter().map(|(_, bytes, _)| bytes).sum();
            let goal = if size > self.limit { self.limit / 10 * 9 } else { size };
            for (_, bytes, path) in entries {
                if size > goal && fs::remove_file(path).is_ok() {
                    size -= bytes;
                }
            }
        }
        if counted != Some(size) {
            count.rewind()?;
            write!(count, "{size:<20}")?;
        }
        Ok(())
    }

    /// The time of last use, size and path of each entry, and of what killed runs left half written.
    fn entries(&self) -> Vec<(SystemTime, u64, PathBuf)> {
        let files = WalkDir::new(&self.folder).min_depth(2).into_iter().flatten();
        let described = |file: walkdir::DirEntry| {
            let metadata = file.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len(), file.into_path()))
        };
        files.filter_map(described).collect()
    }

    pub fn usage(&self) -> Usage {
        let entries = self.entries();
        Usage { entries: entries.len() as u64, bytes: entries.iter().map(|(_, bytes, _)| bytes).sum() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }
}

/// Another build of cudatest may have made the same entry by other rules, so each has keys of its own.
fn of_this_build(key: &Key) -> Key {
    blake3::keyed_hash(key.as_bytes(), BUILD.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cache::key;

    #[test]
    fn damage_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let (store, name) = (Store::new(folder.path(), 1 << 20, None), key(&1));
        store.put(&name, &"value", Reach::Local);
        assert_eq!(store.get_local::<String>(&name).as_deref(), Some("value"));
        let mut entry = fs::read(store.path(&of_this_build(&name))).unwrap();
        *entry.last_mut().unwrap() ^= 1;
        fs::write(store.path(&of_this_build(&name)), entry).unwrap();
        assert_eq!(store.get_local::<String>(&name), None);
    }

    #[test]
    fn the_oldest_entries_make_room() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path(), 10_000, None);
        store.put(&key(&0), &vec![0u8; 1000], Reach::Local);
        File::open(store.path(&of_this_build(&key(&0)))).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        (1..10).for_each(|number| store.put(&key(&number), &vec![0u8; 1000], Reach::Local));
        store.finish();
        assert!((8_000..=10_000).contains(&store.usage().bytes));
        assert!(store.get_local::<Vec<u8>>(&key(&0)).is_none());
    }
}
