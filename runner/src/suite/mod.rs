//! From files to tests: discovery, `suite.toml`, and what a test's source declares.

pub mod allow;
mod builtin;
pub mod directives;
mod discover;
pub mod expression;
pub mod features;
pub mod ignored;
mod kind;
pub mod manifest;
pub mod marks;
pub mod name;
mod project;
pub mod regions;
pub mod source;
pub mod vocabulary;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use directives::Directives;
pub use discover::{Search, discover};
pub use kind::Kind;
pub use manifest::Manifest;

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
}

pub struct Test {
    /// The path under the suite's root, as text.
    pub name: String,
    /// The same path as the file system spells it.
    pub path: PathBuf,
    pub kind: Kind,
    /// The error gives the place and the cause.
    pub directives: Result<Box<Directives>, String>,
}

/// The candidate that `word` is probably a misspelling of.
pub fn likely_spelling<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = if word.len() > 7 { 2 } else { 1 };
    let distances = candidates.into_iter().map(|candidate| (strsim::damerau_levenshtein(word, candidate), candidate));
    distances.filter(|(distance, _)| *distance <= allowed).min().map(|(_, candidate)| candidate)
}
