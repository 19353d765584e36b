//! What a matrix expands into.

use std::fmt;
use std::str::FromStr;

use cudatest_report::event::{Device, Mode};
use cudatest_report::{Expected, ExpectedJob};
use cudatest_toolchain::{Axes, Combination, refuse_unsupported};
use serde::Serialize;

use crate::file::{File, Github, Gitlab, Slurm};
use crate::{Error, RunOptions, Scope};

/// The version of the plan that `--format json` writes.
const PLAN_FORMAT: u32 = 1;
/// Stands where a GPU model would, for tests that need no GPU.
pub(crate) const EMULATOR: &str = "emulator";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Build,
    Test,
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "build" => Ok(Self::Build),
            "test" => Ok(Self::Test),
            _ => Err(format!("unknown job `{text}`; use build or test")),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::Build { "build" } else { "test" })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cpu {
    Amd64,
    Arm64,
}

impl Cpu {
    pub fn is_this_machine(self) -> bool {
        std::env::consts::ARCH.parse() == Ok(self)
    }
}

impl FromStr for Cpu {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        refuse_unsupported(text).map_err(|error| error.to_string())?;
        match text {
            "amd64" | "x86_64" => Ok(Self::Amd64),
            "arm64" | "aarch64" => Ok(Self::Arm64),
            _ => Err(format!("unknown CPU architecture `{text}`; use amd64 or arm64")),
        }
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::Amd64 { "amd64" } else { "arm64" })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Job {
    /// Follows from the other fields, so it means the same in every workflow. Safe as a file name.
    pub id: String,
    #[serde(rename = "job")]
    pub kind: Kind,
    /// The build job whose archive a test job runs.
    pub needs: Option<String>,
    #[serde(flatten)]
    pub combination: Combination,
    pub cpu: Cpu,
    /// A test job's GPU model, or `emulator`.
    pub gpu: Option<String>,
    /// What a test job passes to `--device`.
    pub device: Option<Device>,
    #[serde(flatten)]
    pub scope: Scope,
    #[serde(flatten)]
    pub run_options: RunOptions,
}

impl Job {
    pub(crate) fn build(combination: Combination, cpu: Cpu, scope: Scope) -> Job {
        let id = format!("{}_{}_{cpu}{}", Kind::Build, combination.id(), scope.id_parts());
        let run_options = RunOptions::default();
        Job { id, kind: Kind::Build, needs: None, combination, cpu, gpu: None, device: None, scope, run_options }
    }

    /// The job that runs this build's archive.
    pub(crate) fn test_on(&self, gpu: &str, run_options: RunOptions) -> Job {
        Job {
            id: format!("{}_{gpu}{}", start_of_test_ids(&self.id), run_options.id_parts()),
            kind: Kind::Test,
            needs: Some(self.id.clone()),
            gpu: Some(gpu.to_owned()),
            device: Some(if gpu == EMULATOR { Device::Emulator } else { Device::Gpu }),
            run_options,
            ..self.clone()
        }
    }

    pub fn axes(&self) -> Axes {
        self.combination.axes()
    }

    /// Whether its configuration is only compiled, or also run.
    pub fn mode(&self) -> Mode {
        if self.kind == Kind::Build { Mode::Build } else { Mode::Run }
    }

    /// A setting with the job's values in the place of `{cpu}` and `{gpu}`.
    pub(crate) fn fill(&self, template: &str) -> String {
        template.replace("{cpu}", &self.cpu.to_string()).replace("{gpu}", self.gpu.as_deref().unwrap_or_default())
    }
}

fn start_of_test_ids(build_id: &str) -> String {
    build_id.replacen(&Kind::Build.to_string(), &Kind::Test.to_string(), 1)
}

/// Whether a test job may run the archive that this build job wrote. It needs no matrix file.
pub fn is_test_of(test_id: &str, build_id: &str) -> bool {
    test_id.strip_prefix(&start_of_test_ids(build_id)).is_some_and(|rest| rest.starts_with('_') && !Scope::starts(rest))
}

/// The device that a test job's id names.
pub fn device_of(job_id: &str) -> Option<Device> {
    let mut parts = job_id.split('_');
    (parts.next()? == Kind::Test.to_string())
        .then(|| if parts.any(|part| part == EMULATOR) { Device::Emulator } else { Device::Gpu })
}

/// Whether a job takes only some tests, so that an archive of the same configuration need not hold them.
pub fn has_a_scope(job_id: &str) -> bool {
    job_id.match_indices('_').any(|(at, _)| Scope::starts(&job_id[at..]))
}

/// Whether a test job may run an archive of this configuration. It needs no matrix file.
pub fn is_job_of(job_id: &str, config_id: &str) -> bool {
    // A suite may name a library of its own, which its job knows nothing of.
    let parts = |id: &str| -> String {
        id.split('_').filter(|part| !part.starts_with("libcudacxx-")).flat_map(|part| [part, "_"]).collect()
    };
    let start = format!("{}_{}", Kind::Test, parts(config_id));
    [Cpu::Amd64, Cpu::Arm64].iter().any(|cpu| parts(job_id).starts_with(&format!("{start}{cpu}_")))
}

#[derive(Clone, Debug, Serialize)]
pub struct Workflow {
    pub(crate) format: u32,
    #[serde(rename = "workflow")]
    pub name: String,
    /// The `override` workflow stands in for the one that was asked for, so the final check must be red.
    pub overridden: bool,
    /// Builds first.
    pub jobs: Vec<Job>,
    /// The combinations that a row lists and that cannot exist, each with its place and reason.
    pub dropped: Vec<String>,
    #[serde(skip)]
    pub(crate) file: std::path::PathBuf,
    #[serde(skip)]
    pub(crate) github: Github,
    #[serde(skip)]
    pub(crate) gitlab: Gitlab,
    #[serde(skip)]
    pub(crate) slurm: Slurm,
}

impl Workflow {
    pub(crate) fn new(name: &str, path: &std::path::Path, file: &File) -> Workflow {
        Workflow {
            format: PLAN_FORMAT,
            name: name.to_owned(),
            overridden: false,
            jobs: Vec::new(),
            dropped: Vec::new(),
            file: path.to_owned(),
            github: file.github.clone(),
            gitlab: file.gitlab.clone(),
            slurm: file.slurm.clone(),
        }
    }

    /// The jobs that one `cudatest build` or `cudatest run` on this machine carries out. It says which it leaves out.
    pub fn local_jobs(&self, mode: Mode) -> Result<Vec<&Job>, Error> {
        let wanted = self.jobs.iter().filter(|job| mode == Mode::Run || job.kind == Kind::Build);
        let (local, foreign): (Vec<&Job>, Vec<&Job>) = wanted.partition(|job| job.cpu.is_this_machine());
        match foreign.first() {
            Some(job) if local.is_empty() => {
                return Err(Error::Usage(format!("job {} is for {}; run it on such a machine", job.id, job.cpu)));
            }
            Some(job) => crate::note(format_args!("warning: left out {} jobs that are for {}", foreign.len(), job.cpu)),
            None => {}
        }
        Ok(local)
    }

    pub fn expected(&self) -> Expected {
        let jobs = self.jobs.iter().map(|job| ExpectedJob { id: job.id.clone(), needs: job.needs.clone() });
        Expected { format: self.format, workflow: self.name.clone(), overridden: self.overridden, jobs: jobs.collect() }
    }
}
