//! Carries out the plan for one test's compile, and has it judged.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use cudatest_toolchain::Compiler;

use super::case::{Case, Prepared};
use super::shared_sources;
use crate::cache::Packed;
use crate::compile::prefix::Group;
use crate::compile::request::{Artifact, Request};
use crate::compile::{self, Builder, CommandParts};
use crate::evidence::{BuildEvidence, remove_colours, without_harness};
use crate::execute::{OUTPUT_BYTES, script};
use crate::plan::{Order, Target};
use crate::process::Invocation;
use crate::process::capture::shorten;
use crate::scratch::{Folder, Scratch};
use crate::suite::{Kind, Test};
use crate::verdict::{Finding, judge_build};

#[derive(Clone, Copy)]
pub struct Preparer<'a> {
    pub target: &'a Target<'a>,
    pub test: &'a Test,
    pub builder: &'a Builder<'a>,
    pub scratch: &'a Scratch,
}

impl<'a> Preparer<'a> {
    /// The order without the optional flags that the host compiler lacks, and a line of output for each of those.
    fn order(&self) -> Result<(Order<'a>, String), String> {
        let mut order = self.target.order(self.test)?;
        let (config, host_options) = (self.target.config, &order.directives.host_options);
        let mut notices = String::new();
        if let Some(host) = &config.host {
            for flag in order.optional_host_flags.iter().filter(|flag| !self.builder.host_supports(config, flag)) {
                order.request.options.host_flags.retain(|other| other != flag);
                notices += &format!("cudatest: left out {flag}, which {} lacks\n", host.spec);
            }
        } else if !host_options.is_empty() {
            let flags = host_options.join(" ");
            notices = format!("cudatest: NVRTC has no host compiler, and takes only the definitions in {flags}\n");
        }
        Ok((order, notices))
    }

    /// The plain command. The files that it names stay in the scratch folder.
    pub fn command(&self) -> anyhow::Result<CommandParts> {
        let (order, _) = self.order().map_err(anyhow::Error::msg)?;
        Ok(self.builder.command_parts(&order.request, &self.scratch.folder(&self.test.name)?)?)
    }

    /// The test's request and about how many seconds it will take, unless the cache or a script serves it.
    pub fn to_compile(self) -> Option<(Request<'a>, f64)> {
        let (order, _) = (self.test.kind != Kind::Shell).then(|| self.order())?.ok()?;
        self.builder.seconds_to_compile(&order.request).map(|seconds| (order.request, seconds))
    }

    /// Compiles a test that applies.
    pub fn prepare(&self, case: Case, group: Option<&Group>) -> Prepared {
        let mut prepared = Prepared::from(case);
        if let Err(cause) = self.try_prepare(group, &mut prepared) {
            prepared.case.finding = Finding::no_verdict(cause);
        }
        prepared
    }

    fn try_prepare(&self, group: Option<&Group>, prepared: &mut Prepared) -> Result<(), String> {
        let (order, notices) = self.order()?;
        (prepared.case.launch, prepared.case.output) = (order.launch()?, notices);
        if order.kind == Kind::Shell {
            prepared.script = Some(self.script(&order)?);
            prepared.rebuilt = Some("a script is never cached".into());
            return Ok(());
        }
        let mut build = self.builder.build(&order.request, group);
        self.builder.count(&build);
        remove_colours(&mut build.built.output);
        let mut skipped_regions = BTreeSet::new();
        if order.kind == Kind::Verify && !order.clang_verifies {
            skipped_regions = self.compile_branches(&order, &mut build.built).map_err(|error| error.to_string())?;
        }
        let mut evidence = BuildEvidence::read(&build.built);
        evidence.skipped_regions = skipped_regions;
        if order.directives.force_all_warnings && self.target.config.compiler == Compiler::Nvrtc {
            evidence.count_warnings_as_errors();
        }
        prepared.case.finding = judge_build(&order, &evidence);
        prepared.case.output += &build.kept;
        prepared.case.output += &shorten(&without_harness(&build.built.output), OUTPUT_BYTES / 2);
        (prepared.rebuilt, prepared.shortcuts) = (build.rebuilt, build.shortcuts);
        if prepared.case.finding == Finding::Runnable {
            prepared.artifacts = build.built.artifacts;
            prepared.data =
                self.data_beside().map_err(|error| format!("cannot read a .dat file beside the test: {error}"))?;
        }
        Ok(())
    }

    fn script(&self, order: &Order) -> Result<(Invocation, Folder), String> {
        let root = &self.target.suite.root;
        let folder = self.scratch.folder(&self.test.name).map_err(|error| error.to_string())?;
        let parts = self.builder.command_parts(&order.request, &folder).map_err(|ending| ending.to_string())?;
        let script = script::script(&order.directives.run_lines, &parts, &root.join(&self.test.path), &folder.path)?;
        let mut env = compile::environment(self.target.config, &folder.path);
        // The device's own list must stand.
        env.retain(|(name, _)| name != "LD_LIBRARY_PATH");
        env.extend(script::header_listing(&folder.path));
        Ok((Invocation::new("bash", root, env).args(["-c", &script]), folder))
    }

    /// The first header that a script's compilers read from a libcu++ other than the one under test.
    pub fn foreign_header(&self, script_folder: &Path) -> Option<String> {
        let (order, _) = self.order().ok()?;
        let is_foreign = |header: &String| self.builder.is_foreign(&order.request, Path::new(header));
        script::headers_read(script_folder).into_iter().find(is_foreign)
    }

    /// The same program, with source lines in its PTX.
    pub fn with_line_information(&self) -> Option<Vec<Artifact>> {
        let (Order { mut request, .. }, _) = self.order().ok()?;
        let flag = if request.config.compiler == Compiler::ClangCuda { "-gline-tables-only" } else { "-lineinfo" };
        request.options.flags.push(flag.into());
        request.options.objects = shared_sources::compile(self.target, self.builder, &[flag]).ok()?;
        Some(self.builder.build(&request, None).built.artifacts).filter(|artifacts| !artifacts.is_empty())
    }

    /// As under lit, a test finds its folder's `.dat` files in its working folder.
    fn data_beside(&self) -> io::Result<Vec<Artifact>> {
        let suite = self.target.suite;
        let folder = suite.root.join(self.test.path.parent().unwrap_or(Path::new("")));
        let read = |file: &PathBuf| {
            Ok(Artifact {
                name: file.file_name().unwrap_or_default().to_string_lossy().into(),
                content: Packed::of_file(file)?,
            })
        };
        suite.data_files(&folder).iter().map(read).collect()
    }
}
