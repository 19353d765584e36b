//! One suite in one configuration.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cudatest_report::event::{ConfigError, Device};
use cudatest_toolchain::{Compiler, Config};
use rayon::prelude::*;

use super::{Case, Expectations, Prepared};
use crate::cache::Packed;
use crate::compile::prefix::Group;
use crate::compile::request::{Artifact, Built, Product, Request};
use crate::compile::{self, Builder, CommandParts};
use crate::execute::{OUTPUT_BYTES, script};
use crate::process::Invocation;
use crate::process::capture::shorten;
use crate::scratch::Scratch;
use crate::suite::directives::{Harness, Launch};
use crate::suite::features::Features;
use crate::suite::manifest::Rule;
use crate::suite::marks::Marks;
use crate::suite::{Directives, Kind, Suite, Test, source};
use crate::verdict::{Expectation, Finding, judge_build};

pub struct Target<'a> {
    pub suite: &'a Suite,
    pub config: &'a Config,
    pub features: Features,
    /// A fault of the toolchain that keeps every test from a verdict.
    pub problem: Option<ConfigError>,
}

impl<'a> Target<'a> {
    /// Settles the features. With `check`, or if a probe needs it, first makes sure that a trivial test compiles.
    pub fn new(suite: &'a Suite, config: &'a Config, builder: &Builder, check: bool) -> Self {
        let mut target = Self { suite, config, features: Features::of(config), problem: None };
        target.features.extend(&suite.manifest.features);
        for rule in &suite.manifest.rules {
            if rule.when.as_ref().is_none_or(|when| when.holds(&target.features.on(Device::None))) {
                target.features.extend(&rule.features);
            }
        }
        if check || !suite.manifest.probes.is_empty() {
            target.problem = target.probe(builder).err();
        }
        target
    }

    /// Adds the features whose probes compile, and checks that a trivial test does under each set of rules.
    fn probe(&mut self, builder: &Builder) -> Result<(), ConfigError> {
        let (manifest, root) = (&self.suite.manifest, Path::new(""));
        let build = |target: &Self, source: &Path, folder: &Path, product| {
            let mut options = target.suite_options(folder);
            options.harnessed |= self.config.compiler == Compiler::Nvrtc;
            builder
                .build(
                    &Request { config: self.config, root: &self.suite.root, source: source.into(), product, options },
                    None,
                )
                .built
        };
        let require = |what: &str, kind, built: &Built| match judge_build(kind, "", "", false, built) {
            Finding::NoVerdict { message, .. } | Finding::Failed { message, .. } => Err(ConfigError {
                config: self.config.id.clone(),
                message: format!("{what}: {message}"),
                output: shorten(&built.output, OUTPUT_BYTES),
            }),
            _ => Ok(()),
        };
        let check = |target: &Self, folder: &Path| {
            let place = if folder == root { String::new() } else { format!(" in {}", folder.display()) };
            let built = build(target, &builder.canary, folder, Product::Program);
            require(&format!("the toolchain cannot build a trivial test{place}"), Kind::Pass, &built)
        };
        let (checked, probed): (_, Vec<_>) = rayon::join(
            || check(self, root),
            || {
                manifest
                    .probes
                    .par_iter()
                    .map(|(feature, file)| (feature, build(self, file, root, Product::Diagnostics)))
                    .collect()
            },
        );
        checked?;
        for (feature, built) in probed
            .iter()
            .filter(|(_, built)| !built.ending.is_rejection(&built.output) || built.foreign_header.is_some())
        {
            require(&format!("the probe for `{feature}` has no answer"), Kind::CompilePass, built)?;
            self.features.extend([*feature]);
        }
        // The first check saw no rule for a folder, and none that a probe has just turned on.
        let in_use = manifest.rules.iter().filter(|rule| self.suite.tests.iter().any(|test| rule.covers(&test.path)));
        let turns_on =
            |rule: &Rule| rule.when.iter().flat_map(|when| when.names()).any(|name| manifest.probes.contains_key(name));
        let folders: BTreeSet<_> = in_use.filter_map(|rule| rule.folder().or(turns_on(rule).then_some(root))).collect();
        folders.into_par_iter().try_for_each(|folder| check(self, folder))
    }

    pub fn expectations(&self, test: &Test) -> Expectations {
        let Ok(directives) = &test.directives else { return Expectations::default() };
        let needs_a_host = match test.kind {
            _ if self.config.compiler != Compiler::Nvrtc => None,
            Kind::Shell => Some("NVRTC has no command line for RUN: lines"),
            Kind::Pass | Kind::RunFail | Kind::CompilePass if self.harness(directives) == Harness::None => {
                Some("HARNESS: none needs a host compiler")
            }
            _ => None,
        };
        let on = |device| {
            let expectation = Expectation::of(directives, &self.features.on(device));
            Expectation { unsupported: expectation.unsupported.or(needs_a_host.map(String::from)), ..expectation }
        };
        Expectations { gpu: on(Device::Gpu), emulator: on(Device::Emulator), no_device: on(Device::None) }
    }

    /// The case before any compile. Its finding is `Runnable` if nothing is wrong so far.
    pub fn case(&self, test: &Test) -> Case {
        let directives = test.directives.as_ref().ok();
        Case {
            test: test.name.clone(),
            kind: test.kind,
            finding: test.directives.as_ref().map_or_else(Finding::no_verdict, |_| Finding::Runnable),
            expectations: self.expectations(test),
            launch: directives.map(|directives| directives.launch).unwrap_or_default(),
            timeout: directives.and_then(|directives| directives.timeout),
            suite_timeout: self.suite.manifest.timeout,
            retries: directives.and_then(|directives| directives.retries),
            output: String::new(),
        }
    }

    fn request(&self, builder: &Builder, test: &'a Test) -> Result<(Request<'a>, &'a Directives, String), String> {
        let directives = test.directives.as_ref().map_err(String::clone)?;
        let text = source::read(&self.suite.root.join(&test.path))?;
        let product = match test.kind {
            Kind::Fail | Kind::Verify => Product::Diagnostics,
            Kind::Ptx => Product::Ptx,
            _ => Product::Program,
        };
        let options = self.test_options(builder, test, directives, &text);
        Ok((
            Request { config: self.config, root: &self.suite.root, source: test.path.clone(), product, options },
            directives,
            text,
        ))
    }

    /// The plain command for a test. The files that it names stay in `scratch`.
    pub fn command(&self, builder: &Builder, scratch: &Scratch, test: &'a Test) -> anyhow::Result<CommandParts> {
        let (request, ..) = self.request(builder, test).map_err(anyhow::Error::msg)?;
        Ok(builder.command_parts(&request, &scratch.folder(&test.name)?)?)
    }

    /// The test's request, unless the cache or a script serves it.
    pub fn to_compile(&self, builder: &Builder, test: &'a Test) -> Option<Request<'a>> {
        let (request, ..) = (test.kind != Kind::Shell).then(|| self.request(builder, test))?.ok()?;
        builder.must_compile(&request).then_some(request)
    }

    /// Compiles a test that applies.
    pub fn prepare(
        &self,
        builder: &Builder,
        scratch: &Scratch,
        test: &'a Test,
        case: Case,
        group: Option<&Group>,
    ) -> Prepared {
        let mut prepared = Prepared::from(case);
        if let Err(cause) = self.try_prepare(builder, scratch, test, group, &mut prepared) {
            prepared.case.finding = Finding::no_verdict(cause);
        }
        prepared
    }

    fn try_prepare(
        &self,
        builder: &Builder,
        scratch: &Scratch,
        test: &'a Test,
        group: Option<&Group>,
        prepared: &mut Prepared,
    ) -> Result<(), String> {
        let (request, directives, text) = self.request(builder, test)?;
        if request.options.harnessed && source::has_unusual_main(&text) {
            return Err(
                "the harness needs `int main(int, char**)` or `int main()`, with no `auto` or `noexcept`".into()
            );
        }
        if test.kind == Kind::Shell {
            let folder = scratch.folder(&test.name).map_err(|error| error.to_string())?;
            let parts = builder.command_parts(&request, &folder).map_err(|ending| ending.to_string())?;
            let script =
                script::script(&directives.run_lines, &parts, &self.suite.root.join(&test.path), &folder.path)?;
            let mut env = compile::environment(self.config, &folder.path);
            // The device's own list must stand.
            env.retain(|(name, _)| name != "LD_LIBRARY_PATH");
            prepared.script = Some((Invocation::new("bash", &self.suite.root, env).args(["-c", &script]), folder));
            prepared.rebuilt = Some("a script is never cached".into());
            return Ok(());
        }
        if self.config.compiler == Compiler::Nvrtc && request.product == Product::Program {
            prepared.case.launch = launch_from_source(&text, directives.launch)?;
        }
        let build = builder.build(&request, group);
        builder.count(&build);
        let clang_verified = self.clang_verifies(test.kind, &Marks::parse(&text));
        prepared.case.finding = judge_build(test.kind, &test.name, &text, clang_verified, &build.built);
        prepared.case.output = build.kept + &shorten(&build.built.output, OUTPUT_BYTES / 2);
        prepared.rebuilt = build.rebuilt;
        if prepared.case.finding == Finding::Runnable {
            prepared.artifacts = build.built.artifacts;
            prepared.data =
                self.data_beside(test).map_err(|error| format!("cannot read a .dat file beside the test: {error}"))?;
        }
        Ok(())
    }

    /// As under lit, a test finds its folder's `.dat` files in its working folder.
    fn data_beside(&self, test: &Test) -> std::io::Result<Vec<Artifact>> {
        let folder = self.suite.root.join(test.path.parent().unwrap_or(Path::new("")));
        let read = |file: &PathBuf| {
            Ok(Artifact {
                name: file.file_name().unwrap_or_default().to_string_lossy().into(),
                content: Packed::of_file(file)?,
            })
        };
        self.suite.data_files(&folder).iter().map(read).collect()
    }
}

fn launch_from_source(text: &str, declared: Launch) -> Result<Launch, String> {
    let code = source::without_comments(text);
    let [threads, cluster, shared_bytes] = source::LAUNCH_VARIABLES.map(|name| source::assigned_literal(&code, name));
    let threads = declared.threads.map_or(threads, |threads| Ok(Some(threads)))?;
    Ok(Launch { blocks: declared.blocks, threads, cluster: cluster?, shared_bytes: shared_bytes? })
}
