//! The command that runs one test again.

use std::path::{Path, PathBuf};

use cudatest_report::event::{Device, Mode};

use super::{Section, from_here};
use crate::process::quote;
use crate::suite::name;

/// How a command line reaches a section's tests.
pub enum Locator {
    Folder {
        root: PathBuf,
        suite_file: Option<PathBuf>,
    },
    /// The name by which a command line reaches it.
    BuiltIn(PathBuf),
    /// The folder that the names of files with no suite start from.
    Loose(PathBuf),
    Archive {
        file: PathBuf,
        /// What [`Locator::root`] was in the build.
        root: Option<String>,
    },
    /// A CMake build folder.
    Ctest(PathBuf),
}

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// Of a test, a variant or a case.
    pub name: &'a str,
    pub file: Option<&'a Path>,
}

impl Locator {
    /// Tells apart suites of the same name from one run to the next.
    pub fn place(&self) -> &Path {
        match self {
            Locator::Folder { root: place, .. }
            | Locator::Loose(place)
            | Locator::Archive { file: place, .. }
            | Locator::Ctest(place) => place,
            Locator::BuiltIn(_) => Path::new(""),
        }
    }

    /// Tells apart suites of the same name in CI jobs, each of which has a checkout of its own as its current folder.
    pub fn root(&self) -> Option<String> {
        match self {
            Locator::Folder { root, .. } => {
                let relative = pathdiff::diff_paths(root, std::env::current_dir().ok()?)?;
                Some(name::of(&Path::new(".").join(relative)))
            }
            Locator::BuiltIn(_) => Some("cudatest itself".into()),
            Locator::Archive { root, .. } => root.clone(),
            Locator::Loose(_) | Locator::Ctest(_) => None,
        }
    }

    /// The parts of the suite that a command's `paths` reach, under its root. An archive does not know.
    pub fn searched(&self, paths: &[PathBuf]) -> Vec<String> {
        let (root, paths): (_, Vec<_>) = match self {
            Locator::Archive { .. } => return Vec::new(),
            Locator::Ctest(_) => return vec![String::new()],
            Locator::BuiltIn(suite) => (suite, paths.to_vec()),
            Locator::Folder { root, .. } | Locator::Loose(root) => {
                (root, paths.iter().filter_map(|path| path.canonicalize().ok()).collect())
            }
        };
        let parts: Vec<_> = paths.iter().filter_map(|path| path.strip_prefix(root).ok()).map(name::of).collect();
        if parts.is_empty() || paths.iter().any(|path| root.starts_with(path)) { vec![String::new()] } else { parts }
    }
}

pub fn command(
    section: &Section,
    test: Subject,
    device: Option<Device>,
    seed: Option<u64>,
    options: &[String],
) -> String {
    let mut words = vec!["cudatest".to_string(), if section.mode == Mode::Run { "run" } else { "build" }.into()];
    let mut add = |option: &str, value: &dyn AsRef<std::ffi::OsStr>| words.extend([option.into(), quote(value)]);
    let file = test.file.unwrap_or(Path::new(""));
    match &section.locator {
        Locator::Folder { root, suite_file } => {
            add("", &from_here(&root.join(file)));
            suite_file.iter().for_each(|file| add("--suite-file", &from_here(file)));
        }
        Locator::Loose(root) => add("", &from_here(&root.join(file))),
        Locator::BuiltIn(suite) => add("", &suite.join(file)),
        Locator::Archive { file: archive, .. } => add("--archive", &from_here(archive)),
        Locator::Ctest(folder) => {
            add("--ctest", &from_here(folder));
            add("--sm", &section.axes.sm);
        }
    }
    if name::of(file) != test.name {
        add("--filter", &format!("^{}$", regex::escape(test.name).replace(r"\-", "-")));
    }
    if test.file.is_some() {
        let axes = &section.axes;
        add("--compiler", &axes.compiler);
        add("--ctk", &axes.ctk);
        axes.host.iter().for_each(|host| add("--host", host));
        add("--std", &axes.std);
        add("--sm", &axes.sm);
        axes.library.iter().for_each(|library| add("--library", library));
        Some(&axes.profile)
            .filter(|profile| *profile != "release")
            .into_iter()
            .for_each(|profile| add("--profile", profile));
    }
    device.iter().for_each(|device| add("--device", &device.name()));
    seed.iter().for_each(|seed| add("--seed", &seed.to_string()));
    words.retain(|word| !word.is_empty());
    words.into_iter().chain(options.iter().map(quote)).collect::<Vec<_>>().join(" ")
}
