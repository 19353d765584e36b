//! `matrix.toml` as it is written.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;
use std::str::FromStr;

use cudatest_toolchain::{Compiler, SmSet, Std, StdChoice};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use toml::Spanned;

use crate::{Cpu, Kind, RunOptions, Scope};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub format: Option<u32>,
    pub workflow: BTreeMap<String, Vec<Spanned<Row>>>,
    #[serde(default)]
    pub exclude: Vec<Spanned<Row>>,
    #[serde(default)]
    pub github: Github,
    #[serde(default)]
    pub gitlab: Gitlab,
    #[serde(default)]
    pub slurm: Slurm,
}

/// A product of values, or under `exclude` a pattern that a job matches when each listed key does.
#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Row {
    pub job: Values<Kind>,
    pub compiler: Values<Compiler>,
    pub ctk: Values<String>,
    pub host: Values<String>,
    pub std: Values<Dialects>,
    pub sm: Values<SmSet>,
    pub gpu: Values<String>,
    pub cpu: Values<Cpu>,
    pub library: Values<String>,
    pub profile: Values<String>,
    pub os: Values<Linux>,
    pub suite: Values<Text>,
    pub filter: Values<Pattern>,
    pub shards: Option<NonZeroU16>,
    pub repeat: Option<NonZeroU32>,
    pub wrapper: Values<Text>,
    pub exclude: Vec<Spanned<Row>>,
}

impl Row {
    pub fn scopes(&self) -> Vec<Scope> {
        let count = self.shards.map_or(1, |count| count.get().into());
        let mut scopes = Vec::new();
        for suite in self.suite.each_or_none(|suite| &suite.0) {
            for filter in self.filter.each_or_none(|filter| &filter.0) {
                let shards = (1..=count).map(|index| (count > 1).then_some((index, count)));
                scopes.extend(shards.map(|shard| Scope { suite: suite.clone(), filter: filter.clone(), shard }));
            }
        }
        scopes
    }

    pub fn run_options(&self) -> Vec<RunOptions> {
        let repeat = self.repeat.map(NonZeroU32::get).filter(|count| *count > 1);
        self.wrapper
            .each_or_none(|wrapper| &wrapper.0)
            .into_iter()
            .map(|wrapper| RunOptions { repeat, wrapper })
            .collect()
    }
}

/// The labels of the runners that GitHub jobs ask for.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Github {
    pub amd64: String,
    pub arm64: String,
    pub gpu: String,
}

impl Default for Github {
    fn default() -> Self {
        Self { amd64: "ubuntu-24.04".into(), arm64: "ubuntu-24.04-arm".into(), gpu: "linux-{cpu}-gpu-{gpu}".into() }
    }
}

/// The image of GitLab's jobs, and the tags of the runners that they ask for.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gitlab {
    pub image: String,
    pub amd64: Vec<String>,
    pub arm64: Vec<String>,
    pub gpu: Vec<String>,
}

impl Default for Gitlab {
    fn default() -> Self {
        Self {
            image: "python:3.13".into(),
            amd64: Vec::new(),
            arm64: vec!["arm64".into()],
            gpu: vec!["gpu-{gpu}".into()],
        }
    }
}

impl Gitlab {
    pub fn tags(&self, cpu: Cpu) -> &[String] {
        if cpu == Cpu::Amd64 { &self.amd64 } else { &self.arm64 }
    }
}

/// The options that `sbatch` gets for each kind of job.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Slurm {
    pub build: Vec<String>,
    pub test: Vec<String>,
    /// Added for a test job on a real GPU.
    pub gpu: Vec<String>,
    pub amd64: Nodes,
    pub arm64: Nodes,
}

impl Default for Slurm {
    fn default() -> Self {
        let (amd64, arm64) = Default::default();
        Self { build: Vec::new(), test: Vec::new(), gpu: vec!["--gres=gpu:{gpu}:1".into()], amd64, arm64 }
    }
}

/// How to reach the nodes of one CPU architecture.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Nodes {
    pub options: Vec<String>,
    /// The cudatest that they run, if not the one that submits.
    pub program: Option<PathBuf>,
}

pub struct Dialects(pub Vec<StdChoice>);

impl Dialects {
    pub fn is(&self, std: Std) -> bool {
        self.0 == [StdChoice::One(std)]
    }
}

impl FromStr for Dialects {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "minmax" => Ok(Self(vec![StdChoice::Min, StdChoice::Max])),
            _ => text.parse().map(|one| Self(vec![one])).map_err(|error| format!("{error}, or minmax")),
        }
    }
}

/// A path or a command, which cannot be blank.
pub struct Text(pub String);

impl FromStr for Text {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().is_empty() {
            Err("the value is empty; leave the key out instead")
        } else {
            Ok(Self(text.into()))
        }
    }
}

/// A regular expression. It is checked here, so that a mistake shows with its line and before any job starts.
pub struct Pattern(pub String);

impl FromStr for Pattern {
    type Err = regex::Error;

    fn from_str(text: &str) -> Result<Self, regex::Error> {
        regex::Regex::new(text).map(|_| Self(text.into()))
    }
}

/// The one value of `os`. The key exists so that Windows is refused by name.
pub struct Linux;

impl FromStr for Linux {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        cudatest_toolchain::refuse_unsupported(text).map_err(|error| error.to_string())?;
        (text == "linux").then_some(Self).ok_or_else(|| format!("`{text}` is not supported; cudatest runs on linux"))
    }
}

/// One value or a list, each a string or a whole number. Empty when the key is left out.
pub struct Values<T>(pub Vec<T>);

impl<T> Values<T> {
    fn each_or_none(&self, text: fn(&T) -> &String) -> Vec<Option<String>> {
        if self.0.is_empty() { vec![None] } else { self.0.iter().map(|value| Some(text(value).clone())).collect() }
    }
}

impl<T> Default for Values<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Values<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(ValuesVisitor(PhantomData))
    }
}

struct ValuesVisitor<T>(PhantomData<T>);

impl<'de, T: FromStr<Err: fmt::Display>> Visitor<'de> for ValuesVisitor<T> {
    type Value = Values<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string, a whole number, or a list of them")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Values<T>, E> {
        text.parse().map(|value| Values(vec![value])).map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Values<T>, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Values<T>, E> {
        Err(E::custom(format!("put the version in quotes, \"{number:?}\": as numbers, 12.1 and 12.10 are the same")))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Values<T>, A::Error> {
        let mut all = Vec::new();
        while let Some(Values(values)) = list.next_element()? {
            all.extend(values);
        }
        if all.is_empty() {
            return Err(de::Error::custom("an empty list selects nothing; leave the key out for its default"));
        }
        Ok(Values(all))
    }
}
