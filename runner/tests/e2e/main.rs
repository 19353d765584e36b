//! The real program, with real compilers. cudatest installs those that the machine lacks.

mod allow;
mod archives;
mod cache;
mod differential;
mod false_passes;
mod faults;
mod kinds;
mod locations;
mod marks;
mod memory;
mod options;
mod remote_cache;
mod sanitizers;
mod scripts;
mod selection;
mod shortcuts;
mod slurm;
mod suites;
mod verdicts;
mod workflow;
mod workspace;
mod written;
