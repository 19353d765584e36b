//! nvcc: its steps replayed one by one where its plan is understood, else one plain call.
//!
//! Each module here uses only those above it in this list:
//!
//! - `command` spells nvcc's command line, `dependencies` reads gcc's list of headers, and `plain` calls nvcc itself.
//! - `plan` asks nvcc which steps it would run.
//! - `snapshots` keeps forked tools, and `preamble` finds the places where a front end can be forked.
//! - `preprocessor`, `front_end`, `optimiser` and `host_header` are the shortcuts for single steps; `step_cache` skips a step.
//! - `steps` runs a list of steps, `head_start` runs two lists side by side, and `replay` runs a whole build.

mod command;
mod dependencies;
mod front_end;
mod head_start;
mod host_header;
mod optimiser;
mod plain;
mod plan;
mod preamble;
mod preprocessor;
mod replay;
mod snapshots;
mod step_cache;
mod steps;

use command::{Command, Spelling};

use super::attempt::{Attempt, Outcome};
use super::backend::{Backend, CommandParts};
use super::context::{Context, Task};
use super::request::{OBJECT, PROGRAM, Product, Request};
use super::{shortcut, text};
use crate::scratch::Folder;

#[derive(Default)]
pub struct Nvcc {
    plans: plan::Plans,
    shared: steps::Shared,
}

impl Backend for Nvcc {
    fn arguments(&self, context: &Context, request: &Request) -> Vec<String> {
        let command = Command::new(context, request, &mut Spelling::Verbatim);
        command.flags.into_iter().chain(command.compile_flags).chain(command::module_name(request)).collect()
    }

    fn compile(&self, task: Task, attempt: &mut Attempt) -> Outcome {
        let Task { context, request, .. } = task;
        command::check_flags(request)?;
        let plan = context.shortcuts.then(|| shortcut::note("replayed steps", self.plans.of(task), attempt)).flatten();
        let outcome = match plan {
            Some(plan) => replay::run(steps::Runner { task, shared: &self.shared }, &plan, attempt),
            None => plain::compile(context, request, attempt),
        };
        let summary = |name: &str| format!("in the compilation of \"{name}\"");
        attempt.output = attempt.output.replace(&summary(command::MODULE), &summary(&text(&request.source)));
        outcome?;
        keep_products(request, attempt)
    }

    fn command_parts(&self, context: &Context, request: &Request, folder: &Folder) -> Outcome<CommandParts> {
        plain::command_parts(context, request, folder)
    }
}

fn keep_products(request: &Request, attempt: &mut Attempt) -> Outcome {
    if request.product == Product::Object {
        return attempt.keep(OBJECT, &attempt.folder.join(OBJECT));
    }
    for file in std::fs::read_dir(&attempt.folder.path)? {
        let file = file?.path();
        if file.ends_with(PROGRAM) {
            attempt.keep(PROGRAM, &file)?;
        } else if request.product == Product::Ptx && file.extension().is_some_and(|extension| extension == "ptx") {
            let ptx = String::from_utf8_lossy(&std::fs::read(&file)?).into_owned();
            let target = ptx.lines().find_map(|line| line.strip_prefix(".target sm_")?.split(',').next());
            attempt.keep(format!("{}.ptx", target.unwrap_or_default().trim()), &file)?;
        }
    }
    Ok(())
}
