//! Hands the options of `cudatest run --slurm` on to the jobs.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

/// What the submitting process acts on itself, or sets for each job.
const KEPT: [&str; 15] = [
    "baseline",
    "workflow",
    "job",
    "matrix",
    "slurm",
    "slurm_dir",
    "slurm_deadline",
    "archive",
    "device",
    "json",
    "junit",
    "markdown",
    "html",
    "color",
    "verbose",
];
/// What only a job that reads the sources can use.
const BUILD_ONLY: [&str; 4] = ["changed_since", "paths", "suite_file", "failed"];

pub struct Forwarded {
    pub build: Vec<OsString>,
    pub test: Vec<OsString>,
}

impl Forwarded {
    /// `cli` is the whole program's definition, by which this process's arguments have been parsed once already.
    pub fn from_command_line(mut cli: Command) -> Forwarded {
        let matches = cli.get_matches_mut();
        let given = matches.subcommand_matches("run").expect("--slurm belongs to run");
        let arguments = |name| cli.find_subcommand(name).expect("a subcommand of cudatest").get_arguments();
        let is_passed = |arg: &&Arg| {
            let id = arg.get_id().as_str();
            !KEPT.contains(&id) && given.value_source(id) == Some(ValueSource::CommandLine)
        };
        let mut passed: Vec<&Arg> = arguments("run").filter(is_passed).collect();
        passed.sort_by_key(|arg| (arg.is_positional(), arg.is_last_set()));
        let for_build = passed.iter().filter(|arg| arguments("build").any(|own| own.get_id() == arg.get_id()));
        let for_test = passed.iter().filter(|arg| !BUILD_ONLY.contains(&arg.get_id().as_str()));
        Forwarded {
            build: for_build.flat_map(|arg| words(arg, given)).collect(),
            test: for_test.flat_map(|arg| words(arg, given)).collect(),
        }
    }
}

fn words(arg: &Arg, given: &ArgMatches) -> Vec<OsString> {
    let values = given.get_raw(arg.get_id().as_str()).into_iter().flatten();
    match arg.get_long() {
        None => arg.is_last_set().then(|| "--".into()).into_iter().chain(values.map(OsString::from)).collect(),
        Some(name) if arg.get_action().takes_values() => {
            values.map(|value| [format!("--{name}=").as_ref(), value].into_iter().collect()).collect()
        }
        Some(name) => vec![format!("--{name}").into()],
    }
}
