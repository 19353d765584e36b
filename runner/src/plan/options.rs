//! Gathers a test's compiler options from its suite and its directives.

use std::path::Path;

use cudatest_report::event::Device;
use cudatest_toolchain::{Compiler, Family};

use super::{Order, Target, macros};
use crate::compile::request::Options;
use crate::suite::directives::Harness;
use crate::suite::{Kind, Test};

/// The warnings of NVIDIA's front end for a discarded `nodiscard` result.
const DISCARD_WARNINGS: [u32; 2] = [2809, 2810];
/// gcc needs this flag for literals that clang, which refuses the flag, always accepts.
const CLANGS_DEFAULT: &str = "-fext-numeric-literals";

impl Target<'_> {
    /// What the suite sets for the file at `path`, in the variant with these labels.
    pub(super) fn suite_options(&self, path: &Path, labels: &[String]) -> Options {
        let manifest = &self.suite.manifest;
        let mut options = Options {
            harnessed: manifest.harness == Harness::Default,
            includes: manifest.include.clone(),
            force_includes: manifest.force_include.clone(),
            defines: manifest.define.clone(),
            ..Options::default()
        };
        for rule in self.rules(path, labels) {
            add_flags(&mut options, &rule.flags);
            self.add_host_flags(&mut options, &rule.host_flags);
            options.link_flags.extend_from_slice(&rule.link_flags);
            macros::add_definitions(&mut options, &rule.define);
            options.force_includes.extend_from_slice(&rule.force_include);
        }
        if let Some(framework) = &self.config.framework {
            options.includes.extend(framework.prefix.iter().map(|prefix| prefix.join("include")));
            options.link_flags.extend(framework.prefix.iter().map(|prefix| format!("-L{}/lib", prefix.display())));
            // A program that does not use the framework must not look as if it did.
            options.link_flags.push("-Wl,--as-needed".into());
            options.link_flags.extend(framework.libraries.iter().map(|library| format!("-l{library}")));
        }
        options
    }

    /// NVRTC has no host compiler. It takes the definitions, which device code sees under the other compilers too.
    fn add_host_flags(&self, options: &mut Options, flags: &[String]) {
        macros::add_flags(options, flags, |options, option| {
            if self.config.compiler == Compiler::Nvrtc {
                let mut sorted = Options::default();
                sorted.add_flags(option);
                options.defines.extend(sorted.defines);
            } else {
                options.host_flags.extend_from_slice(option);
            }
        });
    }

    pub(super) fn add_test_options(&self, order: &mut Order, test: &Test) {
        let (config, directives, options) = (self.config, order.directives, &mut order.request.options);
        macros::add_definitions(options, &directives.definitions);
        macros::add_definitions(options, &test.variant.definitions);
        let features = self.features.on(Device::None, &test.variant.labels);
        for (_, flags) in
            directives.flags.iter().filter(|(when, _)| when.as_ref().is_none_or(|when| when.holds(&features)))
        {
            add_flags(options, flags);
        }
        if config.compiler == Compiler::Nvcc {
            add_flags(options, &directives.cuda_options);
        }

        // A warning made an error could be the wrong reason for a rejection to pass.
        if directives.force_all_warnings || self.suite.manifest.warnings_as_errors && !order.kind.checks_diagnostics() {
            self.add_host_flags(options, &["-Werror".into()]);
            options.flags.extend((config.compiler == Compiler::Nvcc).then(|| "-Werror=all-warnings".into()));
        }
        self.add_host_flags(options, &directives.host_options);
        order.optional_host_flags = optional(&directives.host_options);
        options.host_flags.extend(config.host.as_ref().zip(directives.constexpr_steps).and_then(|(host, steps)| {
            match host.family {
                Family::Clang => Some(format!("-fconstexpr-steps={steps}")),
                Family::Gcc => (host.version.major >= 9).then(|| format!("-fconstexpr-ops-limit={steps}")),
            }
        }));

        if order.clang_verifies {
            let verify =
                "-fsyntax-only --cuda-host-only -ferror-limit=0 -Xclang -verify -Xclang -verify-ignore-unexpected=note";
            options.flags.extend(verify.split(' ').map(String::from));
            return;
        }
        // Every mark must be met, and clang would stop at its twentieth error.
        if order.kind == Kind::Verify && config.compiler == Compiler::ClangCuda {
            options.flags.push("-ferror-limit=0".into());
        }
        if order.marks.expect_rejection(order.kind)
            && ["nodiscard", "NODISCARD", "ignoring return value"].iter().any(|word| order.text.contains(word))
        {
            self.add_host_flags(options, &["-Werror=unused-result".into()]);
            if config.compiler != Compiler::ClangCuda {
                options.flags.extend(DISCARD_WARNINGS.map(|number| format!("--diag-error={number}")));
            }
        }
    }
}

fn add_flags(options: &mut Options, flags: &[String]) {
    macros::add_flags(options, flags, |options, option| options.add_flags(option));
}

/// The flags whose absence cannot change what the code means: those that only choose warnings.
fn optional(flags: &[String]) -> Vec<&str> {
    let is_optional = |flag: &str| {
        let forwards = ["-Wl,", "-Wp,", "-Wa,"].iter().any(|prefix| flag.starts_with(prefix));
        flag.starts_with("-W") && !forwards || flag == CLANGS_DEFAULT
    };
    let before = std::iter::once("").chain(flags.iter().map(String::as_str));
    let own = flags.iter().zip(before).filter(|(_, before)| !before.starts_with("-X"));
    own.map(|(flag, _)| flag.as_str()).filter(|flag| is_optional(flag)).collect()
}
