//! Finds the suites and tests that a command line means.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::iter::Either;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::directives::Style;
use super::manifest::{FILE_NAME, Manifest};
use super::project::{self, root_above};
use super::survey::{self, is_cuda};
use super::{Kind, Origin, Suite, Test, builtin, loose};
use crate::exit::{Stop, refuse};

pub struct Search<'a> {
    pub paths: &'a [PathBuf],
    pub suite_file: Option<&'a Path>,
    /// Whether the command takes its configurations from a matrix file.
    pub uses_a_matrix: bool,
    /// Where the built-in suites may be unpacked.
    pub scratch: &'a Path,
}

pub fn discover(search: &Search) -> Result<Vec<Suite>> {
    let is_built_in = |path: &&PathBuf| search.suite_file.is_none() && !path.exists() && builtin::holds(path);
    let (built_in, own): (Vec<_>, Vec<_>) = search.paths.iter().partition(is_built_in);
    let paths = own.into_iter().map(|path| absolute(path)).collect::<Result<Vec<_>>>()?;
    let mut suites = match search.suite_file {
        Some(file) => vec![kept_elsewhere(&absolute(file)?, paths.clone())?],
        None if search.paths.is_empty() => match project::default_roots(search.uses_a_matrix)? {
            Some(roots) => around(roots.iter().map(|root| absolute(root)).collect::<Result<_>>()?)?,
            None => from_built_in(search.scratch, &[&PathBuf::new()])?,
        },
        None => around(paths.clone())?,
    };
    if !built_in.is_empty() {
        suites.extend(from_built_in(search.scratch, &built_in)?);
    }
    // A lone path without tests ends the command with an error of its own.
    for path in paths.iter().filter(|_| search.paths.len() > 1) {
        let reaches = |suite: &Suite| match path.strip_prefix(&suite.root) {
            Ok(inner) => suite.tests.iter().any(|test| test.path.starts_with(inner)),
            Err(_) => suite.root.starts_with(path) && !suite.tests.is_empty(),
        };
        if !suites.iter().any(reaches) {
            crate::warn(&format!("{} holds no test, or its suite excludes it", path.display()));
        }
    }
    suites.sort_by(|a, b| a.manifest.name.cmp(&b.manifest.name));
    if let Some([a, b]) = suites.array_windows().find(|[a, b]| a.manifest.name == b.manifest.name) {
        let (name, first, second) = (&a.manifest.name, a.root.display(), b.root.display());
        refuse!("the suites in {first} and {second} are both named `{name}`; rename one, or run them apart");
    }
    Ok(suites)
}

/// Resolves links in the folders only: a test that is a link belongs to the suite that holds the link.
fn absolute(path: &Path) -> Result<PathBuf> {
    let resolved = match (std::path::absolute(path)?.parent(), path.file_name()) {
        (Some(parent), Some(name)) if path.is_file() => parent.canonicalize().map(|parent| parent.join(name)),
        _ => path.canonicalize(),
    };
    Ok(resolved.map_err(|error| Stop::Usage(format!("{}: {error}", path.display())))?)
}

fn from_built_in(scratch: &Path, paths: &[&PathBuf]) -> Result<Vec<Suite>> {
    let folder = builtin::unpack(scratch)?;
    let suites = around(paths.iter().map(|path| absolute(&folder.join(path))).collect::<Result<_>>()?)?;
    Ok(suites.into_iter().map(|suite| Suite { origin: Origin::BuiltIn, ..suite }).collect())
}

fn roots_below(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_visible).flatten();
    entries
        .filter(|entry| entry.file_name() == FILE_NAME)
        .filter_map(|file| Some(file.path().parent()?.into()))
        .collect()
}

fn around(paths: Vec<PathBuf>) -> Result<Vec<Suite>> {
    let mut wanted = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    let mut loose_files = Vec::new();
    for path in paths {
        if let Some(root) = root_above(&path) {
            wanted.entry(root.into()).or_default().push(path);
            continue;
        }
        if is_cuda(&path) && path.is_file() {
            loose_files.push(path);
            continue;
        }
        let roots = roots_below(&path);
        if roots.is_empty() {
            refuse!(
                "{} is in no suite: no {FILE_NAME} is above or below it. `cudatest init DIR` writes one; a .cu file needs none",
                path.display()
            );
        }
        roots.into_iter().for_each(|root| wanted.entry(root.clone()).or_default().push(root));
    }
    let mut suites = Vec::new();
    for (manifest, root, files) in loose::group(loose_files)? {
        suites.push(load(root, manifest, Origin::Loose, &files)?.0);
    }
    // An inner suite sorts after the one that holds it, so it is still waiting when its holder finds it.
    while let Some((root, paths)) = wanted.pop_first() {
        let file = root.join(FILE_NAME);
        let manifest = Manifest::read(&file)?;
        if manifest.root.is_some() {
            suites.push(kept_elsewhere(&file, paths.into_iter().filter(|path| *path != root).collect())?);
            continue;
        }
        manifest.check(&file, &root)?;
        let (suite, inner_roots) = load(root, manifest, Origin::Folder, &paths)?;
        inner_roots.into_iter().for_each(|root| wanted.entry(root.clone()).or_default().push(root));
        suites.push(suite);
    }
    Ok(suites)
}

fn kept_elsewhere(file: &Path, mut paths: Vec<PathBuf>) -> Result<Suite> {
    let manifest = Manifest::read(file)?;
    let folder = file.parent().unwrap_or(file);
    let root = match (&manifest.root, &paths[..]) {
        (Some(root), _) => absolute(&folder.join(root))?,
        (None, [only]) if only.is_dir() && !only.starts_with(folder) => only.clone(),
        (None, _) => folder.into(),
    };
    manifest.check(file, &root)?;
    if let Some(outside) = paths.iter().find(|path| !path.starts_with(&root)) {
        refuse!(
            "{} is outside the suite's root, {}; set `root` in {}",
            outside.display(),
            root.display(),
            file.display()
        );
    }
    if paths.is_empty() {
        paths.push(root.clone());
    }
    Ok(load(root, manifest, Origin::SuiteFile(file.into()), &paths)?.0)
}

fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Reads the tests under `paths`. Also returns the roots of the suites inside this one.
fn load(root: PathBuf, manifest: Manifest, origin: Origin, paths: &[PathBuf]) -> Result<(Suite, Vec<PathBuf>)> {
    let (mut files, mut inner_roots) = (Vec::new(), Vec::new());
    let relative = |path: &Path| path.strip_prefix(&root).unwrap_or(path).to_path_buf();
    let named: HashSet<_> = paths.iter().filter(|path| is_cuda(path)).map(|path| relative(path)).collect();
    let classify = |file: &Path| match Kind::of(&file.to_string_lossy()) {
        _ if manifest.is_source(file) => None,
        Some(kind) => Some((kind, Style::Lit)),
        None if is_a_program(&manifest, file) || named.contains(file) => Some((Kind::of_program(file), Style::Program)),
        None => None,
    };
    for path in paths {
        if path.is_file() && manifest.is_source(&relative(path)) {
            refuse!("{} is not a test: it is one of its suite's `sources`", path.display());
        }
        if path.is_file() && classify(&relative(path)).is_none() {
            let suffixes = Kind::SUFFIXES.map(|(suffix, _)| suffix).join(", ");
            refuse!(
                "{} is not a test: `tests` does not match it, and its name ends in none of .cu, {suffixes}",
                path.display()
            );
        }
        let entries = WalkDir::new(path).follow_links(true).into_iter().filter_entry(|entry| {
            if !is_visible(entry) || !manifest.exclude.is_empty() && manifest.exclude.is_match(relative(entry.path())) {
                return false;
            }
            // A pattern in `tests` would match the programs with which CMake tried the compilers.
            if !manifest.tests.is_empty() && survey::is_a_build_folder(entry) {
                return false;
            }
            let is_inner = matches!(origin, Origin::Folder)
                && entry.depth() > 0
                && entry.file_type().is_dir()
                && entry.path().join(FILE_NAME).is_file();
            inner_roots.extend(is_inner.then(|| entry.path().to_path_buf()));
            !is_inner
        });
        for entry in entries {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(relative(entry.path())),
                Ok(_) => {}
                // The folder that the link leads back to is being read anyway.
                Err(error) if error.loop_ancestor().is_some() => {}
                // A broken link with a test's name is reported as that test's error.
                Err(error) if error.path().is_some_and(Path::is_symlink) => files.extend(error.path().map(relative)),
                Err(error) => refuse!("cannot read the suite: {error}"),
            }
        }
    }
    files.par_sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    files.dedup();
    if !manifest.tests.is_empty() && paths.contains(&root) {
        for pattern in manifest.tests.unmatched(&files) {
            crate::warn(&format!("`tests` of the suite {} has `{pattern}`, which matches no file", manifest.name));
        }
    }
    let read = |file: PathBuf| match classify(&file) {
        Some((kind, style)) => Either::Left(Test::read_all(&root, file, kind, style)),
        None => Either::Right(file),
    };
    let (tests, other_files): (Vec<_>, Vec<_>) = files.into_par_iter().partition_map(read);
    let tests = tests.into_iter().flatten().collect();
    Ok((Suite { root, manifest, origin, tests, other_files, data_files: Default::default() }, inner_roots))
}

fn is_a_program(manifest: &Manifest, file: &Path) -> bool {
    let is_a_probe = || manifest.probes.values().any(|probe| probe == file);
    !manifest.tests.is_empty() && manifest.tests.is_match(file) && !is_a_probe()
}
