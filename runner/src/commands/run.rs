//! `cudatest run` and `cudatest build`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use cudatest_matrix::slurm;
use cudatest_report::event::{CacheUse, ConfigError, Device, End, Event, FORMAT, Mode, Start};
use cudatest_report::{Outputs, Reporter, Verbosity};

use nix::sys::resource::{Resource, getrlimit, setrlimit};

use super::batches::{Batch, Batches};
use super::setup::{self, Configurations};
use crate::cli::{self, Execution, Work};
use crate::compile::Builder;
use crate::execute::Executor;
use crate::execute::device::{self, DeviceChoice};
use crate::exit::{self, Stop, refuse};
use crate::plan::selection::BuildSelection;
use crate::process::{budget, interrupt};
use crate::scratch::Scratch;
use crate::session::ctest::CtestTests;
use crate::session::sources::Sources;
use crate::session::{Session, Settings, Supply, archive};

pub fn run(args: &cli::Run) -> Result<u8> {
    if args.slurm.slurm {
        return submit(args);
    }
    Command {
        work: &args.work,
        execution: Some(&args.execution),
        ctest: Some(&args.ctest),
        archive: args.archive.as_deref(),
        started: Instant::now(),
    }
    .report()
}

pub fn build(args: &cli::Build) -> Result<u8> {
    Command {
        work: &args.work,
        execution: None,
        ctest: None,
        archive: args.archive.as_deref(),
        started: Instant::now(),
    }
    .report()
}

fn submit(args: &cli::Run) -> Result<u8> {
    let Some(workflow) = args.work.choice.select(&setup::catalog()?)? else {
        refuse!("--slurm needs --workflow or --job")
    };
    let device = match args.execution.device {
        DeviceChoice::Auto => None,
        DeviceChoice::Gpu => Some(Device::Gpu),
        DeviceChoice::Emulator => Some(Device::Emulator),
        DeviceChoice::None => Some(Device::None),
    };
    interrupt::catch_signals()?;
    let (cli, outputs) = (<cli::Cli as clap::CommandFactory>::command(), args.work.output.to_outputs());
    Ok(slurm::run(&workflow, slurm::Request { args: &args.slurm, cli, device, outputs, signal: interrupt::signal })?)
}

struct Command<'a> {
    work: &'a Work,
    /// `None` for a build.
    execution: Option<&'a Execution>,
    ctest: Option<&'a cli::Ctest>,
    /// To read for a run, and to write for a build.
    archive: Option<&'a Path>,
    started: Instant,
}

impl cli::Output {
    fn to_outputs(&self) -> Outputs {
        let verbosity = match self {
            Self { show_all: true, .. } => Verbosity::All,
            Self { verbose: 1.., .. } => Verbosity::Verbose,
            Self { quiet: true, .. } => Verbosity::Quiet,
            Self { succinct: true, .. } => Verbosity::Succinct,
            _ => Verbosity::Normal,
        };
        let [json, junit, markdown, html] = [&self.json, &self.junit, &self.markdown, &self.html].map(Clone::clone);
        let baseline = self.baseline.clone();
        Outputs { json, junit, markdown, html, verbosity, color: self.color, time_tests: self.time_tests, baseline }
    }
}

impl Command<'_> {
    fn mode(&self) -> Mode {
        if self.execution.is_some() { Mode::Run } else { Mode::Build }
    }

    /// A test job's results count for the device in its id, so that is the one to use unless another is named.
    fn device(&self) -> DeviceChoice {
        let of_job = self.work.choice.job.as_deref().and_then(cudatest_matrix::device_of);
        match (self.execution.map(|execution| execution.device), of_job) {
            (Some(DeviceChoice::Auto), Some(Device::Gpu)) => DeviceChoice::Gpu,
            (Some(DeviceChoice::Auto), Some(Device::Emulator)) => DeviceChoice::Emulator,
            (named, _) => named.unwrap_or(DeviceChoice::None),
        }
    }

    /// The words after `--`.
    fn arguments(&self) -> &[OsString] {
        self.execution.map_or(&[], |execution| &execution.arguments)
    }

    fn archive_to_run(&self) -> Option<&Path> {
        self.archive.filter(|_| self.execution.is_some())
    }

    /// Opens the reports first, so that no file of an earlier run can pass for this one's.
    fn report(&self) -> Result<u8> {
        let (work, output) = (self.work, &self.work.output);
        interrupt::catch_signals()?;
        let mut reporter = Reporter::new(output.to_outputs()).map_err(|error| Stop::Usage(error.to_string()))?;
        let batches = match self.archive_to_run() {
            Some(_) => Batches::from_archive(work)?,
            None => Batches::from_sources(work, self.mode())?,
        };
        reporter.event(Event::Start(Start {
            format: FORMAT,
            cudatest: env!("CARGO_PKG_VERSION").into(),
            mode: self.mode(),
            arch: std::env::consts::ARCH.into(),
            jobs: batches.jobs.clone(),
            shard: batches.all[0].shard(&work.selection)?.map(|shard| shard.to_string()),
            arguments: self.arguments().iter().map(|word| word.to_string_lossy().into()).collect(),
            strict: work.strict,
            started: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64(),
        }))?;
        let outcome = exit::catch_panic(|| self.carry_out_all(&batches, &mut reporter))
            .unwrap_or_else(|cause| Err(anyhow::anyhow!("cudatest itself failed: {cause}")));
        let cache = outcome.as_ref().copied().unwrap_or_default();
        let seconds = self.started.elapsed().as_secs_f64();
        let end = Event::End(End { seconds, cache, signal: interrupt::signal(), ..End::default() });
        let Err(error) = outcome else {
            reporter.event(end)?;
            return Ok(reporter
                .finish()
                .map(|code| if code == 0 && batches.overridden { exit::BROKEN } else { code })?);
        };
        if [&output.json, &output.junit, &output.markdown, &output.html].into_iter().any(Option::is_some) {
            let problem =
                ConfigError { config: "cudatest".into(), message: format!("{error:#}"), output: String::new() };
            // The first error is the one to show.
            let _ = reporter.event(Event::ConfigError(problem)).and_then(|()| reporter.event(end));
            let _ = reporter.finish();
        }
        Err(error)
    }

    fn settings(&self, batch: &Batch) -> Result<Settings> {
        let (work, execution) = (self.work, self.execution);
        let mut repeated_options = Vec::new();
        repeated_options.extend(work.strict.then(|| "--strict".to_string()));
        repeated_options.extend(work.allow.iter().map(|allowance| format!("--allow={}", allowance.name())));
        repeated_options.extend(work.timeout.map(|seconds| format!("--timeout={seconds}")));
        let wrappers: Vec<_> = self.wrappers(batch).map(String::as_str).collect();
        repeated_options.extend((!wrappers.is_empty()).then(|| format!("--wrapper={}", wrappers.join(" "))));
        let arguments = self.arguments().to_vec();
        if let Some(ctest) = self.ctest {
            if ctest.folder.is_some() && !ctest.cases && !arguments.is_empty() {
                refuse!(
                    "a CTest test can be any command, so arguments after -- need --cases, and go to the programs with cases"
                );
            }
            repeated_options.extend(ctest.cases.then(|| "--cases".to_string()));
            repeated_options.extend(ctest.build_config.iter().map(|config| format!("--build-config={config}")));
        }
        repeated_options.extend((!arguments.is_empty()).then(|| "--".to_string()));
        repeated_options.extend(arguments.iter().map(|argument| argument.to_string_lossy().into()));
        Ok(Settings {
            arguments,
            paths: batch.tests(&work.tests).paths,
            filter: batch.filter(&work.selection)?,
            row_filter: batch.row_filter()?,
            row_run_options: batch.run_options(),
            shard: batch.shard(&work.selection)?,
            only_failed: work.failed,
            jobs: work.jobs.map_or_else(budget::default_jobs, usize::from),
            gpu_jobs: execution.map_or(0, |execution| execution.gpu_jobs.get()),
            timeout: work.timeout,
            retries: execution.map_or(0, |execution| execution.retries),
            repeat: execution.map_or(1, |execution| batch.repeat(execution.repeat.get())),
            seed: execution.map_or(0, |execution| execution.seed),
            strict: work.strict,
            allow: work.allow.iter().copied().collect(),
            xfail: work.xfail.clone(),
            max_failures: work.max_failures.map(usize::from),
            max_time: work.max_time.map(Duration::from_secs_f64),
            repeated_options,
            cache_folder: work.cache.place.folder()?,
        })
    }

    fn wrappers<'b>(&'b self, batch: &'b Batch) -> impl Iterator<Item = &'b String> {
        self.execution.into_iter().flat_map(|execution| batch.wrappers(execution.wrapper.as_ref()))
    }

    fn wrapper_words(command: &String) -> Result<Vec<String>> {
        let Some(mut words) = shlex::split(command).filter(|words| !words.is_empty()) else {
            refuse!("--wrapper {command:?} is not a command; check its quotes");
        };
        let Ok(program) = which::which(&words[0]) else { refuse!("--wrapper: there is no program `{}`", words[0]) };
        words[0] = std::path::absolute(program)?.to_string_lossy().into();
        Ok(words)
    }

    fn carry_out_all(&self, batches: &Batches, reporter: &mut Reporter) -> Result<CacheUse> {
        // Tests abort by design, and their core dumps are large and slow.
        setrlimit(Resource::RLIMIT_CORE, 0, getrlimit(Resource::RLIMIT_CORE)?.1)?;
        let packing = self.archive.filter(|_| self.execution.is_none());
        packing.map(archive::Writer::clear).transpose()?;
        if packing.is_some() && batches.all.len() > 1 {
            refuse!(
                "this workflow's rows select different tests, which one archive cannot hold; build each with --job"
            );
        }
        let (scratch, mut cache_use) = (setup::scratch(self.work.output.keep.as_deref())?, CacheUse::default());
        batches.for_each(|batch| self.carry_out(batches, batch, &scratch, reporter).map(|more| cache_use.add(more)))?;
        Ok(cache_use)
    }

    fn carry_out(
        &self,
        batches: &Batches,
        batch: &Batch,
        scratch: &Scratch,
        reporter: &mut Reporter,
    ) -> Result<CacheUse> {
        let (work, settings) = (self.work, &self.settings(batch)?);
        let packing = self.archive.filter(|_| self.execution.is_none());
        let wrapper = self.wrappers(batch).map(Self::wrapper_words).collect::<Result<Vec<_>>>()?.concat();
        let devices = device::choose(self.device())?;
        let executor = Executor::new(devices.device, scratch, &wrapper);
        let mut run_session = |supply: &dyn Supply| {
            let selection =
                BuildSelection::new(&settings.filter, settings.shard, work.selection.changed_since.is_some());
            let archive = packing
                .map(|path| archive::Writer::create(path, supply.sections(), &batches.jobs, selection))
                .transpose()?;
            Session {
                supply,
                settings,
                devices: &devices,
                executor: &executor,
                archive: archive.as_ref(),
                started: self.started,
            }
            .run(reporter)?;
            archive.map_or(Ok(()), archive::Writer::finish)
        };
        if let Some(cli::Ctest { folder: Some(folder), cases, build_config }) = self.ctest {
            let sm = setup::foreign_sm(&work.axes.sm, &devices)?;
            let lister = executor.without_wrapper();
            let tests = CtestTests::read(folder, build_config.as_deref(), sm, *cases, &lister)?;
            return run_session(&tests).map(|()| CacheUse::default());
        }
        if let Some(path) = self.archive_to_run() {
            let archive = archive::Reader::open(path, scratch)?;
            batches.check_archive(path, archive.sections(), &archive.built_by)?;
            return run_session(&archive).map(|()| CacheUse::default());
        }

        let suites = setup::discover(&batch.tests(&work.tests), work.choice.is_made(), scratch)?;
        setup::require_tests(&suites, &settings.row_filter, &settings.filter)?;
        batches.check_names(&suites)?;
        // An argument may name a file, by itself or after `--option=`.
        let arguments = settings
            .arguments
            .iter()
            .filter_map(|word| word.to_str())
            .flat_map(|word| word.splitn(2, '=').chain([word]));
        let words = wrapper.iter().map(String::as_str).chain(arguments.filter(|word| !word.is_empty()));
        let command_files: Vec<_> = words.map(PathBuf::from).chain(work.choice.file()).collect();
        let changes = work.selection.changes(&suites, &command_files, scratch)?;
        let gpu = setup::gpu_facts(Some(&devices), &batch.requests);
        let probe_cache = work.cache.probe_folder()?;
        let options =
            cudatest_toolchain::Options { offline: work.axes.offline, quiet: work.output.quiet, gpu, probe_cache };
        let configurations = Configurations::resolve(&suites, &batch.requests, &options)?;

        let store = if work.output.keep.is_some() { None } else { work.cache.open()? };
        let builder = Builder::new(scratch, store.as_ref(), !work.cache.no_shortcuts, settings.jobs)?;
        let remote = store.as_ref().is_some_and(|store| store.has_remote());
        let mut sources = Sources::new(&configurations.wanted(&suites), &builder, scratch, settings.jobs, remote)?;
        changes.iter().for_each(|changes| sources.keep_changed(changes));
        let outcome = run_session(&sources);
        store.iter().for_each(|store| store.finish());
        if work.output.keep.is_some() {
            crate::say("kept", &scratch.path().display().to_string());
        }
        outcome.map(|()| builder.cache_use())
    }
}
