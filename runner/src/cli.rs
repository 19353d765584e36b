//! The command line.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use cudatest_report::Color;
use cudatest_toolchain::{Compiler, SmChoice, StdChoice};
use regex::Regex;

use crate::execute::device::DeviceChoice;
use crate::plan::selection::{Shard, pattern};
use crate::suite::allow::Allowance;
use crate::suite::directives::{MAX_TIMEOUT_SECONDS, seconds};

const AXES: &str = "Axes (commas list values, and lists multiply)";
const SELECTION: &str = "Selection";
const RUNNING: &str = "Running";
const OUTPUT: &str = "Output";
const CACHE: &str = "Cache";
const AXIS_IDS: [&str; 7] = ["std", "sm", "compiler", "ctk", "host", "library", "profile"];
/// The project's own build has settled these.
const NOT_WITH_CTEST: [&str; 13] = [
    "std",
    "compiler",
    "ctk",
    "host",
    "library",
    "profile",
    "paths",
    "suite_file",
    "archive",
    "workflow",
    "job",
    "slurm",
    "changed_since",
];

/// Builds and runs CUDA tests, on a GPU or on an emulator that finds data races, and reports.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 120,
    after_help = "\
Exit codes: 0 all as expected; 1 a test had a bad status; 2 bad usage or configuration; 3 a toolchain, a device or \
expected results are missing or broken, or a test could not be finished on its device; 4 no test was selected; 128+N ended by signal N."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile, run and report
    Run(Box<Run>),
    /// Compile only
    Build(Box<Build>),
    /// Run one ready-made CUDA program on the GPU, or on the emulator with its checks
    Exec(Exec),
    /// Show each test, and whether it applies
    List(Box<List>),
    /// Validate a workflow of ci/matrix.toml and expand it into jobs
    Matrix(cudatest_matrix::command::Args),
    /// Merge result files into JUnit, Markdown and HTML
    Report(cudatest_report::command::Args),
    /// List, install and check toolkits and compilers
    Toolchain {
        #[command(subcommand)]
        command: cudatest_toolchain::command::Command,
        /// Refuse to install anything
        #[arg(long, global = true)]
        offline: bool,
    },
    /// Write a suite.toml for a tree of tests
    Init(Init),
    /// Find what silently loses coverage in a suite
    Lint(Tests),
    /// Show or empty the build cache
    Cache {
        #[arg(value_enum)]
        action: CacheAction,
        #[command(flatten)]
        place: CachePlace,
    },
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
    #[command(subcommand, hide = true)]
    Internal(Internal),
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum CacheAction {
    Stats,
    Clean,
}

/// The worker processes.
#[derive(Subcommand)]
pub enum Internal {
    Reap {
        scratch: PathBuf,
        #[arg(long)]
        keep: bool,
    },
    Nvrtc {
        library: PathBuf,
    },
    Kernel,
    Gpus,
}

#[derive(Args, Clone)]
pub struct Tests {
    /// Tests, .cu files, folders, suites or built-in suites [default: the suite around here, else those under ./suites, else all under here, else the built-in ones]
    #[arg(value_name = "PATH", help_heading = None)]
    pub paths: Vec<PathBuf>,
    /// Use a suite.toml that is kept outside the tests' tree
    #[arg(long, value_name = "FILE", help_heading = SELECTION)]
    pub suite_file: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = AXES)]
pub struct Axes {
    /// 11, 14, 17, 20, 23, min, max or all [default: 17]
    #[arg(long, value_delimiter = ',')]
    pub std: Vec<StdChoice>,
    /// 90, 90a, 90-virtual or native; '75;90' is one binary for both [default: the GPU's, else 90]
    #[arg(long, value_delimiter = ',')]
    pub sm: Vec<SmChoice>,
    /// nvcc, clang-cuda or nvrtc [default: nvcc]
    #[arg(long, value_delimiter = ',')]
    pub compiler: Vec<Compiler>,
    /// CUDA toolkit: a version, a name in toolchains.toml or a path [default: the machine's, else one is installed]
    #[arg(long, value_delimiter = ',')]
    pub ctk: Vec<String>,
    /// Host compiler: gcc-12, clang-19, a name in toolchains.toml or a path [default: the machine's if it fits]
    #[arg(long, value_delimiter = ',')]
    pub host: Vec<String>,
    /// The libcu++ under test: a CCCL checkout, an include folder, a release or a range such as 2.4..3.0 [default: the suite's, else the toolkit's]
    #[arg(long, value_delimiter = ',')]
    pub library: Vec<String>,
    /// release, debug, tsan, asan, ubsan, or flags named in toolchains.toml [default: release]
    #[arg(long, value_delimiter = ',')]
    pub profile: Vec<String>,
    /// Refuse to install a missing toolchain
    #[arg(long)]
    pub offline: bool,
}

#[derive(Args)]
#[command(next_help_heading = SELECTION)]
pub struct Selection {
    /// Only tests whose path matches, and cases whose PATH::NAME does; capitals make no difference
    #[arg(long, value_name = "RE", env = "LIT_FILTER", value_parser = pattern)]
    pub filter: Option<Regex>,
    /// No test or case that matches
    #[arg(long, value_name = "RE", env = "LIT_FILTER_OUT", value_parser = pattern)]
    pub filter_out: Option<Regex>,
    /// Only tests that read a file which has changed since this git revision
    #[arg(long, value_name = "REV")]
    pub changed_since: Option<String>,
    /// Only part K of N; a test stays in its part as others come and go
    #[arg(long, value_name = "K/N", conflicts_with = "num_shards")]
    pub shard: Option<Shard>,
    /// With --run-shard, lit's spelling of --shard
    #[arg(long, value_name = "N", requires = "run_shard")]
    pub num_shards: Option<u64>,
    /// Counts from 1
    #[arg(long, value_name = "K", requires = "num_shards")]
    pub run_shard: Option<u64>,
}

#[derive(Args)]
pub struct CachePlace {
    /// Where builds are cached [default: cudatest under XDG_CACHE_HOME or ~/.cache]
    #[arg(long, value_name = "DIR", env = "CUDATEST_CACHE_DIR", help_heading = CACHE)]
    pub cache_dir: Option<PathBuf>,
    /// The cache's size limit, such as 500M
    #[arg(long, value_name = "SIZE", env = "CUDATEST_CACHE_SIZE", default_value = "10G", value_parser = size, help_heading = CACHE)]
    pub cache_size: u64,
}

#[derive(Args)]
#[command(next_help_heading = CACHE)]
pub struct Cache {
    #[command(flatten)]
    pub place: CachePlace,
    /// Neither read nor store builds
    #[arg(long)]
    pub no_cache: bool,
    /// Share builds through s3://BUCKET/PREFIX, with the endpoint and keys in the AWS_* variables
    #[arg(long, value_name = "URL", env = "CUDATEST_REMOTE_CACHE")]
    pub remote_cache: Option<String>,
    /// Never write to the remote cache, as on an untrusted branch
    #[arg(long, env = "CUDATEST_REMOTE_CACHE_READ_ONLY")]
    pub remote_cache_read_only: bool,
    /// Compile with the plain commands: no replayed steps, snapshots, precompiled headers or cache
    #[arg(long)]
    pub no_shortcuts: bool,
}

#[derive(Args)]
#[command(next_help_heading = OUTPUT)]
pub struct Output {
    /// Write JUnit XML
    #[arg(long, value_name = "FILE", visible_alias = "xunit-xml-output")]
    pub junit: Option<PathBuf>,
    /// Write JSON Lines as results arrive
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write a Markdown summary
    #[arg(long, value_name = "FILE")]
    pub markdown: Option<PathBuf>,
    /// Write a self-contained HTML page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Earlier results, as a file or a folder; only a failure that they lack fails the run
    #[arg(long, value_name = "RESULTS")]
    pub baseline: Vec<PathBuf>,
    /// Show the output of failures, and why a test was rebuilt
    #[arg(short, long, action = clap::ArgAction::Count)]
    pub verbose: u8,
    /// Show the output of every test
    #[arg(short = 'a', long)]
    pub show_all: bool,
    /// Show no line for a good result
    #[arg(short, long)]
    pub succinct: bool,
    /// Show only failures and the verdict
    #[arg(short, long)]
    pub quiet: bool,
    /// List the slowest tests
    #[arg(long)]
    pub time_tests: bool,
    /// When to use colour
    #[arg(long, value_enum, default_value_t, value_name = "WHEN")]
    pub color: Color,
    /// Keep each test's files and commands under DIR; builds afresh
    #[arg(long, value_name = "DIR")]
    pub keep: Option<PathBuf>,
}

/// What `run` and `build` share.
#[derive(Args)]
#[command(group = clap::ArgGroup::new("from_matrix").args(["workflow", "job"]).conflicts_with_all(AXIS_IDS))]
pub struct Work {
    #[command(flatten)]
    pub tests: Tests,
    #[command(flatten)]
    pub axes: Axes,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub choice: cudatest_matrix::Choice,
    /// Only tests that failed last time, each first with the seed that it failed with
    #[arg(long, help_heading = SELECTION)]
    pub failed: bool,
    /// Compiles and emulated runs at a time [default: as cores and memory allow]
    #[arg(short, long, visible_alias = "workers", value_name = "N", help_heading = RUNNING)]
    pub jobs: Option<NonZeroUsize>,
    /// Seconds that a test without a TIMEOUT: line may run; 0 for no limit [default: the suite's, else 200]
    #[arg(long, value_name = "S", value_parser = timeout, help_heading = RUNNING)]
    pub timeout: Option<f64>,
    /// Cancel the rest after N bad results
    #[arg(long, value_name = "N", help_heading = RUNNING)]
    pub max_failures: Option<NonZeroUsize>,
    /// Cancel the rest after S seconds
    #[arg(long, value_name = "S", value_parser = seconds, help_heading = RUNNING)]
    pub max_time: Option<f64>,
    /// Tests that are expected to fail, separated by semicolons
    #[arg(long, value_name = "LIST", value_delimiter = ';', env = "LIT_XFAIL", help_heading = RUNNING)]
    pub xfail: Vec<String>,
    /// What does not count as a failure, besides what the tests and their suite allow
    #[arg(long, value_enum, value_name = "WHAT", value_delimiter = ',', help_heading = RUNNING)]
    pub allow: Vec<Allowance>,
    /// Count partial results and known defects as failures
    #[arg(long, help_heading = RUNNING)]
    pub strict: bool,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub cache: Cache,
}

#[derive(Args)]
pub struct Build {
    /// Pack what the tests need to run
    #[arg(long, value_name = "FILE")]
    pub archive: Option<PathBuf>,
    #[command(flatten)]
    pub work: Work,
}

#[derive(Args)]
pub struct Run {
    /// Run a packed build; needs no compiler and no sources
    #[arg(long, value_name = "FILE", conflicts_with_all = AXIS_IDS, conflicts_with_all = ["paths", "suite_file", "workflow", "changed_since"])]
    pub archive: Option<PathBuf>,
    #[command(flatten)]
    pub ctest: Ctest,
    #[command(flatten)]
    pub work: Work,
    #[command(flatten)]
    pub execution: Execution,
    #[command(flatten)]
    pub slurm: cudatest_matrix::slurm::Args,
}

#[derive(Args)]
#[command(next_help_heading = "CMake projects")]
pub struct Ctest {
    /// Run the tests that CTest lists in this build folder, which must be built already
    #[arg(long = "ctest", id = "ctest", value_name = "DIR", conflicts_with_all = NOT_WITH_CTEST)]
    pub folder: Option<PathBuf>,
    /// Give each case of a Catch2 or GoogleTest program a process and a result of its own
    #[arg(long, requires = "ctest")]
    pub cases: bool,
    /// The configuration to test, where the build folder holds several
    #[arg(short = 'C', long, value_name = "NAME", requires = "ctest")]
    pub build_config: Option<String>,
}

#[derive(Args)]
#[command(after_help = "\
It ends with the program's status. If that is 0 but a kernel faulted or raced, or a launch was refused unseen, it \
ends with 1. It ends with 3 if the emulator \
could not finish the program, and with 124 after a timeout.")]
pub struct Exec {
    /// Where the kernels run
    #[arg(long, value_enum, default_value = "auto")]
    pub device: DeviceChoice,
    /// The GPU that the emulator presents, such as 80 or 90a [default: 90]
    #[arg(long)]
    pub sm: Option<SmChoice>,
    /// The seed of the emulator's thread schedule
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// What does not count as a failure
    #[arg(long, value_enum, value_name = "WHAT", value_delimiter = ',')]
    pub allow: Vec<Allowance>,
    /// Seconds that the program may run [default: no limit]
    #[arg(long, value_name = "S", value_parser = timeout)]
    pub timeout: Option<f64>,
    /// The program and its arguments
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
#[command(next_help_heading = RUNNING)]
pub struct Execution {
    /// Where the device half runs
    #[arg(long, value_enum, default_value = "auto")]
    pub device: DeviceChoice,
    /// Tests on each GPU at a time
    #[arg(long, value_name = "N", default_value = "2")]
    pub gpu_jobs: NonZeroUsize,
    /// Run a failed test up to N more times; a later pass is flaky
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub retries: u32,
    /// Run each test N times, with successive seeds, until it fails
    #[arg(long, value_name = "N", default_value = "1")]
    pub repeat: NonZeroU32,
    /// The seed of the emulator's thread schedule
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Run each test under this command, such as 'compute-sanitizer --error-exitcode 1'
    #[arg(long, value_name = "CMD")]
    pub wrapper: Option<String>,
    /// Arguments for each test's program
    #[arg(value_name = "ARG", last = true, help_heading = None)]
    pub arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    pub tests: Tests,
    /// Write JSON Lines
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Add each test's plain compiler command to the JSON, and keep the files that it needs under DIR
    #[arg(long, value_name = "DIR", requires = "json")]
    pub commands: Option<PathBuf>,
    /// Print only the counts
    #[arg(short, long)]
    pub quiet: bool,
    /// Settle the features `gpu` and `emulator` [default: a test is runnable if it is on either]
    #[arg(long, value_enum)]
    pub device: Option<DeviceChoice>,
    #[command(flatten)]
    pub axes: Axes,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub cache: Cache,
}

#[derive(Args)]
pub struct Init {
    /// The folder that holds the tests
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// An include folder
    #[arg(short = 'I', value_name = "DIR")]
    pub include_folders: Vec<PathBuf>,
    /// A definition
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    pub definitions: Vec<String>,
    /// A header to include before each test
    #[arg(long = "include", value_name = "HEADER")]
    pub force_includes: Vec<PathBuf>,
    /// Write this file instead of DIR/suite.toml
    #[arg(long, value_name = "FILE")]
    pub suite_file: Option<PathBuf>,
}

fn timeout(text: &str) -> Result<f64, String> {
    if text == "0" { Ok(MAX_TIMEOUT_SECONDS) } else { seconds(text) }
}

fn size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_uppercase();
    let text = text.trim_end_matches(['B', 'I']);
    let shift = text.chars().last().and_then(|unit| "KMGT".find(unit)).map_or(0, |index| 10 * (index + 1));
    let number = text[..text.len() - usize::from(shift > 0)].trim().parse::<f64>().ok().filter(|number| *number >= 0.0);
    number
        .map(|number| (number * (1u64 << shift) as f64) as u64)
        .ok_or_else(|| "expected a size such as 500M or 10G".into())
}

#[test]
fn the_definition_is_consistent() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}
