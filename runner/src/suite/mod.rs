//! From files to tests: discovery, `suite.toml`, and what a test's source declares.

pub mod allow;
mod builtin;
pub mod directives;
mod discover;
pub mod expression;
pub mod features;
pub mod ignored;
mod kind;
mod loose;
pub mod manifest;
pub mod marks;
pub mod name;
mod project;
pub mod regions;
pub mod source;
pub mod survey;
mod test;
mod variants;
pub mod vocabulary;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use directives::Directives;
pub use discover::{Search, discover};
pub use kind::Kind;
pub use manifest::Manifest;
pub use test::Test;

use crate::memo::Memo;

pub struct Suite {
    /// Absolute, with links resolved.
    pub root: PathBuf,
    pub manifest: Manifest,
    pub origin: Origin,
    pub tests: Vec<Test>,
    /// The files seen that are not tests, relative to the root.
    pub other_files: Vec<PathBuf>,
    data_files: Memo<PathBuf, Arc<[PathBuf]>>,
}

impl Suite {
    /// The suite's own library, as `--library` would take it.
    pub fn library(&self) -> Option<String> {
        let library = self.manifest.library.as_ref()?;
        let folder = self.root.join(library).canonicalize().ok();
        Some(folder.map_or(library.clone(), |folder| folder.to_string_lossy().into()))
    }

    /// The `lit.local.cfg` files seen. They are programs, and cudatest runs none.
    pub fn lit_configurations(&self) -> impl Iterator<Item = &PathBuf> {
        self.other_files.iter().filter(|file| file.ends_with("lit.local.cfg") || file.ends_with("lit.local.cfg.py"))
    }

    /// Whether `file` is one of the files seen, looks like a test, and has no other part in the suite.
    pub fn leaves_out(&self, file: &Path) -> bool {
        let has_a_part = self.manifest.is_source(file) || self.manifest.probes.values().any(|probe| probe == file);
        let is_named_so = || {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.rsplit(['.', '_']).nth(1).is_some_and(|kind| ["pass", "fail", "verify", "runfail"].contains(&kind))
        };
        !has_a_part
            && survey::Looks::of(&self.root.join(file)).is_some_and(|looks| looks.is_test_like() || is_named_so())
    }

    pub fn data_files(&self, folder: &Path) -> Arc<[PathBuf]> {
        self.data_files.get(folder, || {
            let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
            files
                .filter(|file| file.extension().is_some_and(|extension| extension == "dat") && file.is_file())
                .collect()
        })
    }
}

/// How a command line names the suite again.
pub enum Origin {
    Folder,
    SuiteFile(PathBuf),
    BuiltIn,
    /// Files that were named on the command line, and have no `suite.toml`.
    Loose,
}

/// The candidate that `word` is probably a misspelling of.
pub fn likely_spelling<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = if word.len() > 7 { 2 } else { 1 };
    let distances = candidates.into_iter().map(|candidate| (strsim::damerau_levenshtein(word, candidate), candidate));
    distances.filter(|(distance, _)| *distance <= allowed).min().map(|(_, candidate)| candidate)
}
