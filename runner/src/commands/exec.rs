//! `cudatest exec`: one ready-made program on the chosen device.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use cudatest_report::event::Status;
use nix::libc::SIGKILL;
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use super::setup;
use crate::cli;
use crate::ctest::Acceptance;
use crate::evidence::RunEvidence;
use crate::execute::{Code, Executor, Output, Run, Runtime, Slot, device};
use crate::exit::{BROKEN, refuse};
use crate::plan::Expectation;
use crate::process::{End, Invocation, interrupt};
use crate::suite::Kind;
use crate::suite::allow::Allowance;
use crate::suite::directives::MAX_TIMEOUT_SECONDS;
use crate::verdict::{Terms, Trial, Verdict, conclude, judge_run};

/// As `timeout` of GNU coreutils has it.
const TIMED_OUT: u8 = 124;

pub fn exec(args: &cli::Exec) -> Result<u8> {
    let [program, arguments @ ..] = &args.command[..] else { refuse!("name a program after --") };
    let (end, verdict) = run(args, &invocation(program, arguments)?)?;
    // The program has shown a plain failure itself.
    if let Some(verdict) = &verdict {
        crate::say(
            &format!("cudatest: {}", verdict.status.name()),
            format!("{}\n{}", verdict.message, verdict.diagnostic).trim_end(),
        );
    }
    match (end, verdict) {
        (End::TimedOut, _) => Ok(TIMED_OUT),
        // After a gap, the program's own status may only say that a call was refused, or that it skipped itself.
        (_, Some(verdict)) if verdict.incomplete || verdict.status == Status::Error => Ok(BROKEN),
        (End::Exited(0), Some(verdict)) if verdict.is_a_failure() => Ok(1),
        (End::Exited(status), _) => Ok(status as u8),
        (End::Signalled(signal), _) => end_by(signal),
        (End::Cancelled, _) => end_by(interrupt::signal().unwrap_or(SIGKILL)),
    }
}

fn invocation(program: &OsString, arguments: &[OsString]) -> Result<Invocation> {
    let Ok(found) = which::which(program) else {
        let name = Path::new(program);
        let hint = if name.is_file() && name.iter().count() == 1 {
            format!("; did you mean ./{}?", name.display())
        } else {
            String::new()
        };
        refuse!("there is no program `{}` that can be run{hint}", name.display())
    };
    Ok(Invocation::new(found, Path::new("."), std::env::vars_os().collect()).args(arguments))
}

/// How the program ended, and the verdict if that says more.
fn run(args: &cli::Exec, command: &Invocation) -> Result<(End, Option<Verdict>)> {
    interrupt::catch_signals()?;
    let (scratch, devices) = (setup::scratch(None)?, device::choose(args.device)?);
    let runtime = Runtime::foreign(setup::foreign_sm(args.sm.as_slice(), &devices)?);
    let timeout = args.timeout.unwrap_or(MAX_TIMEOUT_SECONDS);
    let run = Run {
        seed: args.seed,
        allows_races: args.allow.contains(&Allowance::Race),
        output: Output::PassedThrough,
        ..Run::new("exec", &runtime, Code::Foreign(command), Duration::from_secs_f64(timeout))
    };
    // With no GPU in its slot, the program sees all those that the user does.
    let observed = Executor::new(devices.device, &scratch, &[]).run(&mut Slot::default(), &run)?;
    let end = observed.end;
    // Its exit status is passed on as it is, so only the rest of the evidence is judged.
    let mut evidence = RunEvidence::of_program(observed, None);
    if end != End::TimedOut {
        evidence.end = End::Exited(0);
    }
    let device = Some(devices.device);
    let finding =
        judge_run(Trial { kind: Kind::Pass, device, timeout, foreign: Some(&Acceptance::default()) }, &evidence);
    let terms = Terms { device, allows_partial: args.allow.contains(&Allowance::Partial), ..Terms::default() };
    let verdict = conclude(finding, &Expectation::default(), terms);
    Ok((end, Some(verdict).filter(|verdict| verdict.status != Status::Pass)))
}

/// CTest and shells tell a crash from an exit status, so this process ends as the program did.
fn end_by(signal: i32) -> Result<u8> {
    setrlimit(Resource::RLIMIT_CORE, 0, getrlimit(Resource::RLIMIT_CORE)?.1)?;
    // It returns only for a signal that it does not know.
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    Ok(128 + signal as u8)
}
