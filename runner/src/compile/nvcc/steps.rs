//! Runs nvcc's steps without nvcc and without a shell, each from the cache, by a shortcut, or plainly.

use std::fs;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::host_header::WithHeader;
use super::plan::{Step, Tool};
use super::snapshots::Snapshots;
use super::step_cache::StepCache;
use super::{dependencies, front_end, host_header, optimiser, preprocessor};
use crate::compile::attempt::{Attempt, Outcome, Run, defines_main};
use crate::compile::context::Task;
use crate::compile::request::Ending;
use crate::compile::shortcut;
use crate::compile::tripwire::READS_THE_CLOCK;

/// A string of the form that `__TIME__`, `__DATE__` or `__TIMESTAMP__` gives.
static TIME_OR_DATE: LazyLock<Regex> = LazyLock::new(|| {
    let (time, day) = (r"\d\d:\d\d:\d\d", r"[A-Z][a-z]{2} [ \d]\d");
    Regex::new(&format!(r#"(?-u)"(?:{time}|{day} \d{{4}}|[A-Z][a-z]{{2}} {day} {time} \d{{4}})\\*""#)).unwrap()
});

/// What the shortcuts keep from one test to the next.
#[derive(Default)]
pub struct Shared {
    snapshots: Snapshots,
    starts: front_end::Starts,
    host_headers: host_header::Headers,
}

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub task: Task<'a>,
    pub shared: &'a Shared,
}

impl Runner<'_> {
    pub fn run(self, steps: &[Step], cache: &mut StepCache, attempt: &mut Attempt) -> Outcome {
        for (index, step) in steps.iter().enumerate() {
            match step.tool {
                Tool::Preprocessor => self.preprocess(step, attempt)?,
                Tool::FrontEnd if !step.is_host_front_end() => {
                    let front_end = |step: &Step, attempt: &mut Attempt| self.run_one(step, attempt);
                    cache.run(step, attempt, |attempt| optimiser::run(self.task, step, attempt, &front_end))?
                }
                Tool::FrontEnd | Tool::Ptxas => cache.run(step, attempt, |attempt| self.run_one(step, attempt))?,
                Tool::Fatbinary => attempt.run(&step.invocation)?,
                Tool::HostCompiler => {
                    cache.run(step, attempt, |attempt| self.run_one(step, attempt))?;
                    let is_followed_by_link = index + 1 < steps.len();
                    if is_followed_by_link && !defines_main(output_of(step)?, self.task.request)? {
                        break;
                    }
                }
                // The steps of a device link pass files to each other without naming them as arguments.
                Tool::Linker if steps.iter().filter(|step| step.tool == Tool::Linker).count() == 1 => {
                    cache.run(step, attempt, |attempt| self.run_one(step, attempt)).map_err(Ending::in_link)?
                }
                Tool::Linker => attempt.link(&step.invocation)?,
            }
        }
        Ok(())
    }

    fn run_one(self, step: &Step, attempt: &mut Attempt) -> Outcome<Run> {
        let Self { task, shared: Shared { snapshots, starts, host_headers } } = self;
        let by_shortcut = match step.tool {
            Tool::FrontEnd => {
                shortcut::take(front_end::FromSnapshot { task, step, snapshots, starts }, task.request, attempt)
            }
            Tool::HostCompiler => {
                shortcut::take(WithHeader { task, step, headers: host_headers }, task.request, attempt)
            }
            _ => None,
        };
        by_shortcut.map_or_else(|| attempt.try_out(&step.invocation), Ok)
    }

    fn preprocess(self, step: &Step, attempt: &mut Attempt) -> Outcome {
        let from_snapshot = preprocessor::FromSnapshot { task: self.task, step, snapshots: &self.shared.snapshots };
        if let Some(run) = shortcut::take(from_snapshot, self.task.request, attempt) {
            return attempt.absorb(&step.invocation.program, run);
        }
        let list = attempt.folder.join("inputs.d");
        let outcome = attempt.run(&dependencies::listing(step.invocation.clone(), &list));
        attempt.reads.headers.extend(dependencies::read(&list));
        outcome?;
        if self.task.context.store.is_some() && TIME_OR_DATE.is_match(&fs::read(output_of(step)?)?) {
            attempt.reads.note_gap(READS_THE_CLOCK);
        }
        Ok(())
    }
}

fn output_of(step: &Step) -> Outcome<&std::path::Path> {
    step.output()
        .ok_or_else(|| Ending::Broken(format!("nvcc's step names no output: {}", step.invocation.command_line())))
}
