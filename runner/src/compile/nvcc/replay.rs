//! Runs a whole build from nvcc's plan.

use std::fs;

use super::head_start::{self, HeadStart};
use super::plan::Plan;
use super::step_cache::StepCache;
use super::steps::Runner;
use crate::compile::attempt::{Attempt, Outcome};
use crate::compile::shortcut::{self, Shortcut, require};

pub fn run(runner: Runner, plan: &Plan, attempt: &mut Attempt) -> Outcome {
    let (task, steps) = (runner.task, plan.steps_in(&attempt.folder));
    let mut cache = StepCache::new(task, task.has_known_flags().is_ok());
    let mut outcome = match HeadStart::plan(runner, plan, &steps) {
        Ok(head_start) => head_start.run(&mut cache, attempt),
        Err(declined) => {
            shortcut::note::<()>(head_start::DeviceWork::NAME, Err(declined), attempt);
            runner.run(&steps, &mut cache, attempt)
        }
    };
    if cache.ignored_moved_lines() {
        let is_silent = require(attempt.output.is_empty(), "the diagnostics could give lines from before the edit");
        if shortcut::note("steps stored at any lines", is_silent, attempt).is_none() {
            attempt.output.clear();
            fs::remove_dir_all(&attempt.folder.path).and_then(|()| fs::create_dir(&attempt.folder.path))?;
            cache = StepCache::new(task, false);
            outcome = runner.run(&steps, &mut cache, attempt);
        }
    }
    attempt.reads.merge(plan.reads().clone());
    attempt.commands.extend(steps.iter().map(|step| step.invocation.command_line()));
    head_start::remember(task, attempt);
    cache.finish(outcome.is_ok() && attempt.output.is_empty());
    outcome
}
