//! Which outputs to write, and the writing of them from a full ledger.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::baseline::Baseline;
use crate::event::Event;
use crate::merge::ResultFile;
use crate::report::Report;
use crate::{annotations, html, junit, markdown, screen, summary};

#[derive(Debug, Clone, Default)]
pub struct Outputs {
    pub json: Option<PathBuf>,
    pub junit: Option<PathBuf>,
    pub markdown: Option<PathBuf>,
    pub html: Option<PathBuf>,
    pub verbosity: Verbosity,
    pub color: Color,
    pub time_tests: bool,
    /// Result files, or folders of them, to compare with.
    pub baseline: Vec<PathBuf>,
}

impl Outputs {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.json, &self.junit, &self.markdown, &self.html].into_iter().flatten()
    }

    /// Fails if the baseline cannot be used, or would be overwritten.
    pub fn check_baseline(&self) -> io::Result<()> {
        self.load_baseline().map(drop)
    }

    pub(crate) fn load_baseline(&self) -> io::Result<Option<Box<Baseline>>> {
        let baseline = Baseline::load(&self.baseline)?;
        baseline.iter().try_for_each(|baseline| self.refuse_overwriting(baseline.files(), "part of the baseline"))?;
        Ok(baseline)
    }

    pub(crate) fn refuse_overwriting(&self, inputs: &[ResultFile], what: &str) -> io::Result<()> {
        let is_input =
            |output: &&PathBuf| output.canonicalize().is_ok_and(|real| inputs.iter().any(|file| file.real == real));
        self.files().find(is_input).map_or(Ok(()), |output| {
            let message = format!("{} is {what}; write the report elsewhere", output.display());
            Err(io::Error::new(io::ErrorKind::InvalidInput, message))
        })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    /// Only failures, problems and the verdict.
    Quiet,
    /// No line for a good result.
    Succinct,
    #[default]
    Normal,
    /// Also the output of failures, and why a test was rebuilt.
    Verbose,
    /// Also the output of every test.
    All,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Color {
    #[default]
    Auto,
    Always,
    Never,
}

pub struct Output {
    pub path: PathBuf,
    pub file: File,
}

impl Output {
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes).map_err(|error| cannot_write(&self.path, error))
    }
}

pub fn create(path: &Path) -> io::Result<Output> {
    let file = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path));
    Ok(Output { path: path.to_owned(), file: file.map_err(|error| cannot_write(path, error))? })
}

fn cannot_write(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

/// The outputs that are written at the end, with their files already open.
pub struct Publisher {
    outputs: Outputs,
    junit: Option<Output>,
    markdown: Option<Output>,
    html: Option<Output>,
    pub junit_max_cases: usize,
    pub annotations: bool,
}

impl Publisher {
    pub fn open(outputs: Outputs) -> io::Result<Self> {
        let open = |path: &Option<PathBuf>| path.as_deref().map(create).transpose();
        Ok(Self {
            junit: open(&outputs.junit)?,
            markdown: open(&outputs.markdown)?,
            html: open(&outputs.html)?,
            junit_max_cases: junit::MAX_CASES,
            annotations: outputs.markdown.is_some() && std::env::var("GITHUB_ACTIONS").is_ok_and(|on| on == "true"),
            outputs,
        })
    }

    /// Writes every output, even when one of them fails. `json` already holds the results.
    pub fn publish(self, report: &Report, json: Option<Output>, failures_per_cause: usize) -> io::Result<()> {
        let json = json.zip(report.comparison.as_ref()).map_or(Ok(()), |(mut output, comparison)| {
            output.write(&Event::Comparison(comparison.to_event()).to_line()?)
        });
        let mut notes = Vec::new();
        let junit = self.junit.map_or(Ok(()), |output| {
            let path = output.path.clone();
            let parts = junit::write(report, output, self.junit_max_cases).map_err(|e| cannot_write(&path, e))?;
            if parts > 1 {
                let last = junit::part_path(&path, parts);
                notes.push(format!("JUnit is in {parts} files, {} to {}", path.display(), last.display()));
            }
            Ok(())
        });
        let markdown = self.markdown.map_or(Ok(()), |mut output| output.write(markdown::render(report)?.as_bytes()));
        let html = self.html.map_or(Ok(()), |mut output| output.write(html::render(report)?.as_bytes()));
        if self.annotations {
            screen::print(&annotations::render(report)?)?;
        }
        summary::print(report, &self.outputs, failures_per_cause, &notes).and(json).and(junit).and(markdown).and(html)
    }
}
