//! Runs a build's device steps beside its host front end, when a slot would otherwise be idle.
//!
//! All that they take from the host side is the module's id. They start from a guess, in a folder of their own, and
//! their work is dropped if the guess was wrong.

use std::fs;

use super::plan::{self, Step, Tool};
use super::replay::Replay;
use super::step_cache::StepCache;
use crate::cache::{self, Key, Reach};
use crate::compile::attempt::{Attempt, Outcome};
use crate::compile::request::{Product, Request};
use crate::compile::{Builder, text};

const MODULE_ID: &str = "test.module_id";
/// The preprocessor and cudafe++.
const HOST_STEPS: usize = 2;

pub struct HeadStart<'a> {
    replay: Replay<'a>,
    steps: &'a [Step],
    /// The first step that needs both sides.
    joint: usize,
    guess: Vec<u8>,
}

/// Tests with the harness have the same id. Another test is likely to keep its own.
fn guess_key(request: &Request) -> Key {
    cache::key(&("module id", &request.config.id, (!request.options.harnessed).then(|| text(&request.source))))
}

/// Notes the id of a finished build for the next guess.
pub fn remember(builder: &Builder, request: &Request, attempt: &Attempt) {
    if let Some((store, id)) = builder.store.zip(fs::read(attempt.folder.join(MODULE_ID)).ok())
        && store.get_local::<Vec<u8>>(&guess_key(request)).as_ref() != Some(&id)
    {
        store.put(&guess_key(request), &id, Reach::Local);
    }
}

impl<'a> HeadStart<'a> {
    pub fn plan(replay: Replay<'a>, steps: &'a [Step]) -> Option<Self> {
        let Replay { builder, request, .. } = replay;
        // A rejection rarely reaches the device steps, and debug information names the folder.
        let is_wanted =
            builder.has_spare_slots() && request.product != Product::Diagnostics && !request.depends_on_layout();
        let joint = steps.iter().position(|step| step.tool == Tool::Fatbinary).filter(|_| is_wanted)?;
        let [_, front_end] = steps[..joint].first_chunk::<HOST_STEPS>()?;
        front_end.invocation.args.iter().find(|arg| *arg == "--gen_module_id_file")?;
        Some(Self { replay, steps, joint, guess: builder.store?.get_local(&guess_key(request))? })
    }

    pub fn run(&self, cache: &mut StepCache<'a>, attempt: &mut Attempt) -> Outcome {
        let Self { replay: replay @ Replay { builder, request, .. }, steps, joint, guess } = self;
        let (mut device_cache, mut device) = (cache.split(), Attempt::new(builder.scratch.folder("device")?));
        let device_steps = plan::steps(builder, request, &device.folder)?.expect("the plan was understood before");
        fs::write(device.folder.join(MODULE_ID), guess)?;
        let (host_outcome, device_outcome) = std::thread::scope(|scope| {
            let steps_beside = &device_steps[HOST_STEPS..*joint];
            let beside = scope.spawn(|| replay.run_steps(steps_beside, &mut device_cache, &mut device));
            (replay.run_steps(&steps[..HOST_STEPS], cache, attempt), beside.join().expect("no step panics"))
        });
        host_outcome?;
        // Diagnostics would name files in the other folder, so a failure is repeated in place too.
        let was_right = device_outcome.is_ok() && fs::read(attempt.folder.join(MODULE_ID)).is_ok_and(|id| id == *guess);
        if was_right {
            for file in fs::read_dir(&device.folder.path)? {
                let file = file?;
                fs::rename(file.path(), attempt.folder.join(file.file_name()))?;
            }
            cache.join(device_cache);
            attempt.start = attempt.start.min(device.start);
            attempt.output += &device.output;
            attempt.inputs.append(&mut device.inputs);
            attempt.inputs_known &= device.inputs_known;
        }
        replay.run_steps(&steps[if was_right { *joint } else { HOST_STEPS }..], cache, attempt)
    }
}
