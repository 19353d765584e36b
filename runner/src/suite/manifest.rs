//! `suite.toml`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use cudatest_toolchain::Framework;
use globset::{Glob, GlobSet, GlobSetBuilder};
use serde::{Deserialize, Deserializer, de::Error};

use super::allow::Allowed;
use super::directives::{self, Harness};
use super::expression::Expression;
use crate::exit::{Stop, refuse};

pub const FILE_NAME: &str = "suite.toml";

/// Paths are relative to the suite's root.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub name: String,
    /// Where the tests are, relative to this file, when it is kept elsewhere.
    pub root: Option<PathBuf>,
    pub library: Option<String>,
    /// Further files that are tests. Each is an ordinary program.
    #[serde(default)]
    pub tests: Globs,
    /// It supplies `main` to the tests that have no harness, and each of their cases is a result.
    pub framework: Option<Framework>,
    /// Compiled once for each configuration, and linked into every test.
    #[serde(default, deserialize_with = "paths")]
    pub sources: Vec<PathBuf>,
    #[serde(default)]
    pub include: Vec<PathBuf>,
    #[serde(default)]
    pub define: Vec<String>,
    #[serde(default)]
    pub force_include: Vec<PathBuf>,
    #[serde(default)]
    pub features: Vec<String>,
    #[serde(default)]
    pub exclude: Globs,
    #[serde(default, deserialize_with = "timeout")]
    pub timeout: Option<f64>,
    #[serde(default)]
    pub harness: Harness,
    #[serde(default)]
    pub warnings_as_errors: bool,
    /// Under clang-cuda, check marks with clang's own `-verify`.
    #[serde(default)]
    pub exact_verify: bool,
    /// Features that hold where a file compiles.
    #[serde(default)]
    pub probes: BTreeMap<String, PathBuf>,
    #[serde(default)]
    pub allow: Allowed,
    /// One line on what the library gets wrong, for each id that a `KNOWN-DEFECT` line names.
    #[serde(default)]
    pub defects: BTreeMap<String, String>,
    #[serde(default, rename = "rule")]
    pub rules: Vec<Rule>,
}

/// Settings for some configurations, or for one folder.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    #[serde(default, deserialize_with = "condition")]
    pub when: Option<Expression>,
    pub folder: Option<PathBuf>,
    #[serde(default)]
    pub flags: Vec<String>,
    #[serde(default)]
    pub host_flags: Vec<String>,
    #[serde(default)]
    pub link_flags: Vec<String>,
    #[serde(default)]
    pub define: Vec<String>,
    #[serde(default)]
    pub force_include: Vec<PathBuf>,
    #[serde(default)]
    pub features: Vec<String>,
    #[serde(default)]
    pub allow: Allowed,
}

impl Manifest {
    pub fn read(file: &Path) -> Result<Self> {
        Ok(cudatest_toolchain::read_toml(file).map_err(Stop::Usage)?)
    }

    /// `file` is relative to the suite's root.
    pub fn is_source(&self, file: &Path) -> bool {
        self.sources.iter().any(|source| source == file)
    }

    /// Refuses what would otherwise be ignored without a word.
    pub fn check(&self, file: &Path, root: &Path) -> Result<()> {
        let file = file.display();
        if self.name.trim().is_empty() {
            refuse!("{file}: `name` is empty");
        }
        let folders = self.include.iter().map(|folder| ("include", folder));
        let folders = folders.chain(self.rules.iter().filter_map(|rule| Some(("folder", rule.folder.as_ref()?))));
        let probes = self.probes.values().map(|probe| ("probes", probe));
        for (key, path) in folders.chain(probes).chain(self.sources.iter().map(|source| ("sources", source))) {
            if !root.join(path).exists() {
                refuse!("{file}: `{key}` names {}, which does not exist under {}", path.display(), root.display());
            }
        }
        if let Some(folder) = self.sources.iter().find(|source| root.join(source).is_dir()) {
            refuse!("{file}: `sources` lists files, and {} is a folder", folder.display());
        }
        let mut lists = self.rules.iter().flat_map(|rule| [&rule.flags, &rule.host_flags, &rule.link_flags]);
        if let Err(cause) = lists.try_for_each(|flags| directives::check_flags(flags)) {
            refuse!("{file}: {cause}");
        }
        if let Some((id, _)) = self.defects.iter().find(|(_, text)| text.trim().lines().count() != 1) {
            refuse!("{file}: the description of the defect `{id}` must be one line");
        }
        let is_roundabout = |folder: &&Path| folder.is_absolute() || folder.iter().any(|part| part == "..");
        if let Some(folder) = self.rules.iter().filter_map(Rule::folder).find(is_roundabout) {
            refuse!("{file}: `folder` must lead straight down from the suite's root, unlike {}", folder.display());
        }
        for (index, rule) in self.rules.iter().enumerate().filter(|(_, rule)| !rule.features.is_empty()) {
            let mut later_features = self.rules[index + 1..].iter().flat_map(|later| &later.features);
            let names: Vec<_> = rule.when.iter().flat_map(|when| when.names()).collect();
            if let Some(feature) = later_features.find(|feature| names.contains(&feature.as_str())) {
                refuse!("{file}: a rule with features asks for `{feature}`; move it below the rule that gives that");
            }
        }
        if self.rules.iter().any(|rule| rule.folder.is_some() && !rule.features.is_empty()) {
            refuse!("{file}: features hold for the whole suite; move them to a rule without `folder`");
        }
        Ok(())
    }
}

impl Rule {
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(|folder| folder.strip_prefix(".").unwrap_or(folder))
    }

    /// Whether its condition depends on one of the probes.
    pub fn names_any(&self, probes: &BTreeMap<String, PathBuf>) -> bool {
        self.when.iter().flat_map(|when| when.names()).any(|name| probes.contains_key(name))
    }

    pub fn covers(&self, test: &Path) -> bool {
        self.folder().is_none_or(|folder| test.starts_with(folder))
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Globs {
    set: GlobSet,
    written: Vec<String>,
}

impl TryFrom<Vec<String>> for Globs {
    type Error = globset::Error;

    fn try_from(written: Vec<String>) -> Result<Self, Self::Error> {
        let mut set = GlobSetBuilder::new();
        for pattern in &written {
            set.add(Glob::new(pattern.trim_start_matches("./").trim_end_matches('/'))?);
        }
        Ok(Self { set: set.build()?, written })
    }
}

impl Globs {
    pub fn is_empty(&self) -> bool {
        self.written.is_empty()
    }

    pub fn is_match(&self, path: impl AsRef<Path>) -> bool {
        self.set.is_match(path)
    }

    /// The patterns that match none of the files.
    pub fn unmatched(&self, files: &[PathBuf]) -> impl Iterator<Item = &String> {
        let matched: HashSet<_> = files.iter().flat_map(|file| self.set.matches(file)).collect();
        self.written.iter().enumerate().filter(move |(index, _)| !matched.contains(index)).map(|(_, pattern)| pattern)
    }
}

/// Each path once, and as the suite's own files are spelled.
fn paths<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<PathBuf>, D::Error> {
    let mut paths = Vec::new();
    for path in Vec::<PathBuf>::deserialize(input)? {
        let path = path.strip_prefix(".").unwrap_or(&path).to_path_buf();
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn timeout<'de, D: Deserializer<'de>>(input: D) -> Result<Option<f64>, D::Error> {
    directives::seconds(&f64::deserialize(input)?.to_string()).map(Some).map_err(Error::custom)
}

fn condition<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Expression>, D::Error> {
    directives::build_condition(Expression::deserialize(input)?).map(Some).map_err(Error::custom)
}
