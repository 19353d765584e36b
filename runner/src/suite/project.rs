//! Which suites a command with no path means.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::builtin;
use super::manifest::FILE_NAME;
use crate::exit::refuse;
use crate::scratch::CACHE_TAG;

pub fn root_above(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(FILE_NAME).is_file())
}

/// `None` when the project has no suite and no matrix, so that the built-in suites can be mistaken for nothing.
pub fn default_roots(uses_a_matrix: bool) -> Result<Option<Vec<PathBuf>>> {
    let here = std::env::current_dir().context("cannot read the current folder")?;
    if let Some(root) = root_above(&here) {
        return Ok(Some(vec![root.into()]));
    }
    let project = here.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&here);
    let all = suites_in(project);
    let visible_under = |folder: &Path| {
        let is_visible = |inner: &Path| inner.iter().all(|part| !part.as_encoded_bytes().starts_with(b"."));
        all.iter().filter(|root| root.strip_prefix(folder).is_ok_and(is_visible)).cloned().collect::<Vec<_>>()
    };
    let list = |roots: &[PathBuf]| {
        let shown = roots.iter().take(5).map(|root| root.strip_prefix(&here).unwrap_or(root).display().to_string());
        shown.chain((roots.len() > 5).then(|| "...".into())).collect::<Vec<_>>().join(", ")
    };

    let (in_suites, below) = (visible_under(&here.join("suites")), visible_under(&here));
    if !in_suites.is_empty() {
        let others: Vec<_> = below.into_iter().filter(|root| !in_suites.contains(root)).collect();
        if !others.is_empty() {
            crate::warn(&format!("taking the suites under ./suites; these run only when named: {}", list(&others)));
        }
        return Ok(Some(in_suites));
    }
    if !below.is_empty() {
        return Ok(Some(below));
    }
    if !all.is_empty() {
        refuse!("no suite is around or under this folder; name one of the project's: {}", list(&all));
    }
    if uses_a_matrix || [project, &here].iter().any(|folder| folder.join(cudatest_matrix::DEFAULT_FILE).exists()) {
        let built_in = builtin::names().join(", ");
        refuse!("the project has a matrix file but no {FILE_NAME}; name its tests, or a built-in suite: {built_in}");
    }
    Ok(None)
}

/// The folders that hold a `suite.toml`, leaving out git's own files and build trees that are tagged as caches.
fn suites_in(project: &Path) -> Vec<PathBuf> {
    let may_hold_one = |entry: &DirEntry| {
        let is_derived = || entry.file_name() == ".git" || entry.path().join(CACHE_TAG).exists();
        let is_the_kernels = ["/proc", "/sys", "/dev"].iter().any(|folder| entry.path() == Path::new(folder));
        entry.depth() == 0 || entry.file_type().is_dir() && !is_derived() && !is_the_kernels
    };
    let folders = WalkDir::new(project).follow_links(true).sort_by_file_name().into_iter().filter_entry(may_hold_one);
    folders.flatten().map(DirEntry::into_path).filter(|folder| folder.join(FILE_NAME).is_file()).collect()
}
