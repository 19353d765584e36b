//! The tests of a CMake build, as `ctest --show-only=json-v1` lists them.

mod environment;
mod pattern;
mod properties;
mod ties;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
pub use pattern::Pattern;
pub use properties::{Acceptance, Entry};
use serde::Deserialize;
pub use ties::Ties;

use crate::exit::{Stop, refuse};
use crate::process::{End, Invocation};
use crate::suite::name::Unique;

pub struct Project {
    /// The build folder. It is absolute, with links resolved.
    pub folder: PathBuf,
    pub name: String,
    pub entries: Vec<Entry>,
    /// One for each entry.
    pub ties: Vec<Ties>,
}

#[derive(Deserialize)]
struct Listing {
    tests: Vec<properties::Listed>,
}

impl Project {
    /// `run` carries out the listing, in which CTest may start the project's programs to ask for their cases.
    pub fn read(
        folder: &Path,
        build_config: Option<&str>,
        run: impl FnOnce(&Invocation) -> Result<(End, String)>,
    ) -> Result<Self> {
        let shown = folder.display();
        let folder = folder.canonicalize().map_err(|error| Stop::Usage(format!("{shown}: {error}")))?;
        if !folder.join("CTestTestfile.cmake").is_file() {
            refuse!("{shown} has no CTestTestfile.cmake; name a CMake build folder in which testing is enabled");
        }
        let settings = CmakeCache::around(&folder);
        if let (Some(choices), None) = (settings.multiple_configurations(), build_config) {
            refuse!("{shown} can hold several configurations ({choices}); name one with --build-config");
        }
        // The one that wrote the build knows all of its properties.
        let own = settings.get("CMAKE_CTEST_COMMAND").map(PathBuf::from).filter(|program| program.is_file());
        let ctest =
            own.or_else(|| which::which("ctest").ok()).context("there is no `ctest`; install CMake 3.14 or later")?;
        let command = Invocation::new(ctest, &folder, std::env::vars_os().collect()).arg("--show-only=json-v1");
        let (end, output) = run(&command.args(build_config.into_iter().flat_map(|config| ["-C", config])))?;
        // Its warnings can stand before the JSON and after it.
        let start = output.find("\n{\n").filter(|_| !output.starts_with("{\n")).unwrap_or(0);
        let listing = serde_json::Deserializer::from_str(&output[start..]).into_iter::<Listing>().next();
        let (End::Exited(0), Some(Ok(listing))) = (end, listing) else {
            bail!("ctest could not list the tests in {shown}; it {end}:\n{output:.2000}")
        };
        if listing.tests.is_empty() {
            bail!(Stop::NothingSelected(format!("CTest lists no test in {shown}")));
        }
        let mut entries: Vec<_> = listing.tests.into_iter().map(|listed| Entry::read(listed, &folder)).collect();
        // With no file of resources, CTest ignores that property too.
        if entries.iter().any(|entry| entry.describes_resources) {
            for entry in entries.iter_mut().filter(|entry| entry.needs_other_resources) {
                entry.refusal.get_or_insert("its property RESOURCE_GROUPS is honoured only for one of `gpus`".into());
            }
        }
        let ties = ties::of(&entries).map_err(Stop::Usage)?;
        // Tests of different folders may share a name, and each needs a result of its own.
        let mut names = Unique::default();
        entries.iter_mut().for_each(|entry| entry.name = names.take(&entry.name));
        Ok(Self { name: settings.get("CMAKE_PROJECT_NAME").unwrap_or("ctest").into(), folder, entries, ties })
    }
}

/// The text of `CMakeCache.txt`, or nothing where there is none.
struct CmakeCache(String);

impl CmakeCache {
    fn around(folder: &Path) -> Self {
        let bytes = folder.ancestors().find_map(|folder| std::fs::read(folder.join("CMakeCache.txt")).ok());
        Self(String::from_utf8_lossy(&bytes.unwrap_or_default()).into())
    }

    fn get(&self, name: &str) -> Option<&str> {
        let typed_value = self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
        typed_value.split_once('=').map(|(_, value)| value).filter(|value| !value.is_empty())
    }

    fn multiple_configurations(&self) -> Option<&str> {
        self.get("CMAKE_GENERATOR").filter(|generator| generator.contains("Multi-Config"))?;
        self.get("CMAKE_CONFIGURATION_TYPES")
    }
}
