//! Runs nvcc's steps without nvcc and without a shell.

use std::path::Path;

use super::plan::{Step, Tool};
use super::step_cache::StepCache;
use crate::compile::Builder;
use crate::compile::attempt::{Attempt, LIMITS, Outcome, defines_main};
use crate::compile::request::{Ending, Request};

pub fn run(builder: &Builder, request: &Request, steps: &[Step], attempt: &mut Attempt) -> Outcome {
    attempt.commands.extend(steps.iter().map(|step| step.invocation.command_line()));
    let mut cache = StepCache::new(builder, request, !request.depends_on_layout());
    let mut outcome = run_steps(builder, request, steps, &mut cache, attempt);
    if cache.ignored_moved_lines() && !attempt.output.is_empty() {
        // The diagnostics may give line numbers from before the edit.
        *attempt = Attempt::new(std::mem::replace(&mut attempt.folder, builder.scratch.folder("moved")?));
        std::fs::remove_dir_all(&attempt.folder.path).and_then(|()| std::fs::create_dir(&attempt.folder.path))?;
        cache = StepCache::new(builder, request, false);
        outcome = run_steps(builder, request, steps, &mut cache, attempt);
    }
    cache.finish(outcome.is_ok() && attempt.output.is_empty());
    outcome
}

fn run_steps(
    builder: &Builder,
    request: &Request,
    steps: &[Step],
    cache: &mut StepCache,
    attempt: &mut Attempt,
) -> Outcome {
    for (index, step) in steps.iter().enumerate() {
        let plainly = || Ok(step.invocation.run(&LIMITS)?);
        match step.tool {
            Tool::Preprocessor => {
                let list = attempt.folder.join(format!("{index}.d"));
                let outcome = attempt.run(&step.invocation.clone().args(["-MD", "-MT", "x", "-MF"]).arg(&list));
                note_dependencies(&list, attempt);
                outcome?;
            }
            Tool::FrontEnd => {
                let folder = attempt.folder.path.clone();
                let resume = || builder.nvcc.snapshots.run(builder, request, step, &folder);
                cache.run(step, attempt, || resume().map_or_else(plainly, Ok))?
            }
            Tool::Ptxas => cache.run(step, attempt, plainly)?,
            Tool::Fatbinary => attempt.run(&step.invocation)?,
            Tool::HostCompiler => {
                cache.run(step, attempt, || {
                    builder.nvcc.host_headers.compile(builder, request, step).map_or_else(plainly, Ok)
                })?;
                let object = step.output().ok_or_else(|| Ending::Broken("nvcc's host step names no output".into()))?;
                if index + 1 < steps.len() && !defines_main(object, request)? {
                    break;
                }
            }
            Tool::Linker => attempt.link(&step.invocation)?,
        }
    }
    Ok(())
}

/// Adds the files in a Makefile rule to the attempt's inputs.
pub fn note_dependencies(list: &Path, attempt: &mut Attempt) {
    let Ok(bytes) = std::fs::read(list) else { return attempt.inputs_known = false };
    let rule = String::from_utf8_lossy(&bytes)
        .replace("\\\n", " ")
        .replace("\\ ", "\0")
        .replace("\\#", "#")
        .replace("$$", "$");
    let files = rule.split_once(':').map_or("", |(_, files)| files);
    attempt.inputs.extend(files.split([' ', '\n']).filter(|file| !file.is_empty()).map(|file| file.replace('\0', " ")));
}
