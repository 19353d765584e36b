//! The folder that the submitting process and the nodes share.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cudatest_report::event::{ConfigError, End, Event, FORMAT, Start};

use crate::{Job, Workflow};

pub struct Folder(pub PathBuf);

impl Folder {
    /// A new folder each time, so that no result of an earlier run can pass for this one's.
    pub fn create(parent: &Path, workflow: &Workflow) -> io::Result<Folder> {
        fs::create_dir_all(parent)?;
        let folder = Folder(tempfile::Builder::new().prefix("run-").tempdir_in(std::path::absolute(parent)?)?.keep());
        for part in ["archives", "logs", "results"] {
            fs::create_dir(folder.0.join(part))?;
        }
        fs::write(folder.script(), include_str!("job.sh"))?;
        fs::write(folder.0.join("plan.json"), serde_json::to_vec_pretty(workflow)?)?;
        Ok(folder)
    }

    pub fn script(&self) -> PathBuf {
        self.0.join("job.sh")
    }

    pub fn results(&self) -> PathBuf {
        self.0.join("results")
    }

    pub fn result(&self, job: &Job) -> PathBuf {
        self.results().join(format!("{}.jsonl", job.id))
    }

    pub fn log(&self, job: &Job) -> PathBuf {
        self.0.join(format!("logs/{}.log", job.id))
    }

    /// The archive that a build job writes and its test jobs read.
    pub fn archive(&self, job: &Job) -> PathBuf {
        self.0.join(format!("archives/{}.tar", job.needs.as_ref().unwrap_or(&job.id)))
    }

    /// Whether a build job ran to its end with a working toolchain. Tests that did not compile are in its archive too.
    pub fn has_whole_build(&self, build_id: &str) -> bool {
        let text = fs::read_to_string(self.results().join(format!("{build_id}.jsonl"))).unwrap_or_default();
        let events: Vec<Event> = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        matches!(events.last(), Some(Event::End(End { signal: None, .. })))
            && !events.iter().any(|event| matches!(event, Event::ConfigError(_)))
    }

    /// Stands in for the results of a job that never started, so that every report gives the reason.
    pub fn record_never_ran(&self, job: &Job, reason: &str) -> io::Result<()> {
        let start = Start {
            format: FORMAT,
            cudatest: env!("CARGO_PKG_VERSION").into(),
            mode: job.mode(),
            arch: std::env::consts::ARCH.into(),
            jobs: vec![job.id.clone()],
            shard: None,
            arguments: Vec::new(),
            strict: false,
            started: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64(),
        };
        let (config, message) = (job.combination.id(), format!("never ran: {reason}"));
        let problem = ConfigError { config, message, output: String::new() };
        let mut file = File::create_new(self.result(job))?;
        for event in [Event::Start(start), Event::ConfigError(problem), Event::End(End::default())] {
            writeln!(file, "{}", serde_json::to_string(&event)?)?;
        }
        Ok(())
    }
}
