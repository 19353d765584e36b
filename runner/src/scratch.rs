//! The folder in which one run does its work.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;
use std::{fs, io};

use anyhow::{Context, Result};

use crate::exit::refuse;
use crate::process::reaper;

/// How many end the scratch folder's name.
pub const RANDOM_CHARACTERS: usize = 6;

/// By a common convention, a folder with this file holds only what a tool can make again.
pub const CACHE_TAG: &str = "CACHEDIR.TAG";

pub struct Scratch {
    root: Folder,
    count: AtomicUsize,
    made: Instant,
}

/// Removed when dropped, unless the user asked to keep the run's files.
pub struct Folder {
    pub path: PathBuf,
    pub kept: bool,
}

/// Whether `text` comes through nvcc unchanged. nvcc splits at commas and builds shell command lines.
pub fn is_plain(text: impl AsRef<std::ffi::OsStr>) -> bool {
    text.as_ref().as_encoded_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_=+./:".contains(byte))
}

impl Scratch {
    /// A temporary folder, or a lasting one under `keep`.
    pub fn new(keep: Option<&Path>) -> Result<Self> {
        let parent = match keep {
            Some(folder) => fs::create_dir_all(folder).and_then(|()| folder.canonicalize())?,
            None => std::env::temp_dir().canonicalize().ok().filter(|temp| is_plain(temp)).unwrap_or("/tmp".into()),
        };
        if !is_plain(&parent) {
            refuse!("nvcc cannot work in {}; choose a path of letters, digits and -_./", parent.display());
        }
        let made = match keep {
            Some(_) => first_free(|number| parent.join(format!("cudatest-{number:0RANDOM_CHARACTERS$}"))),
            None => tempfile::Builder::new()
                .prefix("cudatest-")
                .rand_bytes(RANDOM_CHARACTERS)
                .tempdir_in(&parent)
                .map(tempfile::TempDir::keep),
        };
        let path = made.with_context(|| format!("cannot make a folder in {}", parent.display()))?;
        // Kept files can hold a copy of the built-in suites, which must not pass for the project's own.
        fs::write(path.join(CACHE_TAG), "Signature: 8a477f597d28d172789f06886806bc55\n")
            .with_context(|| format!("cannot write to {}", path.display()))?;
        let made = Instant::now();
        reaper::start(&path, keep.is_some())?;
        Ok(Self { root: Folder { path, kept: keep.is_some() }, count: AtomicUsize::new(0), made })
    }

    pub fn path(&self) -> &Path {
        &self.root.path
    }

    /// A new, empty folder whose name recalls `purpose`.
    pub fn folder(&self, purpose: &str) -> io::Result<Folder> {
        if self.root.kept {
            // People read these names, so they hold the test's whole path and a number only where one is needed.
            let name = purpose.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
            let name = name[name.len().saturating_sub(200)..].trim_start_matches('-');
            let numbered = |number| if number == 1 { name.into() } else { format!("{name}-{number}") };
            return Ok(Folder { path: first_free(|number| self.path().join(numbered(number)))?, kept: true });
        }
        let name = purpose.rsplit('/').next().unwrap_or_default().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let path = self.unused_path(&name);
        fs::create_dir(&path)?;
        Ok(Folder { path, kept: false })
    }

    /// The scratch folder itself.
    pub fn root(&self) -> &Folder {
        &self.root
    }

    /// A path that no other file of this run has had.
    pub fn unused_path(&self, name: &str) -> PathBuf {
        self.path().join(format!("{}-{name:.60}", self.count.fetch_add(1, Relaxed)))
    }

    /// A folder that lasts as long as the run.
    pub fn lasting_folder(&self, purpose: &str) -> io::Result<PathBuf> {
        let mut folder = self.folder(purpose)?;
        folder.kept = true;
        Ok(folder.path.clone())
    }
}

/// Makes the folder with the lowest number, from 1, that is not taken.
fn first_free(numbered: impl Fn(usize) -> PathBuf) -> io::Result<PathBuf> {
    let made = (1..).map(numbered).map(|path| fs::create_dir(&path).map(|()| path));
    let mut untaken =
        made.skip_while(|made| made.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists));
    untaken.next().expect("the numbers do not end")
}

impl Drop for Scratch {
    fn drop(&mut self) {
        reaper::end_strays(self.path(), reaper::lowest_descendant(self.made));
        if self.root.kept || fs::remove_dir_all(self.path()).is_ok() {
            reaper::dismiss();
        }
    }
}

impl Folder {
    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path.join(name)
    }

    pub fn move_files_to(&self, other: &Folder) -> io::Result<()> {
        for file in fs::read_dir(&self.path)? {
            let file = file?;
            fs::rename(file.path(), other.join(file.file_name()))?;
        }
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if !self.kept {
            let _ = fs::remove_dir_all(&self.path);
        }
    }
}
