//! `cudatest report`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::expect::{Expected, PLAN_FORMAT};
use crate::outputs::{Color, Outputs, Verbosity};
use crate::{junit, merge};

#[derive(Debug, clap::Args)]
#[group(id = "report")]
pub struct Args {
    /// Files written by --json, or folders to search for *.jsonl
    #[arg(required_unless_present = "expect")]
    pub results: Vec<PathBuf>,
    /// The plan from `cudatest matrix --format json`: every job in it must have results
    #[arg(long, value_name = "PLAN")]
    pub expect: Option<PathBuf>,
    /// Earlier results, as a file or a folder; only a failure that they lack fails the report
    #[arg(long, value_name = "RESULTS")]
    pub baseline: Vec<PathBuf>,
    /// Write JUnit XML; what does not fit goes to FILE's .part2.xml and so on
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// The most test cases in one JUnit file
    #[arg(long, value_name = "N", default_value_t = NonZeroUsize::new(junit::MAX_CASES).unwrap())]
    pub junit_max_cases: NonZeroUsize,
    /// Write a Markdown summary; under GitHub Actions, also print annotations
    #[arg(long, value_name = "FILE")]
    pub markdown: Option<PathBuf>,
    /// Write one self-contained HTML page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write all the runs as one result file
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Print GitHub annotations
    #[arg(long)]
    pub annotations: bool,
    /// List the slowest tests
    #[arg(long)]
    pub time_tests: bool,
    /// List every failure of every cause
    #[arg(short, long)]
    pub verbose: bool,
    /// Print only failures, problems and the verdict
    #[arg(short, long, conflicts_with = "verbose")]
    pub quiet: bool,
    /// When to use colours
    #[arg(long, value_name = "WHEN", value_enum, default_value_t)]
    pub color: Color,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot use the plan {}: {reason}; write one with `cudatest matrix WORKFLOW --format json`", path.display())]
    Plan { path: PathBuf, reason: String },
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl Error {
    /// Both kinds are mistakes in the command; missing or broken results are part of the report instead.
    pub fn exit_code(&self) -> u8 {
        2
    }
}

pub fn run(args: Args) -> Result<u8, Error> {
    let plan = args.expect.map(|path| read_plan(&path).map_err(|reason| Error::Plan { path, reason })).transpose()?;
    let verbosity = match (args.verbose, args.quiet) {
        (true, _) => Verbosity::Verbose,
        (_, true) => Verbosity::Quiet,
        _ => Verbosity::Normal,
    };
    let Args { json, junit, markdown, html, color, time_tests, baseline, .. } = args;
    let outputs = Outputs { json, junit, markdown, html, verbosity, color, time_tests, baseline };
    Ok(merge::merge_with(&args.results, plan.as_ref(), outputs, |publisher| {
        publisher.junit_max_cases = args.junit_max_cases.get();
        publisher.annotations |= args.annotations;
    })?)
}

fn read_plan(path: &Path) -> Result<Expected, String> {
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    let text = String::from_utf8_lossy(&bytes);
    let plan: Expected =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
    if plan.format != PLAN_FORMAT {
        return Err(format!("it is in format {}, but this cudatest reads format {PLAN_FORMAT}", plan.format));
    }
    Ok(plan)
}
