//! A conformance test runner for libcu++. docs/architecture.md maps the modules.

mod cache;
mod changes;
mod cli;
mod commands;
mod compile;
mod ctest;
mod evidence;
mod execute;
mod exit;
mod memo;
mod plan;
mod process;
mod scratch;
mod session;
mod suite;
mod verdict;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    ExitCode::from(commands::dispatch(cli::Cli::parse()).unwrap_or_else(|error| {
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) {
            return 128 + nix::libc::SIGPIPE as u8;
        }
        say("error", &format!("{error:#}"));
        exit::code(&error)
    }))
}

/// Unlike `eprintln!`, survives a closed or full stream.
fn say(level: &str, message: &str) {
    let _ = writeln!(std::io::stderr(), "{level}: {message}");
}

fn warn(message: &str) {
    say("warning", message);
}

#[cfg(test)]
fn seeded_properties() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
