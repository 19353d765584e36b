//! The feature names that some configuration can define, known without a toolchain.

use std::collections::BTreeSet;

use cudatest_toolchain::{Catalog, Std, Version};

use super::features::{FeatureSet, VERIFY_SUPPORT};
use super::{Directives, Suite};

/// Past this many independent names, a test is taken to be runnable.
const MAX_FREE_NAMES: usize = 10;
/// The compiler features that occur together.
const COMPILERS: [&[&str]; 4] = [&["nvcc", "gcc"], &["nvcc", "clang"], &["clang"], &["nvrtc"]];
const DEVICES: [&str; 2] = ["gpu", "emulator"];

pub struct Vocabulary {
    names: BTreeSet<String>,
    /// The suite's features that hold everywhere.
    always: Vec<String>,
}

impl FeatureSet for Vec<&str> {
    fn has(&self, name: &str) -> bool {
        self.contains(&name)
    }

    fn any(&self, matches: &dyn Fn(&str) -> bool) -> bool {
        self.iter().any(|name| matches(name))
    }
}

impl Vocabulary {
    pub fn new(catalog: &Catalog, suite: &Suite) -> Self {
        let manifest = &suite.manifest;
        let mut names = cudatest_toolchain::feature_names(catalog);
        names.extend(DEVICES.into_iter().chain(["true", "false"]).map(String::from));
        names.extend(manifest.exact_verify.then(|| VERIFY_SUPPORT.into()));
        let of_rules = manifest.rules.iter().flat_map(|rule| &rule.features);
        names.extend(manifest.features.iter().chain(manifest.probes.keys()).chain(of_rules).cloned());
        names.extend(suite.tests.iter().flat_map(|test| &test.variant.labels).cloned());
        Self { names, always: manifest.features.clone() }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn defines(&self, name: &str) -> bool {
        let any_version = ["glibc-", "libcudacxx-", "pre-libcudacxx-", "pre-ctk-"]
            .iter()
            .find_map(|prefix| name.strip_prefix(prefix));
        let finer_version = name.rsplit_once('.').filter(|(_, last)| last.parse::<u32>().is_ok());
        self.names.contains(name)
            || any_version.is_some_and(|version| version.parse::<Version>().is_ok())
            || finer_version.is_some_and(|(coarser, _)| self.defines(coarser))
    }

    /// Whether it rightly names an old compiler, or a compiler, system or dialect that cudatest does not serve.
    pub fn is_another_platforms(name: &str) -> bool {
        let release = ["gcc-", "clang-", "nvcc-"]
            .iter()
            .find_map(|compiler| name.strip_prefix(compiler)?.parse::<Version>().ok());
        let others = ["msvc", "nvhpc", "pgi", "icc", "apple-clang", "windows", "darwin", "c++98", "c++03"];
        release.is_some_and(|release| release.major <= 10)
            || others
                .iter()
                .any(|other| name.strip_prefix(other).is_some_and(|rest| rest.is_empty() || rest.starts_with('-')))
    }

    /// Errs toward yes: it knows only that a configuration has one standard, one compiler and one device.
    pub fn can_ever_run(&self, directives: &Directives) -> bool {
        let conditions = || directives.requires.iter().chain(&directives.unsupported);
        let standards = Std::ALL.map(|std| format!("c++{std}"));
        let is_settled = |name: &str| {
            let mut settled = COMPILERS
                .into_iter()
                .flatten()
                .copied()
                .chain(DEVICES)
                .chain(["false"])
                .chain(standards.iter().chain(&self.always).map(String::as_str));
            settled.any(|settled| settled == name)
        };
        let free: BTreeSet<_> = conditions()
            .flat_map(|condition| condition.names())
            .filter(|name| self.defines(name) && !is_settled(name))
            .collect();
        if free.len() > MAX_FREE_NAMES || conditions().any(|condition| condition.to_string().contains("{{")) {
            return true;
        }
        let runs_with = |features: Vec<&str>| {
            directives.requires.iter().all(|needed| needed.holds(&features))
                && !directives.unsupported.iter().any(|excluded| excluded.holds(&features))
        };
        (0..1 << free.len()).any(|chosen: usize| {
            let chosen = free.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1).map(|(_, name)| *name);
            let common: Vec<_> = chosen.chain(self.always.iter().map(String::as_str)).collect();
            let runs_as = |std: &String, compiler| {
                DEVICES.iter().any(|device| runs_with([&common[..], compiler, &[std, device]].concat()))
            };
            standards.iter().any(|std| COMPILERS.iter().any(|compiler| runs_as(std, compiler)))
        })
    }
}
