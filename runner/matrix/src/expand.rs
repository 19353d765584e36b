//! From rows to jobs.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use cudatest_toolchain::{
    Axes, Catalog, Plan, SmChoice, SmSet, StdChoice, canonical_host, plan, read_text, read_toml, unknown_name,
};
use toml::Spanned;

use crate::file::{File, Row, Values};
use crate::job::EMULATOR;
use crate::{Cpu, Error, Job, Kind, Workflow};

const FORMAT: u32 = 1;
const OVERRIDE: &str = "override";

/// Every workflow of a file, so that a mistake in the nightly one shows in a pull request.
pub struct Matrix(BTreeMap<String, Workflow>);

impl Matrix {
    pub fn load(path: &Path, catalog: &Catalog) -> Result<Matrix, Error> {
        if !path.exists() {
            return Err(Error::Usage(format!("there is no {}; name the matrix with --matrix FILE", path.display())));
        }
        let file: File = read_toml(path).map_err(Error::Usage)?;
        let source = Source { path, text: read_text(path).map_err(Error::Usage)?, file: &file, catalog };
        if file.format.is_some_and(|format| format != FORMAT) {
            let path = path.display();
            return Err(Error::Usage(format!("{path}: this cudatest reads `format = {FORMAT}` only; upgrade it")));
        }
        let rows = file.workflow.values().flatten();
        for pattern in rows.flat_map(|row| &row.get_ref().exclude).chain(&file.exclude) {
            source.check_pattern(pattern.get_ref()).map_err(source.blame(pattern))?;
        }
        let mut workflows = BTreeMap::new();
        // `override = []` overrides nothing, so a file can keep the key for later use.
        for (name, rows) in file.workflow.iter().filter(|(name, rows)| *name != OVERRIDE || !rows.is_empty()) {
            workflows.insert(name.clone(), source.workflow(name, rows)?);
        }
        Ok(Matrix(workflows))
    }

    pub fn workflow(&self, name: &str) -> Result<Workflow, Error> {
        let asked = self.0.get(name).ok_or_else(|| Error::Usage(unknown_name("workflow", name, self.0.keys())))?;
        Ok(match self.0.get(OVERRIDE) {
            Some(replacement) => Workflow { name: name.to_owned(), overridden: true, ..replacement.clone() },
            None => asked.clone(),
        })
    }

    /// One job of any workflow, after the build that it needs.
    pub fn job(&self, id: &str) -> Result<Workflow, Error> {
        let found =
            self.0.values().find_map(|workflow| Some((workflow, workflow.jobs.iter().find(|job| job.id == id)?)));
        let Some((workflow, job)) = found else {
            return Err(Error::Usage(format!("no workflow has a job `{id}`; `cudatest matrix WORKFLOW` lists them")));
        };
        let mut alone = workflow.clone();
        alone.jobs.retain(|other| other == job || job.needs.as_ref() == Some(&other.id));
        alone.dropped.clear();
        Ok(alone)
    }
}

struct Source<'a> {
    path: &'a Path,
    text: String,
    file: &'a File,
    catalog: &'a Catalog,
}

impl Source<'_> {
    fn place(&self, row: &Spanned<Row>) -> String {
        let line = self.text.bytes().take(row.span().start).filter(|byte| *byte == b'\n').count() + 1;
        format!("{}:{line}", self.path.display())
    }

    fn blame(&self, row: &Spanned<Row>) -> impl FnOnce(Error) -> Error {
        move |error| Error::Usage(format!("{}: {error}", self.place(row)))
    }

    fn workflow(&self, name: &str, rows: &[Spanned<Row>]) -> Result<Workflow, Error> {
        let mut workflow = Workflow::new(name, self.path, self.file);
        let mut by_id = HashMap::<String, Job>::new();
        for row in rows {
            let (jobs, dropped) = self.product(row.get_ref()).map_err(self.blame(row))?;
            workflow.dropped.extend(dropped.iter().map(|reason| format!("{}: {reason}", self.place(row))));
            let mut patterns = row.get_ref().exclude.iter();
            if let Some(idle) = patterns.find(|pattern| !jobs.iter().any(|job| matches(pattern.get_ref(), job))) {
                let problem = "this `exclude` matches no job of its row; correct or remove it";
                return Err(self.blame(idle)(Error::Usage(problem.into())));
            }
            let patterns = || row.get_ref().exclude.iter().chain(&self.file.exclude);
            for job in jobs.into_iter().filter(|job| !patterns().any(|pattern| matches(pattern.get_ref(), job))) {
                for job in [Job::build(job.combination.clone(), job.cpu, job.scope.clone()), job] {
                    match by_id.insert(job.id.clone(), job.clone()) {
                        None => workflow.jobs.push(job),
                        Some(earlier) if earlier == job => {}
                        Some(_) => {
                            let problem = format!("two different jobs would be named {}; rename a value", job.id);
                            return Err(self.blame(row)(Error::Usage(problem)));
                        }
                    }
                }
            }
        }
        if workflow.jobs.is_empty() {
            let path = self.path.display();
            return Err(Error::Usage(format!("{path}: the workflow `{name}` has no job; add a row or exclude less")));
        }
        workflow.jobs.sort_by_key(|job| job.kind);
        Ok(workflow)
    }

    /// The jobs that a row lists, and the reasons for those that cannot exist.
    fn product(&self, row: &Row) -> Result<(Vec<Job>, Vec<String>), Error> {
        if row.job.0.is_empty() {
            return Err(Error::Usage("a row needs `job = \"build\"` or `job = \"test\"`".into()));
        }
        if row.job.0.contains(&Kind::Test) && row.gpu.0.is_empty() {
            return Err(Error::Usage(format!("a test row needs `gpu`: a model such as \"h100\", or \"{EMULATOR}\"")));
        }
        if !row.job.0.contains(&Kind::Test) && (row.repeat.is_some() || !row.wrapper.0.is_empty()) {
            return Err(Error::Usage(
                "`repeat` and `wrapper` need `job = \"test\"`, since a build runs nothing".into(),
            ));
        }
        let cpus = if row.cpu.0.is_empty() { &[Cpu::Amd64][..] } else { &row.cpu.0 };
        let gpus = row.gpu.0.iter().map(Some).chain(row.gpu.0.is_empty().then_some(None));
        let (mut jobs, mut reasons) = (Vec::new(), Vec::new());
        for gpu in gpus {
            let Plan { combinations, dropped } = self.plan_for_gpu(row, gpu, &mut reasons)?;
            reasons.extend(dropped.iter().map(ToString::to_string));
            for (combination, &cpu) in combinations.iter().flat_map(|one| cpus.iter().map(move |cpu| (one, cpu))) {
                for scope in row.scopes() {
                    let build = Job::build(combination.clone(), cpu, scope);
                    jobs.extend(row.job.0.contains(&Kind::Build).then(|| build.clone()));
                    if let Some(gpu) = gpu.filter(|_| row.job.0.contains(&Kind::Test)) {
                        jobs.extend(row.run_options().into_iter().map(|options| build.test_on(gpu, options)));
                    }
                }
            }
        }
        reasons.sort();
        reasons.dedup();
        if jobs.is_empty() {
            return Err(Error::Usage(format!("no job of this row can exist:\n  {}", reasons.join("\n  "))));
        }
        Ok((jobs, reasons))
    }

    fn plan_for_gpu(&self, row: &Row, gpu: Option<&String>, reasons: &mut Vec<String>) -> Result<Plan, Error> {
        let mut sms = row.sm.0.clone();
        if let Some(model) = gpu.filter(|gpu| *gpu != EMULATOR) {
            let own = self.catalog.gpu_sm(model)?;
            let misfits = sms.extract_if(.., |set| !set.runs_on(own));
            reasons.extend(misfits.map(|set| format!("the {model} is sm_{own} and cannot run code for sm {set}")));
            if row.sm.0.is_empty() {
                sms.push(SmSet::from(own));
            } else if sms.is_empty() {
                return Ok(Plan::default());
            }
        }
        let axes = Axes {
            compilers: row.compiler.0.clone(),
            ctks: row.ctk.0.clone(),
            hosts: row.host.0.clone(),
            stds: row.std.0.iter().flat_map(|dialects| dialects.0.clone()).collect(),
            sms: sms.into_iter().map(SmChoice::Set).collect(),
            libraries: row.library.0.clone(),
            profiles: row.profile.0.clone(),
        };
        // NVRTC ignores the host, but a row that names MSVC means a Windows job.
        let mut hosts = axes.hosts.iter().filter(|_| axes.compilers.contains(&cudatest_toolchain::Compiler::Nvrtc));
        hosts.try_for_each(|host| cudatest_toolchain::refuse_unsupported(host))?;
        plan(self.catalog, &axes)
    }

    /// Refuses unknown names in an `exclude`. A misspelt one would otherwise exclude nothing, unnoticed.
    fn check_pattern(&self, pattern: &Row) -> Result<(), Error> {
        let mut dialects = pattern.std.0.iter().flat_map(|dialects| &dialects.0);
        if !pattern.exclude.is_empty() || !dialects.all(|choice| matches!(choice, StdChoice::One(_))) {
            return Err(Error::Usage("an `exclude` takes plain values: no min, max, all or nested `exclude`".into()));
        }
        if pattern.shards.is_some() {
            return Err(Error::Usage("an `exclude` cannot take `shards`; every shard of a row must run".into()));
        }
        for gpu in pattern.gpu.0.iter().filter(|gpu| *gpu != EMULATOR) {
            self.catalog.gpu_sm(gpu)?;
        }
        let [ctks, hosts, libraries, profiles] =
            [&pattern.ctk, &pattern.host, &pattern.library, &pattern.profile].map(|values| values.0.clone());
        plan(self.catalog, &Axes { ctks, hosts, libraries, profiles, ..Axes::default() }).map(drop)
    }
}

fn matches(pattern: &Row, job: &Job) -> bool {
    fn any<T>(values: &Values<T>, test: impl Fn(&T) -> bool) -> bool {
        values.0.is_empty() || values.0.iter().any(test)
    }
    let axes = &job.combination;
    any(&pattern.job, |kind| *kind == job.kind)
        && any(&pattern.compiler, |compiler| *compiler == axes.compiler)
        && any(&pattern.ctk, |ctk| *ctk == axes.ctk)
        && any(&pattern.host, |host| Some(canonical_host(host)) == axes.host)
        && any(&pattern.std, |dialects| dialects.is(axes.std))
        && any(&pattern.sm, |sms| *sms == axes.sms)
        && any(&pattern.gpu, |gpu| Some(gpu) == job.gpu.as_ref())
        && any(&pattern.cpu, |cpu| *cpu == job.cpu)
        && any(&pattern.library, |library| Some(library) == axes.library.as_ref())
        && any(&pattern.profile, |profile| *profile == axes.profile)
        && any(&pattern.suite, |suite| Some(&suite.0) == job.scope.suite.as_ref())
        && any(&pattern.filter, |filter| Some(&filter.0) == job.scope.filter.as_ref())
        && any(&pattern.wrapper, |wrapper| Some(&wrapper.0) == job.run_options.wrapper.as_ref())
        && pattern.repeat.is_none_or(|repeat| repeat.get() == job.run_options.repeat.unwrap_or(1))
}
