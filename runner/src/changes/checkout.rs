//! What git says has changed in a checkout since a revision. Uncommitted work counts.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::exit::{Stop, refuse};
use crate::process::{Invocation, Limits};

/// As many links as Linux follows in one path.
const MAX_LINKS: usize = 40;

/// All paths are absolute.
pub struct Checkout {
    pub top: PathBuf,
    /// The files that were edited, added or deleted. A submodule with any change stands for all of its files.
    differing: HashSet<PathBuf>,
    /// The files whose changes git would see.
    watched: HashSet<PathBuf>,
}

/// Where a path leads.
pub struct Destination {
    /// With no link and no `..` left. It need not exist.
    pub real: PathBuf,
    /// The first file, link or submodule on the way that differs.
    pub differing: Option<PathBuf>,
    /// The first link on the way that lies in the checkout and that git does not watch.
    pub unwatched_link: Option<PathBuf>,
}

impl Checkout {
    /// The checkout around the first of `folders` that is in one.
    pub fn compare(folders: &[&Path], revision: &str, scratch: &Path) -> Result<Self> {
        let is_in_one = |folder: &&&Path| folder.ancestors().any(|above| above.join(".git").exists());
        let Some(folder) = folders.iter().find(is_in_one) else {
            refuse!("--changed-since needs a git checkout, and neither the current folder nor the tests are in one")
        };
        let top = git(folder, ["rev-parse", "--show-toplevel"]).map_err(|error| Stop::Usage(error.to_string()))?;
        let top = Path::new(top.lines().last().unwrap_or_default()).canonicalize()?;
        let wanted = format!("{revision}^{{commit}}");
        let Ok(commit) = git(&top, ["rev-parse", "--verify", "--quiet", "--end-of-options", &wanted]) else {
            refuse!(
                "--changed-since: git knows no revision `{revision}` in {}; a shallow clone must fetch it first",
                top.display()
            )
        };

        // Through a file, because a warning of git's must not get mixed into a name.
        let list = scratch.join("changed-files");
        let mut output = OsString::from("--output=");
        output.push(&list);
        let diff = ["diff", "--name-only", "-z", "--no-renames", "--ignore-submodules=none"].map(OsStr::new);
        let commit = commit.lines().last().unwrap_or_default();
        git(&top, diff.into_iter().chain([&*output, commit.as_ref(), "--".as_ref()]))?;
        let names = fs::read(&list)?;
        let names = names.split(|byte| *byte == 0).filter(|name| !name.is_empty());
        let differing = names.map(|name| top.join(OsStr::from_bytes(name))).collect();

        // Any tag but H marks a file that git has been told to assume unchanged, or one with a conflict.
        let tagged = git(&top, ["ls-files", "-z", "-v", "--recurse-submodules"])?;
        let watched = tagged.split('\0').filter_map(|entry| Some(top.join(entry.strip_prefix("H ")?))).collect();
        Ok(Self { top, differing, watched })
    }

    pub fn watches(&self, real: &Path) -> bool {
        self.watched.contains(real)
    }

    pub fn differing(&self) -> impl Iterator<Item = &PathBuf> {
        self.differing.iter()
    }

    /// Follows an absolute path one name at a time, since a changed link changes all that lies behind it.
    pub fn follow(&self, path: &Path) -> Destination {
        let mut destination = Destination { real: PathBuf::new(), differing: None, unwatched_link: None };
        self.walk(path, &mut destination, &mut 0);
        destination
    }

    fn walk(&self, path: &Path, at: &mut Destination, links: &mut usize) {
        for part in path.components() {
            match part {
                Component::CurDir => continue,
                Component::ParentDir => _ = at.real.pop(),
                _ => at.real.push(part),
            }
            if self.differing.contains(&at.real) {
                at.differing.get_or_insert_with(|| at.real.clone());
            }
            if let Some(target) = fs::read_link(&at.real).ok().filter(|_| *links < MAX_LINKS) {
                if at.real.starts_with(&self.top) && !self.watches(&at.real) {
                    at.unwatched_link.get_or_insert_with(|| at.real.clone());
                }
                *links += 1;
                at.real.pop();
                self.walk(&target, at, links);
            }
        }
    }
}

fn git(folder: &Path, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<String> {
    let limits = Limits { time: Duration::from_secs(600), output_bytes: 1 << 30, started: None };
    let git = Invocation::new("git", folder, std::env::vars_os().collect()).args(arguments);
    let finished = git.run(&limits)?;
    if !finished.succeeded() {
        return Err(anyhow!("`{}` {}: {}", git.command_line(), finished.end, finished.output.trim()));
    }
    Ok(finished.output)
}
