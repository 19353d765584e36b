//! `.cu` files that are named on the command line and belong to no suite.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cudatest_toolchain::Framework;

use super::{Manifest, source, survey};

/// The settings for some of the files, the folder that their names start from, and the files.
pub type Group = (Manifest, PathBuf, Vec<PathBuf>);

/// One suite for the plain programs, and one for each framework that a file includes.
pub fn group(files: Vec<PathBuf>) -> Result<Vec<Group>> {
    let here = std::env::current_dir()?.canonicalize()?;
    let holds_all = |folder: &&Path| files.iter().all(|file| file.starts_with(folder));
    let nearest = files.first().and_then(|first| first.ancestors().skip(1).find(holds_all));
    let root = Some(here.as_path()).filter(holds_all).or(nearest).unwrap_or(&here).to_path_buf();
    let mut by_framework = BTreeMap::<Option<Framework>, Vec<PathBuf>>::new();
    for file in files {
        let framework = source::read(&file).ok().and_then(|text| survey::framework_of(&text));
        by_framework.entry(framework).or_default().push(file);
    }
    let describe = |(framework, files): (Option<Framework>, _)| {
        let name = framework.map_or("programs", Framework::name).into();
        (Manifest { name, framework, ..Manifest::default() }, root.clone(), files)
    };
    Ok(by_framework.into_iter().map(describe).collect())
}
