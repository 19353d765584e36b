//! The event stream: what `--json` stores, one event a line, and all that a reporter sees.

use serde::{Deserialize, Serialize};

/// The version of the stored format.
pub const FORMAT: u32 = 1;

/// A stream is `Start`, then each configuration's `Config` and `Plan`s, then results in any order, then `End`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    Start(Start),
    Config(ConfigInfo),
    Plan(Plan),
    ConfigError(ConfigError),
    Result(TestResult),
    End(End),
    /// Follows the last `End` under `--baseline`. Readers pass over it, so each result still counts as it is.
    Comparison(Changes),
}

impl Event {
    /// The event as one line. It is written in one call, so a run that is killed damages only its last line.
    pub(crate) fn to_line(&self) -> serde_json::Result<Vec<u8>> {
        let mut line = serde_json::to_vec(self)?;
        line.push(b'\n');
        Ok(line)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub format: u32,
    /// The version of the program that wrote the stream.
    pub cudatest: String,
    pub mode: Mode,
    /// The CPU architecture, as `std::env::consts::ARCH` names it. One configuration can run on several.
    #[serde(default)]
    pub arch: String,
    /// The matrix jobs that this run carries out, if any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub jobs: Vec<String>,
    /// `K/N`, when this run is one shard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<String>,
    /// The words after `--`, which may decide the cases that a program lists.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
    pub strict: bool,
    /// Seconds since the Unix epoch.
    pub started: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Build,
    Run,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ConfigInfo {
    pub config: String,
    pub axes: AxisValues,
    pub device: Device,
    /// The GPU's name, when tests run on one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gpu: Option<String>,
    /// The matrix row's `repeat` and `wrapper`, as in a job's id.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub run_options: String,
}

/// Each value as the option of the same name takes it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AxisValues {
    pub compiler: String,
    pub ctk: String,
    /// Absent under NVRTC.
    pub host: Option<String>,
    pub std: String,
    pub sm: String,
    /// Absent for the toolkit's own.
    pub library: Option<String>,
    pub profile: String,
}

/// The tests of one suite that must each get a result in one configuration.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub config: String,
    pub suite: String,
    /// Where the suite is, seen from the current folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    pub tests: Vec<String>,
    /// The files and folders under the suite's root that were searched for tests. `""` is the root itself.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub searched: Vec<String>,
    /// The tests that were found there and left out, as by `--filter` or `--shard`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unselected: Vec<String>,
    /// The filters, in words, of a run that holds one shard of the files. Some shard must have a test that passes them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sought: Vec<String>,
}

/// What differs from the baseline.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub changes: Vec<Change>,
    /// What could not be compared, and why.
    pub gaps: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub change: ChangeKind,
    pub suite: String,
    pub test: String,
    pub config: String,
    /// The GPU's name, `emulator`, `host only` or `build only`, followed by the row's run options.
    pub place: String,
    /// `None` on the side that has no result.
    pub was: Option<Status>,
    pub now: Option<Status>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChangeKind {
    NewFailure,
    /// It had a verdict, and is now gone, skipped or expected to fail.
    Vanished,
    Fixed,
    OldFailure,
}

/// A broken toolchain or device. It is reported once; the tests that it blocks are `error` with `blocked` set.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ConfigError {
    pub config: String,
    pub message: String,
    pub output: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TestResult {
    /// The path under the suite's root.
    pub test: String,
    pub suite: String,
    pub config: String,
    pub status: Status,
    /// Where the device half ran; `none` when nothing ran on a device.
    pub device: Device,
    /// No compiler ran.
    pub cached: bool,
    pub seconds: f64,
    /// When work on the test began, in seconds after the run's start.
    #[serde(default)]
    pub start: f64,
    /// The part of `seconds` spent running the test.
    #[serde(default)]
    pub run_seconds: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defect: Option<String>,
    /// What the library gets wrong in that defect.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub defect_description: String,
    /// The seed of the run that did not pass.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// One line that gives the reason for the status.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The few lines of output that decided the status.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub diagnostic: String,
    /// What the compiler and the test printed, cut to its head and tail.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// The output of each failed attempt before the last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<String>,
    /// A shell command that runs this test alone; given with a bad status.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reproduce: String,
    /// Why the cache could not serve the build.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rebuilt: String,
    /// A line for each compile shortcut that was tried: that it was used, or why it was declined.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shortcuts: Vec<String>,
    /// A `ConfigError` kept the test from a verdict.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub blocked: bool,
    /// It is `partial` on a device, and that was not allowed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub incomplete: bool,
}

impl TestResult {
    /// Whether it fails a run.
    pub fn is_bad(&self, strict: bool) -> bool {
        self.incomplete || self.status.is_bad(strict)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Pass,
    Flaky,
    Xfail,
    Unsupported,
    Built,
    Partial,
    Fail,
    Timeout,
    Xpass,
    #[default]
    Error,
    Cancelled,
}

impl Status {
    pub const ALL: [Self; 11] = [
        Self::Pass,
        Self::Flaky,
        Self::Xfail,
        Self::Unsupported,
        Self::Built,
        Self::Partial,
        Self::Fail,
        Self::Timeout,
        Self::Xpass,
        Self::Error,
        Self::Cancelled,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Flaky => "flaky",
            Self::Xfail => "xfail",
            Self::Unsupported => "unsupported",
            Self::Built => "built",
            Self::Partial => "partial",
            Self::Fail => "fail",
            Self::Timeout => "timeout",
            Self::Xpass => "xpass",
            Self::Error => "error",
            Self::Cancelled => "cancelled",
        }
    }

    fn is_bad(self, strict: bool) -> bool {
        match self {
            Self::Pass | Self::Flaky | Self::Xfail | Self::Unsupported | Self::Built => false,
            Self::Partial => strict,
            Self::Fail | Self::Timeout | Self::Xpass | Self::Error | Self::Cancelled => true,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Device {
    Gpu,
    Emulator,
    #[default]
    None,
}

impl Device {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gpu => "gpu",
            Self::Emulator => "emulator",
            Self::None => "none",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct End {
    pub seconds: f64,
    pub cache: CacheUse,
    /// The signal that ended the run early.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signal: Option<i32>,
    /// How many results the stream holds. The reporter fills it in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub results: Option<usize>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct CacheUse {
    /// Builds served whole.
    pub hits: u64,
    pub misses: u64,
    /// Compiler steps served within the misses.
    pub step_hits: u64,
    pub saved_seconds: f64,
}

impl CacheUse {
    pub fn add(&mut self, more: CacheUse) {
        self.hits = self.hits.saturating_add(more.hits);
        self.misses = self.misses.saturating_add(more.misses);
        self.step_hits = self.step_hits.saturating_add(more.step_hits);
        self.saved_seconds += more.saved_seconds;
    }
}
