//! NVRTC, driven through long-lived workers that keep their precompiled headers.

mod pool;
mod precompiled;
pub mod worker;

use std::fs;
use std::path::{Path, PathBuf};

use cudatest_toolchain::Sm;
use pool::{Compiler, Pool, Work, library};
use precompiled::{Headers, WithHeader};

use super::attempt::{Attempt, Outcome, Run};
use super::backend::{Backend, CommandParts};
use super::context::{Context, Task};
use super::request::{Ending, Product, Request};
use super::tripwire::READS_THE_CLOCK;
use super::{shortcut, text};
use crate::process::quote;
use crate::scratch::Folder;
use crate::suite::source;

#[derive(Default)]
pub struct Nvrtc {
    workers: Pool<Headers>,
}

fn architecture(sm: &Sm) -> String {
    format!("--gpu-architecture=sm_{}", sm.name())
}

impl Nvrtc {
    fn compile_for(&self, sm: &Sm, task: Task, worker: &mut (Compiler, Headers), attempt: &mut Attempt) -> Outcome {
        let Task { context, request, .. } = task;
        let mut options = self.arguments(context, request);
        options.push(architecture(sm));
        let shown: Vec<_> = options.iter().map(quote).collect();
        attempt.commands.push(format!("# nvrtcCompileProgram on {} with: {}", quote(&request.source), shown.join(" ")));
        let work = Work { task, name: text(request.source_argument()), options, stem: attempt.folder.join(sm.name()) };
        let run = self.run(&work, worker, attempt)?;
        attempt.absorb(Path::new("NVRTC"), run)?;

        let ptx = work.stem.with_extension("ptx");
        let is_program = request.product == Product::Program
            && memchr::memmem::find(&fs::read(&ptx)?, b".entry cudatest_kernel(").is_some();
        if is_program {
            refuse_launch_set_in_a_header(context, request, &attempt.reads.headers)?;
        }
        if is_program || request.product == Product::Ptx {
            attempt.keep(format!("{}.ptx", sm.name()), &ptx)?;
        }
        if is_program {
            attempt.keep(format!("{}.cubin", sm.name()), &work.stem.with_extension("cubin"))?;
        }
        Ok(())
    }

    /// Does the work in the fastest way that gives the same result.
    fn run(&self, work: &Work, worker: &mut (Compiler, Headers), attempt: &mut Attempt) -> Outcome<Run> {
        let Task { context, request, .. } = work.task;
        let with_header = WithHeader { work, compiler: &mut worker.0, headers: &mut worker.1 };
        if context.shortcuts
            && let Some(run) = shortcut::take(with_header, request, attempt)
        {
            return Ok(run);
        }
        if !worker.0.is_alive() {
            *worker = self.workers.take(work.task, |_| false)?;
        }
        let bytes = source::read_bytes(&request.root.join(&request.source)).map_err(Ending::Broken)?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        if context.store.is_some() {
            match worker.0.compile_without_clock(work, bytes)? {
                Some(run) => return Ok(run),
                None => attempt.reads.note_gap(READS_THE_CLOCK),
            }
        }
        worker.0.compile(work, bytes)
    }
}

/// Only the test's own text is read for its launch, so a header that sets it would be ignored.
fn refuse_launch_set_in_a_header(context: &Context, request: &Request, headers: &[String]) -> Outcome {
    let config = request.config;
    let foreign = || config.library.includes.iter().chain([&config.toolkit.include, &context.harness_header]);
    for header in headers.iter().filter(|header| !foreign().any(|folder| Path::new(header).starts_with(folder))) {
        let text = source::read(&request.root.join(header)).unwrap_or_default();
        let is_set = |name: &&str| {
            text.contains(name) && source::assigned_literal(&source::without_comments(&text), name) != Ok(None)
        };
        if let Some(name) = source::LAUNCH_VARIABLES.into_iter().find(is_set) {
            return Err(Ending::Broken(format!("{header} sets `{name}`; under NVRTC only the test itself can")));
        }
    }
    Ok(())
}

impl Backend for Nvrtc {
    fn arguments(&self, context: &Context, request: &Request) -> Vec<String> {
        let (config, options) = (request.config, &request.options);
        let mut args = vec![format!("--std=c++{}", config.std), "--device-int128".into()];
        args.extend(config.profile.flags.iter().chain(&options.flags).cloned());
        args.extend(
            request.include_folders().chain([&config.toolkit.include]).map(|folder| format!("-I{}", text(folder))),
        );
        args.extend(options.defines.iter().map(|definition| format!("-D{definition}")));
        // NVRTC looks beside the source first, where the other compilers look in the working folder.
        let located =
            |header: &PathBuf| Some(request.root.join(header)).filter(|path| path.is_file()).unwrap_or(header.clone());
        args.extend(context.force_includes(request).map(|header| format!("--pre-include={}", text(located(header)))));
        args
    }

    fn compile(&self, task: Task, attempt: &mut Attempt) -> Outcome {
        let mut worker = self.workers.take(task, |headers| task.group.is_some_and(|group| headers.has(group)))?;
        let outcome =
            task.request.config.sms.0.iter().try_for_each(|sm| self.compile_for(sm, task, &mut worker, attempt));
        if !matches!(outcome, Err(Ending::Broken(_))) {
            self.workers.give_back(worker);
        }
        outcome
    }

    fn command_parts(&self, context: &Context, request: &Request, _: &Folder) -> Outcome<CommandParts> {
        Ok(CommandParts {
            compiler: library(request)?,
            source: request.root.join(&request.source),
            flags: request.config.sms.0.iter().map(architecture).collect(),
            compile_flags: self.arguments(context, request),
            link_flags: Vec::new(),
        })
    }
}
