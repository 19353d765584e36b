//! The supply that takes ready-made tests from a CMake build.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use cudatest_report::event::{AxisValues, Device, Mode};
use cudatest_toolchain::Sm;

use super::case::{Case, Foreign, Prepared};
use super::{Locator, Section, Supply, TestJob};
use crate::ctest::{Entry, Project, Ties};
use crate::execute::{Code, Executor, Output, Run, Runtime, Slot};
use crate::plan::{Expectation, Expectations};
use crate::process::{Invocation, Leftovers, interrupt};
use crate::suite::Kind;
use crate::verdict::Finding;

/// Stands for each axis that the project's own build has settled.
const AS_BUILT: &str = "as-built";

/// CTest may start each of the project's programs to list its cases.
const LISTING_TIME: Duration = Duration::from_secs(3600);

pub struct CtestTests<'a> {
    project: Project,
    section: [Section; 1],
    /// Whether a Catch2 or GoogleTest program gives a result for each case.
    splits_cases: bool,
    lister: Lister<'a>,
}

struct Lister<'a> {
    folder: &'a Path,
    build_config: Option<&'a str>,
    executor: &'a Executor<'a>,
    runtime: Arc<Runtime>,
}

impl Lister<'_> {
    fn list(&self) -> Result<Project> {
        Project::read(self.folder, self.build_config, |ctest| {
            let run =
                Run { output: Output::Whole, ..Run::new("ctest", &self.runtime, Code::Foreign(ctest), LISTING_TIME) };
            let observed = self.executor.run(&mut Slot::default(), &run)?;
            Ok((observed.end, observed.output))
        })
    }
}

impl<'a> CtestTests<'a> {
    pub fn read(
        folder: &'a Path,
        build_config: Option<&'a str>,
        sm: Sm,
        splits_cases: bool,
        executor: &'a Executor<'a>,
    ) -> Result<Self> {
        let runtime = Arc::new(Runtime::foreign(sm));
        let lister = Lister { folder, build_config, executor, runtime: runtime.clone() };
        let project = lister.list()?;
        for property in project.entries.iter().flat_map(|entry| &entry.unknown).collect::<BTreeSet<_>>() {
            crate::warn(&format!("the test property {property} is unknown to cudatest, and has no effect"));
        }
        let section = Section {
            config: format!("ctest_sm{}", sm.name()),
            axes: AxisValues {
                compiler: AS_BUILT.into(),
                ctk: AS_BUILT.into(),
                host: Some(AS_BUILT.into()),
                std: AS_BUILT.into(),
                sm: sm.name(),
                library: None,
                profile: AS_BUILT.into(),
            },
            suite: project.name.clone(),
            locator: Locator::Ctest(project.folder.clone()),
            mode: Mode::Run,
            runtime,
            problem: None,
        };
        Ok(Self { project, section: [section], splits_cases, lister })
    }

    /// CTest lists no command for a program that does not exist yet, such as one that an earlier test builds.
    fn listed_again(&self, test: usize) -> Option<Entry> {
        let entry = &self.project.entries[test];
        let may_exist_now = entry.command.is_empty() && !self.project.ties[test].after.is_empty();
        may_exist_now.then(|| self.lister.list().ok())??.entries.into_iter().find(|again| again.name == entry.name)
    }
}

impl Supply for CtestTests<'_> {
    fn sections(&self) -> &[Section] {
        &self.section
    }

    fn tests(&self, _: usize) -> Vec<&str> {
        self.project.entries.iter().map(|entry| entry.name.as_str()).collect()
    }

    fn may_have_cases(&self, job: TestJob) -> bool {
        self.splits_cases && self.project.entries[job.test].may_be_split()
    }

    fn ties(&self) -> &[Ties] {
        &self.project.ties
    }

    fn prepare(&self, job: TestJob, _: Option<Device>) -> Prepared {
        let again = self.listed_again(job.test);
        let entry = again.as_ref().unwrap_or(&self.project.entries[job.test]);
        let leftovers = if entry.fixtures.sets_up.is_empty() { Leftovers::Awaited } else { Leftovers::Spared };
        let unsupported = entry.is_disabled.then(|| "it is DISABLED".into());
        let expectation = Expectation { unsupported, ..Expectation::default() };
        let mut prepared = Prepared::from(Case {
            test: entry.name.clone(),
            kind: Kind::Pass,
            finding: Finding::Runnable,
            expectations: Expectations {
                gpu: expectation.clone(),
                emulator: expectation.clone(),
                no_device: expectation,
            },
            launch: Default::default(),
            timeout: entry.timeout,
            suite_timeout: None,
            retries: None,
            allow: Default::default(),
            defects: BTreeMap::new(),
            output: String::new(),
            may_have_cases: self.may_have_cases(job),
        });
        match command(entry) {
            _ if interrupt::cancelled() => prepared.case.finding = Finding::Cancelled,
            Ok(command) => {
                prepared.foreign = Some(Foreign { command, acceptance: entry.acceptance.clone(), leftovers })
            }
            Err(cause) => prepared.case.finding = Finding::no_verdict(cause),
        }
        prepared
    }
}

/// Asked just before the test runs, since a set-up test may make its files.
fn command(entry: &Entry) -> Result<Invocation, String> {
    entry.refusal.clone().map_or(Ok(()), Err)?;
    let [program, arguments @ ..] = &entry.command[..] else {
        return Err("CTest cannot find its program; build the project first".into());
    };
    if let Some(file) = entry.required_files.iter().find(|file| !entry.folder.join(file).exists()) {
        return Err(format!("{}, one of its REQUIRED_FILES, does not exist", file.display()));
    }
    if !entry.folder.is_dir() {
        return Err(format!("its WORKING_DIRECTORY, {}, does not exist", entry.folder.display()));
    }
    Ok(Invocation::new(entry.folder.join(program), &entry.folder, entry.environment()?).args(arguments))
}
