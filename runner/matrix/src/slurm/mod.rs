//! `cudatest run --workflow NAME --slurm`: builds as CPU jobs, and each test as a job that follows its build.

mod client;
mod folder;
mod forward;
mod watch;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cudatest_report::event::Device;
use cudatest_report::{Outputs, Verbosity};

use crate::{Cpu, Error, Job, Kind, Workflow, note};
use folder::Folder;
use forward::Forwarded;
use watch::Watch;

#[derive(Clone, Debug, clap::Args)]
#[group(id = "slurm-options")]
#[command(next_help_heading = "CI matrix")]
pub struct Args {
    /// Submit the workflow's jobs to Slurm, and merge their results
    #[arg(long, requires = "workflow", conflicts_with = "archive")]
    pub slurm: bool,
    /// Where archives, logs and results go; the nodes must see it under the same path
    #[arg(long, value_name = "DIR", default_value = "cudatest-slurm", requires = "slurm")]
    pub slurm_dir: PathBuf,
    /// Give up on a job that has waited this many seconds for a node
    #[arg(long, value_name = "S", default_value_t = 7200, requires = "slurm")]
    pub slurm_deadline: u64,
}

pub struct Request<'a> {
    pub args: &'a Args,
    /// The program's definition, by which the other options of `run` are handed on to the jobs.
    pub cli: clap::Command,
    /// `emulator` or `none` replaces the device of every test job. Otherwise each keeps that of its row.
    pub device: Option<Device>,
    pub outputs: Outputs,
    /// The signal that has arrived, if any.
    pub signal: fn() -> Option<i32>,
}

/// Returns the exit code of the merged report.
pub fn run(workflow: &Workflow, request: Request) -> Result<u8, Error> {
    let Request { args, cli, device, outputs, signal } = request;
    // The outputs are emptied first: a bad path then fails at once, and no earlier report is mistaken for this one.
    outputs.check_baseline().map_err(|error| Error::Usage(error.to_string()))?;
    for path in outputs.files() {
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(path, ""))
            .map_err(unwritable(path))?;
    }
    client::check().map_err(|error| {
        Error::Unavailable(format!("Slurm does not answer: {error}; use --slurm on a machine that can submit jobs"))
    })?;
    let folder = Folder::create(&args.slurm_dir, workflow).map_err(unwritable(&args.slurm_dir))?;
    let submitter = Submitter { workflow, folder: &folder, forwarded: Forwarded::from_command_line(cli), device };
    let quiet = outputs.verbosity == Verbosity::Quiet;
    if !quiet {
        note(format_args!("Submitting {} jobs; their files are in {}", workflow.jobs.len(), folder.0.display()));
    }

    let mut watch = Watch::new(&submitter, quiet);
    watch.follow(Duration::from_secs(args.slurm_deadline), || signal().is_some());
    drop(watch);

    let code = cudatest_report::merge(&[folder.results()], Some(&workflow.expected()), outputs);
    let code = code.map_err(|error| Error::Unavailable(error.to_string()))?;
    // Only a signal to this process gives 128+N. A job that was killed counts as missing results, which is 3.
    Ok(signal().map_or(code.min(3), |signal| 128 + signal as u8))
}

fn unwritable(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
    move |error| Error::Usage(format!("cannot write {}: {error}", path.display()))
}

struct Submitter<'a> {
    workflow: &'a Workflow,
    folder: &'a Folder,
    forwarded: Forwarded,
    device: Option<Device>,
}

impl Submitter<'_> {
    /// The command travels as arguments of a fixed script, so nothing needs quoting.
    fn submit(&self, job: &Job) -> Result<client::SlurmId, String> {
        let settings = &self.workflow.slurm;
        let nodes = if job.cpu == Cpu::Amd64 { &settings.amd64 } else { &settings.arm64 };
        let program = match &nodes.program {
            Some(program) => program.clone(),
            None if job.cpu.is_this_machine() => std::env::current_exe().map_err(|error| error.to_string())?,
            None => return Err(format!("[slurm.{0}] names no `program` for {0} nodes", job.cpu)),
        };
        let device = job.device.map(|own| self.device.filter(|chosen| *chosen != Device::Gpu).unwrap_or(own));
        let for_kind = if job.kind == Kind::Build { &settings.build } else { &settings.test };
        let for_gpu = settings.gpu.iter().filter(|_| device == Some(Device::Gpu));
        let own_options = for_kind.iter().chain(&nodes.options).chain(for_gpu).map(|option| job.fill(option));

        let mut options: Vec<String> = own_options.collect();
        options.push(format!("--job-name={}", job.id));
        options.push(format!("--output={}", self.folder.log(job).to_string_lossy().replace('%', "%%")));
        let mut words: Vec<OsString> = options.into_iter().map(Into::into).collect();
        words.extend([self.folder.script().into(), program.into()]);
        let rest = match device {
            None => {
                words.push("build".into());
                &self.forwarded.build
            }
            Some(device) => {
                words.extend(["run", "--device", device.name()].map(Into::into));
                &self.forwarded.test
            }
        };
        words.extend(["--matrix".into(), self.workflow.file.clone().into(), "--job".into(), job.id.clone().into()]);
        words.extend([
            "--archive".into(),
            self.folder.archive(job).into(),
            "--json".into(),
            self.folder.result(job).into(),
        ]);
        words.extend_from_slice(rest);
        client::submit(words)
    }
}
