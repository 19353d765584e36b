//! A packed build: all that its tests need in order to run, with their compile-time verdicts.
//!
//! It is a tar file. The first member gives the format's version. Each other member is zstd-compressed and named by
//! its own hash, and the last is the manifest.

mod reader;
mod writer;

use cudatest_report::event::{AxisValues, ConfigError};
pub use reader::Reader;
use serde::{Deserialize, Serialize};
pub use writer::Writer;

use super::case::Case;
use crate::plan::selection::BuildSelection;

/// Format 2 added what a test is allowed, the descriptions of defects, the toolkit's version, whether the profile has a
/// sanitizer, whether a test may have cases, each suite's root, and the build's jobs and selection. Format 1 still opens.
const FORMAT: u32 = 2;
const FORMAT_MEMBER: &str = "cudatest-archive";
const FILES: &str = "files/";
const MANIFEST: &str = "manifest/";

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// As `std::env::consts::ARCH` names it.
    arch: String,
    /// The matrix jobs that wrote it, if any.
    #[serde(default)]
    jobs: Vec<String>,
    #[serde(default)]
    selection: BuildSelection,
    sections: Vec<StoredSection>,
}

#[derive(Serialize, Deserialize)]
struct StoredSection {
    config: String,
    axes: AxisValues,
    suite: String,
    #[serde(default)]
    root: Option<String>,
    #[serde(default)]
    toolkit: Option<String>,
    #[serde(default)]
    is_sanitized: bool,
    libraries: Vec<StoredFile>,
    problem: Option<ConfigError>,
    /// The tests that `problem` kept from being built.
    blocked: Vec<String>,
    cases: Vec<StoredCase>,
}

#[derive(Serialize, Deserialize)]
struct StoredCase {
    case: Case,
    artifacts: Vec<StoredFile>,
    data: Vec<StoredFile>,
}

#[derive(Serialize, Deserialize)]
struct StoredFile {
    name: String,
    hash: String,
}
