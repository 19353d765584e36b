//! One suite in one configuration.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cudatest_report::event::Device;
use cudatest_toolchain::{Compiler, Config};

use super::{Expectation, Expectations};
use crate::compile::request::{Product, Request};
use crate::suite::allow::Allowed;
use crate::suite::directives::{Harness, Style};
use crate::suite::features::{Features, VERIFY_SUPPORT};
use crate::suite::manifest::Rule;
use crate::suite::{Kind, Suite, Test};

pub struct Target<'a> {
    pub suite: &'a Suite,
    pub config: &'a Config,
    /// Those of the suite's probes are added once they have been compiled.
    pub features: Features,
    /// The suite's `sources`, once they have been compiled.
    pub objects: Vec<PathBuf>,
}

impl<'a> Target<'a> {
    pub fn new(suite: &'a Suite, config: &'a Config) -> Self {
        let mut target = Self { suite, config, features: Self::base_features(suite, config), objects: Vec::new() };

        target.add_features_of_rules(false);
        target
    }

    /// Those that hold before any probe or rule.
    fn base_features(suite: &Suite, config: &Config) -> Features {
        let mut features = Features::of(config);
        features.extend(&suite.manifest.features);
        if suite.manifest.exact_verify && config.compiler == Compiler::ClangCuda {
            features.extend([&VERIFY_SUPPORT.into()]);
        }
        features
    }

    /// Adds the features whose probes compiled, and those of the rules that they turn on.
    pub fn add_probed(&mut self, features: Vec<&String>) {
        // A rule may have held only because a feature that comes from a probe was still missing.
        self.features = Self::base_features(self.suite, self.config);
        self.features.extend(features);
        self.add_features_of_rules(true);
    }

    /// A rule that names a probe must wait for its answer.
    fn add_features_of_rules(&mut self, probed: bool) {
        let manifest = &self.suite.manifest;
        for rule in &manifest.rules {
            if (probed || !rule.names_any(&manifest.probes)) && self.holds(rule, &[]) {
                self.features.extend(&rule.features);
            }
        }
    }

    fn holds(&self, rule: &Rule, labels: &[String]) -> bool {
        rule.when.as_ref().is_none_or(|when| when.holds(&self.features.on(Device::None, labels)))
    }

    /// The rules that apply to the file or folder at `path`, in the variant with these labels.
    pub(super) fn rules(&self, path: &Path, labels: &[String]) -> impl Iterator<Item = &'a Rule> {
        self.suite.manifest.rules.iter().filter(move |rule| rule.covers(path) && self.holds(rule, labels))
    }

    /// The folders whose options differ from those that the root had before any probe.
    pub fn folders_with_own_rules(&self) -> BTreeSet<&'a Path> {
        let manifest = &self.suite.manifest;
        let in_use = manifest.rules.iter().filter(|rule| self.suite.tests.iter().any(|test| rule.covers(&test.path)));
        in_use.filter_map(|rule| rule.folder().or(rule.names_any(&manifest.probes).then_some(Path::new("")))).collect()
    }

    /// Compiles `source` with what the suite sets for `place`.
    pub fn request(&self, source: &Path, place: &Path, product: Product) -> Request<'a> {
        let options = self.suite_options(place, &[]);
        Request { config: self.config, root: &self.suite.root, source: source.into(), product, options }
    }

    pub fn expectations(&self, test: &Test) -> Expectations {
        let Ok(directives) = &test.directives else { return Expectations::default() };
        let needs_a_host = match test.kind {
            _ if self.config.compiler != Compiler::Nvrtc => None,
            Kind::Shell => Some("NVRTC has no command line for RUN: lines"),
            Kind::Pass | Kind::RunFail | Kind::CompilePass if self.harness(test) == Harness::None => {
                Some(if test.style == Style::Lit {
                    "HARNESS: none needs a host compiler"
                } else {
                    "a program needs a host compiler"
                })
            }
            Kind::Pass | Kind::RunFail | Kind::CompilePass if !self.suite.manifest.sources.is_empty() => {
                Some("NVRTC cannot link the suite's sources")
            }
            _ => None,
        };
        let on = |device| {
            let expectation = Expectation::of(directives, &self.features.on(device, &test.variant.labels));
            Expectation { unsupported: expectation.unsupported.or(needs_a_host.map(String::from)), ..expectation }
        };
        Expectations { gpu: on(Device::Gpu), emulator: on(Device::Emulator), no_device: on(Device::None) }
    }

    pub fn allowed(&self, test: &Test) -> Allowed {
        let of_rules = self.rules(&test.path, &test.variant.labels).flat_map(|rule| &rule.allow);
        let own = test.directives.iter().flat_map(|directives| &directives.allow);
        self.suite.manifest.allow.iter().chain(of_rules).chain(own).copied().collect()
    }

    pub(super) fn harness(&self, test: &Test) -> Harness {
        let own = test.directives.as_ref().ok().and_then(|directives| directives.harness);
        own.unwrap_or(if test.style == Style::Program { Harness::None } else { self.suite.manifest.harness })
    }

    /// Whether the test is a program that may hold cases of the suite's framework.
    pub fn may_have_cases(&self, test: &Test) -> bool {
        self.suite.manifest.framework.is_some() && test.kind == Kind::Pass && self.harness(test) == Harness::None
    }
}
