//! Runs a build's device steps beside its host front end, when a slot would otherwise be idle.
//!
//! All that they take from the host side is the module's id. They start from a guess, in a folder of their own, and
//! their work is dropped if the guess was wrong.

use std::fs;

use super::plan::{Plan, Step, Tool};
use super::step_cache::StepCache;
use super::steps::Runner;
use crate::cache::{self, Key, Reach};
use crate::compile::attempt::{Attempt, Outcome, Run};
use crate::compile::context::Task;
use crate::compile::request::{Product, Request};
use crate::compile::shortcut::{self, Declined, Shortcut, require};
use crate::compile::text;
use crate::process::{End, Finished};

const MODULE_ID: &str = "test.module_id";
/// The preprocessor and cudafe++.
const HOST_STEPS: usize = 2;

pub struct HeadStart<'a> {
    runner: Runner<'a>,
    plan: &'a Plan,
    steps: &'a [Step],
    /// The first step that needs both sides.
    joint: usize,
    guess: Vec<u8>,
}

/// The device steps as they ran from the guess.
pub struct DeviceWork<'a> {
    attempt: Attempt,
    outcome: Outcome,
    guess: &'a [u8],
}

/// Tests with the harness have the same id. Another test is likely to keep its own.
fn guess_key(request: &Request) -> Key {
    cache::key(&("module id", &request.config.id, (!request.options.harnessed).then(|| text(&request.source))))
}

/// Notes the id of a finished build for the next guess.
pub fn remember(Task { context, request, .. }: Task, attempt: &Attempt) {
    if let Some((store, id)) = context.store.zip(fs::read(attempt.folder.join(MODULE_ID)).ok())
        && store.get_local::<Vec<u8>>(&guess_key(request)).as_ref() != Some(&id)
    {
        store.put(&guess_key(request), &id, Reach::Local);
    }
}

impl<'a> HeadStart<'a> {
    pub fn plan(runner: Runner<'a>, plan: &'a Plan, steps: &'a [Step]) -> Result<Self, Declined> {
        let Task { context, request, .. } = runner.task;
        require(context.load.has_spare_slots(), "no slot is idle")?;
        require(request.product != Product::Diagnostics, "a rejection rarely reaches the device steps")?;
        runner.task.has_known_flags()?;
        let joint = steps.iter().position(|step| step.tool == Tool::Fatbinary).unwrap_or(0);
        let starts_with_host = steps[..joint].get(HOST_STEPS - 1).is_some_and(|step| {
            step.is_host_front_end() && step.invocation.args.iter().any(|arg| arg == "--gen_module_id_file")
        });
        require(starts_with_host, "this nvcc orders its steps in another way")?;
        let guess = context.store.and_then(|store| store.get_local(&guess_key(request)));
        Ok(Self { runner, plan, steps, joint, guess: guess.ok_or("no earlier build gives the module's id")? })
    }

    pub fn run(self, cache: &mut StepCache<'a>, attempt: &mut Attempt) -> Outcome {
        let Self { runner, plan, steps, joint, guess } = self;
        let (mut device_cache, mut device) = (cache.split(), runner.task.context.attempt("device")?);
        let device_steps = plan.steps_in(&device.folder);
        fs::write(device.folder.join(MODULE_ID), &guess)?;
        let (host_outcome, outcome) = std::thread::scope(|scope| {
            let beside = scope.spawn(|| runner.run(&device_steps[HOST_STEPS..joint], &mut device_cache, &mut device));
            (runner.run(&steps[..HOST_STEPS], cache, attempt), beside.join().expect("no step panics"))
        });
        host_outcome?;
        let device_shortcuts = std::mem::take(&mut device.shortcuts);
        let work = DeviceWork { attempt: device, outcome, guess: &guess };
        let Some(run) = shortcut::take(work, runner.task.request, attempt) else {
            return runner.run(&steps[HOST_STEPS..], cache, attempt);
        };
        cache.join(device_cache);
        device_shortcuts.into_iter().for_each(|line| attempt.note_shortcut(line));
        attempt.reads.merge(run.reads);
        runner.run(&steps[joint..], cache, attempt)
    }
}

impl Shortcut for DeviceWork<'_> {
    const NAME: &'static str = "device steps beside the host's";
    /// They would name files in the other folder.
    const KEEPS_DIAGNOSTICS: bool = false;

    fn run(self, host: &Attempt) -> Result<Run, Declined> {
        let Self { attempt: device, outcome, guess } = self;
        require(fs::read(host.folder.join(MODULE_ID))? == guess, "the guess at the module's id was wrong")?;
        outcome?;
        device.folder.move_files_to(&host.folder)?;
        Ok(Run { finished: Finished { end: End::Exited(0), output: device.output }, reads: device.reads })
    }
}
