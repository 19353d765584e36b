//! The files that make up a compiler, and fingerprints of them.

use crate::probe::{Watch, cached, read_lossy};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Scripts and settings are this small, and are cheap to fingerprint by content.
const SMALL_FILE: u64 = 64 << 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Programs {
    /// Real paths.
    pub files: Vec<PathBuf>,
    /// Changes with the path, size or time of any of them.
    pub fingerprint: String,
    #[serde(skip)]
    pub cache: Option<PathBuf>,
}

impl Programs {
    /// Adds a file if it exists and, for a wrapper script, the programs that it names.
    pub fn add(&mut self, path: &Path, watch: &mut Watch) {
        if !watch.exists(path) {
            return;
        }
        let Ok((real, file)) = path.canonicalize().and_then(|real| Ok((real, fs::metadata(path)?))) else {
            return;
        };
        if !file.is_file() || self.files.contains(&real) {
            return;
        }
        let content = (file.len() <= SMALL_FILE).then(|| content_hash(&real));
        let entry = (&self.fingerprint, &real, file.len(), file.modified().ok(), content);
        self.fingerprint = blake3::hash(format!("{entry:?}").as_bytes()).to_string();
        self.files.push(real);
        if is_script(path) {
            let script = read_lossy(path).unwrap_or_default();
            let words = script.split(|c: char| c.is_whitespace() || "\"'=;()".contains(c));
            for word in words.filter(|word| word.starts_with('/')) {
                // Logs and counters that a wrapper writes are not part of the compiler.
                if which::which(word).is_ok() {
                    self.add(Path::new(word), watch);
                }
            }
        }
    }

    /// Changes with the content of any file, and with nothing else.
    pub fn content_fingerprint(&self) -> String {
        let hash_all = |watch: &mut Watch| {
            let mut hasher = blake3::Hasher::new();
            for file in &self.files {
                watch.exists(file);
                hasher.update(content_hash(file).as_bytes());
            }
            Ok(hasher.finalize().to_string())
        };
        cached(self.cache.as_deref(), ("content", &self.files), hash_all).expect("hashing cannot fail")
    }
}

fn content_hash(path: &Path) -> String {
    let hash = File::open(path).and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()));
    // A program that may be run but not read equals no other.
    hash.map_or_else(|_| format!("{path:?} {:?}", fs::metadata(path)), |hash| hash.to_string())
}

pub(crate) fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}
