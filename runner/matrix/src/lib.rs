//! The CI matrix: named workflows, expanded into build jobs and the test jobs that consume them.

mod choice;
pub mod command;
mod expand;
mod file;
mod github;
mod gitlab;
mod job;
mod scope;
pub mod slurm;

pub use choice::{Choice, DEFAULT_FILE};
pub use cudatest_toolchain::Error;
pub use expand::Matrix;
pub use job::{Cpu, Job, Kind, Workflow, device_of, has_a_scope, is_job_of, is_test_of};
pub use scope::{RunOptions, Scope};

/// Unlike `eprintln!`, survives a closed stream.
fn note(line: impl std::fmt::Display) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{line}");
}
