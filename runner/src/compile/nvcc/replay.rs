//! Runs nvcc's steps without nvcc and without a shell.

use super::head_start::{self, HeadStart};
use super::plan::{Step, Tool};
use super::step_cache::StepCache;
use super::{front_end, preprocessor};
use crate::compile::Builder;
use crate::compile::attempt::{Attempt, LIMITS, Outcome, defines_main};
use crate::compile::prefix::Group;
use crate::compile::request::{Ending, Request};

#[derive(Clone, Copy)]
pub struct Replay<'a> {
    pub builder: &'a Builder<'a>,
    pub request: &'a Request<'a>,
    pub group: Option<&'a Group>,
}

impl Replay<'_> {
    pub fn run(self, steps: &[Step], attempt: &mut Attempt) -> Outcome {
        let Self { builder, request, .. } = self;
        let mut cache = StepCache::new(builder, request, !request.depends_on_layout());
        let mut outcome = match HeadStart::plan(self, steps) {
            Some(head_start) => head_start.run(&mut cache, attempt),
            None => self.run_steps(steps, &mut cache, attempt),
        };
        if cache.ignored_moved_lines() && !attempt.output.is_empty() {
            // The diagnostics may give line numbers from before the edit.
            *attempt = Attempt::new(std::mem::replace(&mut attempt.folder, builder.scratch.folder("moved")?));
            std::fs::remove_dir_all(&attempt.folder.path).and_then(|()| std::fs::create_dir(&attempt.folder.path))?;
            cache = StepCache::new(builder, request, false);
            outcome = self.run_steps(steps, &mut cache, attempt);
        }
        attempt.commands.extend(steps.iter().map(|step| step.invocation.command_line()));
        head_start::remember(builder, request, attempt);
        cache.finish(outcome.is_ok() && attempt.output.is_empty());
        outcome
    }

    pub fn run_steps(self, steps: &[Step], cache: &mut StepCache, attempt: &mut Attempt) -> Outcome {
        let folder = attempt.folder.path.clone();
        for (index, step) in steps.iter().enumerate() {
            let plainly = || Ok(step.invocation.run(&LIMITS)?);
            match step.tool {
                Tool::Preprocessor => preprocessor::run(self, step, attempt)?,
                Tool::FrontEnd => {
                    cache.run(step, attempt, || front_end::resume(self, step, &folder).map_or_else(plainly, Ok))?
                }
                Tool::Ptxas => cache.run(step, attempt, plainly)?,
                Tool::Fatbinary => attempt.run(&step.invocation)?,
                Tool::HostCompiler => {
                    cache.run(step, attempt, || {
                        self.builder.nvcc.host_headers.compile(self, step).map_or_else(plainly, Ok)
                    })?;
                    let object =
                        step.output().ok_or_else(|| Ending::Broken("nvcc's host step names no output".into()))?;
                    if index + 1 < steps.len() && !defines_main(object, self.request)? {
                        break;
                    }
                }
                Tool::Linker => attempt.link(&step.invocation)?,
            }
        }
        Ok(())
    }
}
