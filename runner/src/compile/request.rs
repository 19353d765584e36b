//! What to compile, and what came of it.

use std::path::{Path, PathBuf};

use cudatest_toolchain::Config;
use serde::{Deserialize, Serialize};

use super::diagnostics;
use crate::cache::Packed;
use crate::process::End;
use crate::suite::directives::takes_a_value;

pub struct Request<'a> {
    pub config: &'a Config,
    /// The compiler's working folder. Relative paths keep a checkout's location out of the code.
    pub root: &'a Path,
    pub source: PathBuf,
    pub product: Product,
    pub options: Options,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Product {
    /// Something to run, if the source has a main.
    Program,
    /// Only the compiler's judgement.
    Diagnostics,
    Ptx,
    /// An object file, for tests to link.
    Object,
}

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Whether main becomes a function for both host and device.
    pub harnessed: bool,
    pub includes: Vec<PathBuf>,
    pub force_includes: Vec<PathBuf>,
    pub defines: Vec<String>,
    pub flags: Vec<String>,
    pub host_flags: Vec<String>,
    pub link_flags: Vec<String>,
    /// Linked into the program. Each is named after its content, so that the cache need not read it.
    pub objects: Vec<PathBuf>,
    /// Whether an object or a library supplies `main` if the source has none.
    pub links_a_main: bool,
}

impl Options {
    /// Files each flag where every compiler understands it, and where it is safe from nvcc's shell.
    pub fn add_flags<'a>(&mut self, flags: impl IntoIterator<Item = &'a String>) {
        let mut flags = flags.into_iter();
        while let Some(flag) = flags.next() {
            let mut value = |rest: &str| if rest.is_empty() { flags.next().cloned() } else { Some(rest.into()) };
            if let Some(rest) = flag.strip_prefix("-D") {
                self.defines.extend(value(rest));
            } else if let Some(rest) = flag.strip_prefix("-I") {
                self.includes.extend(value(rest).map(PathBuf::from));
            } else if flag == "-include" {
                self.force_includes.extend(value("").map(PathBuf::from));
            } else {
                self.flags.push(flag.clone());
                // What follows such a flag belongs to another tool.
                if takes_a_value(flag) {
                    self.flags.extend(flags.next().cloned());
                }
            }
        }
    }
}

impl Request<'_> {
    /// The source as the compiler is given it, where no name can pass for a flag.
    pub fn source_argument(&self) -> PathBuf {
        let looks_like_a_flag = matches!(self.source.as_os_str().as_encoded_bytes().first(), Some(b'-' | b'@'));
        if looks_like_a_flag { Path::new(".").join(&self.source) } else { self.source.clone() }
    }

    /// The test's own folders, then the library under test.
    pub fn include_folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.options.includes.iter().chain(&self.config.library.includes)
    }

    /// Every flag that the user chose, whichever tool it is for.
    pub fn free_flags(&self) -> impl Iterator<Item = &String> {
        let Options { flags, host_flags, link_flags, .. } = &self.options;
        self.config.profile.flags.iter().chain(flags).chain(host_flags).chain(link_flags)
    }
}

/// The name of the executable among a build's artifacts. The others are `SM.ptx`, `SM.cubin` and [`OBJECT`].
pub const PROGRAM: &str = "program";
pub const OBJECT: &str = "object.o";

#[derive(Clone, Serialize, Deserialize)]
pub struct Artifact {
    pub name: String,
    pub content: Packed,
}

/// How a build ended. These are facts: `verdict` says what they mean for a test.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Ending {
    #[error("it compiled")]
    Accepted,
    /// A tool ran and did not succeed. Its output tells whether the code or the toolchain is at fault.
    #[error("{tool} {end}")]
    Failed { tool: String, step: Step, end: End },
    /// cudatest could not carry out the build, for this reason.
    #[error("{0}")]
    Broken(String),
    #[error("the run ended first")]
    Cancelled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Compile,
    Link,
}

impl Ending {
    /// The same ending, of a tool that was linking.
    pub fn in_link(self) -> Self {
        match self {
            Ending::Failed { tool, end, .. } => Ending::Failed { tool, step: Step::Link, end },
            other => other,
        }
    }

    /// Whether a tool failed and its `output` blames the code, so that the same input would fail the same way again.
    pub fn is_rejection(&self, output: &str) -> bool {
        matches!(self, Ending::Failed { tool, end, .. } if diagnostics::toolchain_fault(tool, *end, output).is_none())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Built {
    pub ending: Ending,
    /// All that the tools printed.
    pub output: String,
    /// Empty for a program with no main.
    pub artifacts: Vec<Artifact>,
    /// A libcu++ header that was read from outside the library under test.
    pub foreign_header: Option<String>,
    pub seconds: f64,
}
