//! One test of CTest's JSON listing, with its properties read into types.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::environment;
use super::pattern::Pattern;
use crate::suite::directives::MAX_TIMEOUT_SECONDS;

/// These change neither how a test runs nor its verdict.
const WITHOUT_EFFECT: [&str; 8] = [
    "ATTACHED_FILES",
    "ATTACHED_FILES_ON_FAIL",
    "COST",
    "DEF_SOURCE_LINE",
    "LABELS",
    "MEASUREMENT",
    "PROCESSORS",
    "PROCESSOR_AFFINITY",
];
/// These would change a verdict.
const NOT_HONOURED: [&str; 3] = ["TIMEOUT_AFTER_MATCH", "TIMEOUT_SIGNAL_GRACE_PERIOD", "TIMEOUT_SIGNAL_NAME"];

#[derive(Deserialize)]
pub struct Listed {
    name: String,
    /// Absent when CTest cannot find the program.
    #[serde(default)]
    command: Vec<String>,
    #[serde(default)]
    properties: Vec<Property>,
}

#[derive(Deserialize)]
struct Property {
    name: String,
    value: Value,
}

#[derive(Deserialize)]
struct ResourceGroup {
    requirements: Vec<Requirement>,
}

#[derive(Deserialize)]
struct Requirement {
    #[serde(rename = ".type")]
    kind: String,
}

/// What counts as success for a program that others built. By default that is the exit status 0.
#[derive(Clone, Default)]
pub struct Acceptance {
    pub will_fail: bool,
    pub skip_status: Option<i32>,
    /// If there are any, the output must hold one, and the exit status does not count.
    pub required: Vec<Pattern>,
    pub forbidden: Vec<Pattern>,
    pub skipping: Vec<Pattern>,
}

impl Acceptance {
    pub fn reads_the_output(&self) -> bool {
        [&self.required, &self.forbidden, &self.skipping].iter().any(|patterns| !patterns.is_empty())
    }
}

#[derive(Default)]
pub struct Fixtures {
    pub sets_up: Vec<String>,
    pub requires: Vec<String>,
    pub cleans_up: Vec<String>,
}

#[derive(Default)]
pub struct Entry {
    pub name: String,
    pub command: Vec<String>,
    pub folder: PathBuf,
    settings: Vec<String>,
    modifications: Vec<String>,
    pub timeout: Option<f64>,
    pub acceptance: Acceptance,
    pub is_disabled: bool,
    pub required_files: Vec<PathBuf>,
    pub fixtures: Fixtures,
    pub depends: Vec<String>,
    pub locks: Vec<String>,
    pub runs_alone: bool,
    /// It writes the file of resources that makes the other tests' `RESOURCE_GROUPS` count.
    pub describes_resources: bool,
    /// Its `RESOURCE_GROUPS` ask for more than a share of one GPU, which is what a slot of cudatest's gives.
    pub needs_other_resources: bool,
    /// Why it cannot be run as CTest would.
    pub refusal: Option<String>,
    /// The names of the properties that mean nothing to cudatest, such as a project's own.
    pub unknown: Vec<String>,
}

impl Entry {
    pub fn read(listed: Listed, build_folder: &Path) -> Self {
        let Listed { name, command, properties } = listed;
        let mut entry = Self { name, command, folder: build_folder.into(), ..Self::default() };
        for Property { name, value } in properties {
            if let Err(cause) = entry.set(&name, value) {
                entry.refusal.get_or_insert(format!("its property {name} {cause}"));
            }
        }
        entry
    }

    fn set(&mut self, name: &str, value: Value) -> Result<(), String> {
        match name {
            "WORKING_DIRECTORY" => self.folder.push(typed::<PathBuf>(value)?),
            "ENVIRONMENT" => self.settings = typed(value)?,
            "ENVIRONMENT_MODIFICATION" => self.modifications = typed(value)?,
            "TIMEOUT" => {
                // 0 means no limit.
                let seconds = Some(typed::<f64>(value)?).filter(|seconds| *seconds > 0.0);
                self.timeout = Some(seconds.unwrap_or(f64::MAX).min(MAX_TIMEOUT_SECONDS));
            }
            "WILL_FAIL" => self.acceptance.will_fail = typed(value)?,
            "SKIP_RETURN_CODE" => self.acceptance.skip_status = Some(typed(value)?),
            "PASS_REGULAR_EXPRESSION" => self.acceptance.required = patterns(value)?,
            "FAIL_REGULAR_EXPRESSION" => self.acceptance.forbidden = patterns(value)?,
            "SKIP_REGULAR_EXPRESSION" => self.acceptance.skipping = patterns(value)?,
            "DISABLED" => self.is_disabled = typed(value)?,
            "REQUIRED_FILES" => self.required_files = typed(value)?,
            "FIXTURES_SETUP" => self.fixtures.sets_up = typed(value)?,
            "FIXTURES_REQUIRED" => self.fixtures.requires = typed(value)?,
            "FIXTURES_CLEANUP" => self.fixtures.cleans_up = typed(value)?,
            "DEPENDS" => self.depends = typed(value)?,
            "RESOURCE_LOCK" => self.locks = typed(value)?,
            "GENERATED_RESOURCE_SPEC_FILE" => self.describes_resources = true,
            "RESOURCE_GROUPS" => {
                let groups = typed::<Vec<ResourceGroup>>(value)?;
                let kinds: Vec<_> =
                    groups.iter().flat_map(|group| &group.requirements).map(|each| &each.kind).collect();
                self.needs_other_resources = kinds != ["gpus"];
            }
            "RUN_SERIAL" => self.runs_alone = typed(value)?,
            _ if NOT_HONOURED.contains(&name) => return Err("is not honoured by cudatest".into()),
            _ if WITHOUT_EFFECT.contains(&name) => {}
            _ => self.unknown.push(name.into()),
        }
        Ok(())
    }

    /// This process's environment, changed as the test asks.
    pub fn environment(&self) -> Result<Vec<(OsString, OsString)>, String> {
        environment::changed(std::env::vars_os().collect(), &self.settings, &self.modifications)
            .map_err(|cause| format!("its property ENVIRONMENT_MODIFICATION {cause}"))
    }

    /// Whether it may run as many processes. Otherwise its verdict, or another test's, rests on one whole run.
    pub fn may_be_split(&self) -> bool {
        let is_a_fixture = !self.fixtures.sets_up.is_empty() || !self.fixtures.cleans_up.is_empty();
        let is_a_shard = self.environment().is_ok_and(|all| all.iter().any(|(name, _)| name == "GTEST_TOTAL_SHARDS"));
        !is_a_fixture && !is_a_shard && !self.acceptance.will_fail && self.acceptance.required.is_empty()
    }
}

fn typed<T: DeserializeOwned>(value: Value) -> Result<T, String> {
    serde_json::from_value(value).map_err(|error| format!("cannot be read: {error}"))
}

fn patterns(value: Value) -> Result<Vec<Pattern>, String> {
    let read = |written: &String| Pattern::new(written).map_err(|cause| format!("cannot be read: {cause}"));
    typed::<Vec<String>>(value)?.iter().map(read).collect()
}
