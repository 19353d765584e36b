//! The library that is preloaded into tools, and the list of paths that it writes.
//!
//! The cache learns a build's inputs from that list, not from the text of the code, so it makes no difference how a name
//! was spelled, or whether the preprocessor, the assembler or the linker looked for it.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use cudatest_snapshot::{LIBRARY, MALLOC_SETTINGS, trace};
use nix::sys::statvfs::{FsFlags, statvfs};

use crate::cache::reads::{Access, Reads};
use crate::scratch::Scratch;

/// Tools ask these about the machine that they run on. They hold no code.
const KERNEL_FOLDERS: [&str; 3] = ["/proc/", "/sys/", "/dev/"];

#[derive(Clone)]
pub struct Preload {
    pub library: PathBuf,
    scratch: PathBuf,
}

impl Preload {
    pub fn install(scratch: &Scratch) -> Result<Self, String> {
        if statvfs(scratch.path()).is_ok_and(|mount| mount.flags().contains(FsFlags::ST_NOEXEC)) {
            return Err("the temporary folder is mounted noexec".into());
        }
        let library = scratch.path().join("preload.so");
        fs::write(&library, LIBRARY).map_err(|error| format!("cannot write {}: {error}", library.display()))?;
        Ok(Self { library, scratch: scratch.path().into() })
    }

    /// The variables that make a tool and its children list their paths in `folder`, and use huge pages.
    pub fn tracing_into(&self, folder: &Path) -> [(OsString, OsString); 4] {
        [
            ("LD_PRELOAD".into(), self.library.clone().into()),
            (OsStr::from_bytes(trace::VARIABLE.to_bytes()).into(), folder.join(trace::FILE_NAME).into()),
            // Otherwise its ever-changing statistics would be among the inputs.
            ("CCACHE_DISABLE".into(), "1".into()),
            ("GLIBC_TUNABLES".into(), MALLOC_SETTINGS.into()),
        ]
    }

    /// Moves the list in `folder` to `reads`, but for the run's own files. `root` is the suite's folder.
    ///
    /// A static program or a compile server leaves no trace. So where `is_input` is given, the list counts only if it
    /// shows the reading of a file for which that holds.
    pub fn collect(&self, folder: &Path, root: &Path, is_input: Option<&dyn Fn(&str) -> bool>, reads: &mut Reads) {
        let file = folder.join(trace::FILE_NAME);
        let list = fs::read(&file).unwrap_or_default();
        // The next tool in this folder starts a new list. If this one stays, that list is only longer.
        let _ = fs::remove_file(file);
        let Some(paths) = trace::parse(&list) else { return reads.note_gap("a tool used a path that is not UTF-8") };
        if is_input
            .is_some_and(|is_input| !paths.iter().any(|(path, access)| *access == Access::Read && is_input(path)))
        {
            reads.note_gap("a tool could not be watched as it read its files");
        }
        // The built-in suites are unpacked into the scratch folder.
        let is_ours = |path: &str| Path::new(path).starts_with(&self.scratch) && !self.is_in_suite(path, root);
        let is_the_kernels = |path: &str| KERNEL_FOLDERS.iter().any(|folder| path.starts_with(folder));
        // A suite or a library can lie in shared memory.
        let counts = |path: &str| !is_ours(path) && (!is_the_kernels(path) || path.starts_with("/dev/shm/"));
        let counted = paths.into_iter().filter(|(path, _)| !path.is_empty() && counts(path));
        reads.paths.extend(counted.map(|(path, access)| (path.into(), access)));
    }

    fn is_in_suite(&self, path: &str, root: &Path) -> bool {
        root != self.scratch && root.starts_with(&self.scratch) && Path::new(path).starts_with(root)
    }
}
