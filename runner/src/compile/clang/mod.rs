//! clang as the CUDA compiler.

mod command;
mod precompiled;
mod shareable;

use std::path::PathBuf;

use command::{architecture, common_arguments, cuda_path, driver, run_plainly, run_without_clock};
use precompiled::{Headers, WithHeaders};

use super::attempt::{Attempt, Outcome, Run, defines_main};
use super::backend::{Backend, CommandParts};
use super::context::{Context, Task};
use super::prefix::Group;
use super::request::{OBJECT, PROGRAM, Product, Request};
use super::tripwire::READS_THE_CLOCK;
use super::{host, shortcut, text};
use crate::process::Invocation;
use crate::scratch::{Folder, is_plain};

const RUNTIME_ARGUMENTS: [&str; 2] = ["-Qunused-arguments", "-lcudart"];

#[derive(Default)]
pub struct Clang {
    headers: Headers,
}

impl Clang {
    /// Runs `command` on the request's source.
    fn compile_source(&self, task: Task, command: Invocation, attempt: &mut Attempt) -> Outcome {
        let request = task.request;
        // clang names its temporary files after the source, and fatbinary mangles commas, quotes and the like in them.
        let has_plain_name = is_plain(text(request.source.file_name().unwrap_or_default()).replace('=', ","));
        let alias = attempt.folder.join("test.cpp");
        let plain = if has_plain_name {
            command.arg(request.source_argument())
        } else {
            let whole = request.root.join(&request.source);
            if !alias.exists() {
                std::os::unix::fs::symlink(&whole, &alias)?;
            }
            command.arg("-iquote").arg(whole.parent().unwrap_or(request.root)).arg(&alias)
        };
        attempt.commands.push(plain.command_line());
        let mut run = self.run(task, &plain, attempt)?;
        run.finished.output = run.finished.output.replace(&text(alias), &text(&request.source));
        attempt.absorb(&plain.program, run)
    }

    /// Does the work of `plain` in the fastest way that gives the same result.
    fn run(&self, task: Task, plain: &Invocation, attempt: &mut Attempt) -> Outcome<Run> {
        let with_headers = WithHeaders { task, headers: &self.headers, plain };
        if task.context.shortcuts
            && let Some(run) = shortcut::take(with_headers, task.request, attempt)
        {
            return Ok(run);
        }
        if task.context.store.is_some() {
            match run_without_clock(task, plain.clone(), attempt)? {
                Some(run) => return Ok(run),
                None => attempt.reads.note_gap(READS_THE_CLOCK),
            }
        }
        run_plainly(plain.clone(), attempt)
    }
}

impl Backend for Clang {
    fn arguments(&self, context: &Context, request: &Request) -> Vec<String> {
        command::arguments(context, request)
    }

    fn compile(&self, task: Task, attempt: &mut Attempt) -> Outcome {
        let Task { context, request, .. } = task;
        let driver = driver(request, &attempt.folder)?;
        if request.product == Product::Ptx {
            for sm in &request.config.sms.0 {
                let ptx = attempt.folder.join(format!("{}.ptx", sm.name()));
                let command = driver.clone().arg(architecture(sm)).args(common_arguments(context, request));
                let command = command.args(["--cuda-device-only", "-S", "-o"]).arg(&ptx);
                self.compile_source(task, command, attempt)?;
                let ptxas = Invocation { program: cuda_path(request).join("bin/ptxas"), ..driver.clone() };
                attempt.run(
                    &ptxas.arg(format!("-arch=sm_{}", sm.name())).arg(&ptx).arg("-o").arg(ptx.with_extension("cubin")),
                )?;
                attempt.keep(format!("{}.ptx", sm.name()), &ptx)?;
            }
            return Ok(());
        }
        let (object, program): (PathBuf, _) = (attempt.folder.join("test.o"), attempt.folder.join(PROGRAM));
        let command = driver.clone().args(self.arguments(context, request));
        let command = match request.options.flags.iter().any(|flag| flag == "-fsyntax-only") {
            true => command,
            false => command.args(["-c", "-o"]).arg(&object),
        };
        self.compile_source(task, command, attempt)?;
        if request.product == Product::Object {
            return attempt.keep(OBJECT, &object);
        }
        if request.product == Product::Diagnostics || !defines_main(&object, request)? {
            return Ok(());
        }
        let (config, options) = (request.config, &request.options);
        let link = driver
            .args(&host::of(config)?.flags)
            .args(config.profile.flags.iter().chain(&options.host_flags).chain(&options.flags));
        let link = link
            .arg(&object)
            .args(context.hosts.link_arguments(request)?)
            .args(RUNTIME_ARGUMENTS)
            .arg("-o")
            .arg(&program);
        attempt.commands.push(link.command_line());
        attempt.link(&link)?;
        attempt.keep(PROGRAM, &program)
    }

    fn command_parts(&self, context: &Context, request: &Request, _: &Folder) -> Outcome<CommandParts> {
        let host = host::of(request.config)?;
        let link_flags = ["-x".into(), "none".into()]
            .into_iter()
            .chain(context.hosts.link_arguments(request)?.into_iter().map(text));
        Ok(CommandParts {
            compiler: host.path.clone(),
            source: request.root.join(&request.source),
            flags: host.flags.clone(),
            link_flags: link_flags.chain(RUNTIME_ARGUMENTS.map(String::from)).collect(),
            compile_flags: self.arguments(context, request),
        })
    }

    fn forget(&self, group: &Group) {
        self.headers.forget(group);
    }
}
