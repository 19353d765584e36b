//! The supply that compiles tests from their sources.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use cudatest_report::event::{AxisValues, Device, Mode};
use cudatest_toolchain::Config;
use rayon::prelude::*;

use super::case::{Case, Prepared};
use super::prepare::Preparer;
use super::probe::probe;
use super::{Locator, Outlook, Section, Supply, TestJob, shared_sources};
use crate::changes::Changes;
use crate::compile::Builder;
use crate::compile::prefix::{self, Group};
use crate::compile::request::Artifact;
use crate::execute::Runtime;
use crate::plan::Target;
use crate::process::interrupt;
use crate::scratch::Scratch;
use crate::suite::{Origin, Suite};
use crate::verdict::Finding;

/// A suite in a configuration, and whether to run it.
pub type Wanted<'a> = (&'a Suite, &'a Config, Mode);

pub struct Sources<'a> {
    builder: &'a Builder<'a>,
    scratch: &'a Scratch,
    targets: Vec<Target<'a>>,
    sections: Vec<Section>,
    groups: OnceLock<HashMap<(usize, usize), Arc<Group>>>,
    /// How many cache lookups may wait on the network at once.
    lookups: usize,
    /// Under `--changed-since`, whether each test of each section reads a changed file.
    changed: Option<Vec<Vec<bool>>>,
}

impl<'a> Sources<'a> {
    pub fn new(
        wanted: &[Wanted<'a>],
        builder: &'a Builder<'a>,
        scratch: &'a Scratch,
        jobs: usize,
        remote: bool,
    ) -> Result<Self> {
        let compilers = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        let mut targets: Vec<_> = wanted.iter().map(|(suite, config, _)| Target::new(suite, config)).collect();
        let make_ready = |target: &mut Target| {
            probe(target, builder)?;
            shared_sources::compile(target, builder, &[]).map(|objects| target.objects = objects)
        };
        let problems: Vec<_> =
            compilers.install(|| targets.par_iter_mut().map(|target| make_ready(target).err()).collect());
        let describe = |((suite, config, mode), problem): (&Wanted, _)| {
            Ok(Section {
                config: config.id.clone(),
                axes: axis_values(config),
                suite: suite.manifest.name.clone(),
                locator: match &suite.origin {
                    Origin::Folder => Locator::Folder { root: suite.root.clone(), suite_file: None },
                    Origin::SuiteFile(file) => {
                        Locator::Folder { root: suite.root.clone(), suite_file: Some(file.clone()) }
                    }
                    Origin::Loose => Locator::Loose(suite.root.clone()),
                    Origin::BuiltIn => Locator::BuiltIn(suite.root.file_name().unwrap_or_default().into()),
                },
                mode: *mode,
                runtime: Arc::new(Runtime::of(config, scratch)?),
                problem,
            })
        };
        let sections = wanted.iter().zip(problems).map(describe).collect::<Result<_>>()?;
        Ok(Self {
            builder,
            scratch,
            targets,
            sections,
            groups: OnceLock::new(),
            changed: None,
            lookups: if remote { jobs.max(16) } else { jobs },
        })
    }

    pub fn keep_changed(&mut self, changes: &Changes) {
        let of_target = |target| changes.reasons(target, self.builder).iter().map(Option::is_some).collect();
        let changed: Vec<Vec<bool>> = self.targets.iter().map(of_target).collect();
        if !changed.iter().flatten().any(|is_changed| *is_changed) {
            crate::say("note", "no test reads a file that has changed");
        }
        self.changed = Some(changed);
    }

    fn preparer(&self, job: TestJob) -> Preparer<'_> {
        let target = &self.targets[job.section];
        Preparer { target, test: &target.suite.tests[job.test], builder: self.builder, scratch: self.scratch }
    }
}

pub fn axis_values(config: &Config) -> AxisValues {
    AxisValues {
        compiler: config.compiler.to_string(),
        ctk: config.toolkit.spec.clone(),
        host: config.host.as_ref().map(|host| host.spec.clone()),
        std: config.std.to_string(),
        sm: config.sms.to_string(),
        library: config.library.spec.clone(),
        profile: config.profile.name.clone(),
    }
}

impl Supply for Sources<'_> {
    fn sections(&self) -> &[Section] {
        &self.sections
    }

    fn tests(&self, section: usize) -> Vec<&str> {
        self.targets[section].suite.tests.iter().map(|test| test.name.as_str()).collect()
    }

    fn is_unchanged(&self, job: TestJob) -> bool {
        self.changed.as_ref().is_some_and(|changed| !changed[job.section][job.test])
    }

    fn file(&self, job: TestJob) -> Option<&Path> {
        Some(&self.preparer(job).test.path)
    }

    fn may_have_cases(&self, job: TestJob) -> bool {
        let Preparer { target, test, .. } = self.preparer(job);
        target.may_have_cases(test)
    }

    fn look_ahead(&self, jobs: &[TestJob], device: Device) -> Vec<Outlook> {
        let compile = |job: &TestJob| {
            let (target, runs) = (&self.targets[job.section], self.sections[job.section].mode == Mode::Run);
            let test = &target.suite.tests[job.test];
            let applies = || target.expectations(test).on(runs.then_some(device)).unsupported.is_none();
            let is_wanted = self.sections[job.section].problem.is_none() && !interrupt::cancelled() && applies();
            let (request, seconds) = is_wanted.then(|| self.preparer(*job).to_compile())??;
            Some((self.builder.prefix_candidate(&request), seconds))
        };
        let look = || jobs.par_iter().map(compile).collect::<Vec<_>>();
        let compiles = rayon::ThreadPoolBuilder::new()
            .num_threads(self.lookups)
            .build()
            .map_or_else(|_| look(), |pool| pool.install(look));
        self.builder.expect(compiles.iter().flatten().count());
        let (candidates, seconds): (Vec<_>, Vec<_>) = compiles.into_iter().map(Option::unwrap_or_default).unzip();
        let groups = if self.builder.is_batch() { prefix::assign(&candidates) } else { vec![None; jobs.len()] };
        let outlook = |(index, group): (usize, &Option<Arc<Group>>)| match group {
            Some(group) => {
                let eldest = group.lineage().take_while(|elder| !elder.headers.is_empty()).last().unwrap_or(group);
                Outlook {
                    family: jobs.len() + eldest.id,
                    group: jobs.len() + group.id,
                    compile_seconds: seconds[index],
                }
            }
            None => Outlook { compile_seconds: seconds[index], ..Outlook::alone(index) },
        };
        let outlooks = groups.iter().enumerate().map(outlook).collect();
        self.groups.get_or_init(|| {
            jobs.iter().zip(groups).filter_map(|(job, group)| Some(((job.section, job.test), group?))).collect()
        });
        outlooks
    }

    fn prepare(&self, job: TestJob, device: Option<Device>) -> Prepared {
        let preparer = self.preparer(job);
        let mut case = Case::new(preparer.target, preparer.test);
        if interrupt::cancelled() {
            // A probe that was cut short may have made the test look unsupported.
            (case.finding, case.expectations) = (Finding::Cancelled, Default::default());
        }
        if case.finding != Finding::Runnable || case.expectations.on(device).unsupported.is_some() {
            return case.into();
        }
        let group = self.groups.get().and_then(|groups| groups.get(&(job.section, job.test)));
        preparer.prepare(case, group.map(Arc::as_ref))
    }

    fn foreign_header(&self, job: TestJob, script_folder: &Path) -> Option<String> {
        self.preparer(job).foreign_header(script_folder)
    }

    fn with_line_information(&self, job: TestJob) -> Option<Vec<Artifact>> {
        self.preparer(job).with_line_information()
    }
}
