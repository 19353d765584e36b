//! The real program, with real compilers. cudatest installs those that the machine lacks.

mod allow;
mod archives;
mod cache;
mod differential;
mod false_passes;
mod faults;
mod frameworks;
mod kinds;
mod locations;
mod marks;
mod memory;
mod options;
mod programs;
mod ready_made;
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
