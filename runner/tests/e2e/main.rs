//! The real program, with real compilers. cudatest installs those that the machine lacks.

mod archives;
mod cache;
mod faults;
mod kinds;
mod options;
mod remote_cache;
mod shortcuts;
mod slurm;
mod suites;
mod verdicts;
mod workflow;
mod workspace;
