//! Gathers a test's compiler options from its suite and its directives.

use std::path::Path;

use cudatest_report::event::Device;
use cudatest_toolchain::{Compiler, Family};

use super::Target;
use crate::compile::Builder;
use crate::compile::request::Options;
use crate::suite::directives::Harness;
use crate::suite::marks::Marks;
use crate::suite::{Directives, Kind, Test};
use crate::verdict::expects_rejection;

/// The warnings of NVIDIA's front end for a discarded `nodiscard` result.
const DISCARD_WARNINGS: [u32; 2] = [2809, 2810];

impl Target<'_> {
    /// What the suite sets for the file at `path`.
    pub(super) fn suite_options(&self, path: &Path) -> Options {
        let manifest = &self.suite.manifest;
        let mut options = Options {
            harnessed: manifest.harness == Harness::Default,
            includes: manifest.include.clone(),
            force_includes: manifest.force_include.clone(),
            defines: manifest.define.clone(),
            ..Options::default()
        };
        let features = self.features.on(Device::None);
        for rule in manifest
            .rules
            .iter()
            .filter(|rule| rule.covers(path) && rule.when.as_ref().is_none_or(|when| when.holds(&features)))
        {
            options.add_flags(&rule.flags);
            options.host_flags.extend_from_slice(&rule.host_flags);
            options.link_flags.extend_from_slice(&rule.link_flags);
            options.defines.extend_from_slice(&rule.define);
            options.force_includes.extend_from_slice(&rule.force_include);
        }
        options
    }

    /// Whether clang's `-verify` decides the test.
    pub(super) fn clang_verifies(&self, kind: Kind, marks: &Marks) -> bool {
        let is_marked = marks.no_diagnostics || !marks.marks.is_empty();
        self.suite.manifest.exact_verify
            && self.config.compiler == Compiler::ClangCuda
            && kind.checks_diagnostics()
            && is_marked
    }

    pub(super) fn test_options(&self, builder: &Builder, test: &Test, directives: &Directives, text: &str) -> Options {
        let (config, mut options) = (self.config, self.suite_options(&test.path));
        options.harnessed = self.harness(directives) == Harness::Default && test.kind != Kind::Ptx;
        options.defines.extend_from_slice(&directives.definitions);
        let features = self.features.on(Device::None);
        for (_, flags) in
            directives.flags.iter().filter(|(when, _)| when.as_ref().is_none_or(|when| when.holds(&features)))
        {
            options.add_flags(flags);
        }
        if config.compiler == Compiler::Nvcc {
            options.add_flags(&directives.cuda_options);
        }

        // A warning made an error could be the wrong reason for a rejection to pass.
        if directives.force_all_warnings || self.suite.manifest.warnings_as_errors && !test.kind.checks_diagnostics() {
            options.host_flags.push("-Werror".into());
            options.flags.extend((config.compiler == Compiler::Nvcc).then(|| "-Werror=all-warnings".into()));
        }
        options
            .host_flags
            .extend(directives.host_options.iter().filter(|flag| builder.host_supports(config, flag)).cloned());
        options.host_flags.extend(config.host.as_ref().zip(directives.constexpr_steps).and_then(|(host, steps)| {
            match host.family {
                Family::Clang => Some(format!("-fconstexpr-steps={steps}")),
                Family::Gcc => (host.version.major >= 9).then(|| format!("-fconstexpr-ops-limit={steps}")),
            }
        }));

        let marks = if test.kind.checks_diagnostics() { Marks::parse(text) } else { Marks::default() };
        if self.clang_verifies(test.kind, &marks) {
            let verify =
                "-fsyntax-only --cuda-host-only -ferror-limit=0 -Xclang -verify -Xclang -verify-ignore-unexpected=note";
            options.flags.extend(verify.split(' ').map(String::from));
        } else if expects_rejection(test.kind, &marks)
            && ["nodiscard", "NODISCARD", "ignoring return value"].iter().any(|word| text.contains(word))
        {
            options.host_flags.push("-Werror=unused-result".into());
            if config.compiler != Compiler::ClangCuda {
                options.flags.extend(DISCARD_WARNINGS.map(|number| format!("--diag-error={number}")));
            }
        }
        if config.compiler == Compiler::Nvrtc {
            options.host_flags.clear();
        }
        options
    }

    pub(super) fn harness(&self, directives: &Directives) -> Harness {
        directives.harness.unwrap_or(self.suite.manifest.harness)
    }
}
