//! What each subcommand does.

mod batches;
mod cache;
mod exec;
mod init;
mod lint;
mod list;
mod run;
mod setup;

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;

use crate::cli::{Cli, Command, Internal};
use crate::execute::device;

/// Returns the exit code.
pub fn dispatch(cli: Cli) -> Result<u8> {
    match cli.command {
        Command::Run(args) => return run::run(&args),
        Command::Build(args) => return run::build(&args),
        Command::Exec(args) => return exec::exec(&args),
        Command::List(args) => return list::list(&args),
        Command::Lint(tests) => return lint::lint(&tests),
        Command::Report(args) => return Ok(cudatest_report::command::run(args)?),
        Command::Matrix(args) => cudatest_matrix::command::run(args, &setup::catalog()?)?,
        Command::Init(args) => init::init(&args)?,
        Command::Cache { action, place } => cache::act(action, &place)?,
        Command::Toolchain { command, offline } => {
            let options = cudatest_toolchain::Options { offline, gpu: device::first_gpu(), ..Default::default() };
            cudatest_toolchain::command::run(command, &setup::catalog()?, &options)?;
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cudatest", &mut script);
            std::io::stdout().write_all(&script)?;
        }
        Command::Internal(Internal::Reap { scratch, keep }) => crate::process::reaper::serve(&scratch, keep),
        Command::Internal(Internal::Nvrtc { library }) => crate::compile::nvrtc::worker::serve(&library)?,
        Command::Internal(Internal::Kernel) => crate::execute::kernel_worker::serve()?,
        Command::Internal(Internal::Gpus) => crate::execute::device::print_gpus()?,
    }
    Ok(0)
}
