//! nvcc: its steps replayed one by one where its plan is understood, else one plain call.

mod absent_header;
mod command;
mod front_end;
mod head_start;
mod host_header;
mod plan;
mod preamble;
mod preprocessor;
mod replay;
mod snapshots;
mod step_cache;

use std::sync::Arc;

use command::{Command, Spelling};
use plan::Plan;
use replay::Replay;

use super::attempt::{Attempt, Outcome, defines_main};
use super::prefix::Group;
use super::request::{Ending, PROGRAM, Product, Request};
use super::{Backend, Builder, CommandParts, host, text};
use crate::memo::Memo;
use crate::process::Invocation;
use crate::scratch::{Folder, is_plain};

pub struct Nvcc;

#[derive(Default)]
pub struct Shared {
    plans: Memo<(String, Vec<String>), Option<Arc<Plan>>>,
    snapshots: snapshots::Snapshots,
    starts: front_end::Starts,
    host_headers: host_header::Headers,
}

fn driver(request: &Request, folder: &Folder) -> Outcome<Invocation> {
    let nvcc = request.config.toolkit.nvcc.as_ref().ok_or_else(|| Ending::Broken("the toolkit has no nvcc".into()))?;
    Ok(Invocation::new(nvcc, request.root, host::environment(request.config, &folder.path)))
}

/// The flag that stops nvcc short of linking.
fn phase(product: Product) -> &'static str {
    if product == Product::Ptx { "-fatbin" } else { "-c" }
}

/// Compiles, and links if there is a main, as a user would from a shell.
fn compile_plainly(builder: &Builder, request: &Request, attempt: &mut Attempt) -> Outcome {
    let parts = Nvcc.command_parts(builder, request, &attempt.folder)?;
    let (object, program, list) =
        (attempt.folder.join("test.o"), attempt.folder.join(PROGRAM), attempt.folder.join("test.d"));
    let driver = driver(request, &attempt.folder)?.args(&parts.flags);
    let source = if parts.source.starts_with(&attempt.folder.path) { parts.source } else { request.source_argument() };
    let compile = driver.clone().args(&parts.compile_flags).args(command::module_name(request)).arg(&source).args([
        phase(request.product),
        "--keep",
        "--keep-dir",
    ]);
    let compile = compile.arg(&attempt.folder.path).arg("-o").arg(&object);
    attempt.commands.push(compile.command_line());
    let outcome = attempt.run(&compile.args(["-MD", "-MF"]).arg(&list));
    attempt.output = attempt.output.replace(&text(source), &text(&request.source));
    // Good enough to notice a foreign library, but not known to cover every pass.
    preprocessor::note_dependencies(&list, attempt);
    attempt.inputs_known = false;
    outcome?;
    if request.product != Product::Program || !defines_main(&object, request)? {
        return Ok(());
    }
    let link = driver.arg(&object).args(&parts.link_flags).arg("-o").arg(&program);
    attempt.commands.push(link.command_line());
    attempt.link(&link)
}

fn keep_products(request: &Request, attempt: &mut Attempt) -> Outcome {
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

impl Backend for Nvcc {
    fn arguments(&self, builder: &Builder, request: &Request) -> Vec<String> {
        let command = Command::new(builder, request, &mut Spelling::Verbatim);
        command.flags.into_iter().chain(command.compile_flags).chain(command::module_name(request)).collect()
    }

    fn compile(&self, builder: &Builder, request: &Request, group: Option<&Group>, attempt: &mut Attempt) -> Outcome {
        command::check_flags(request)?;
        let outcome = match builder.shortcuts.then(|| plan::steps(builder, request, &attempt.folder)).transpose()? {
            Some(Some(steps)) => Replay { builder, request, group }.run(&steps, attempt),
            _ => compile_plainly(builder, request, attempt),
        };
        let summary = |name: &str| format!("in the compilation of \"{name}\"");
        attempt.output = attempt.output.replace(&summary(command::MODULE), &summary(&text(&request.source)));
        outcome?;
        keep_products(request, attempt)
    }

    fn command_parts(&self, builder: &Builder, request: &Request, folder: &Folder) -> Outcome<CommandParts> {
        command::check_flags(request)?;
        let mut spelling = Spelling::Aliases { folder: &folder.path, root: request.root, count: 0, failure: None };
        let mut command = Command::new(builder, request, &mut spelling);
        let whole = request.root.join(&request.source);
        let mut source = whole.clone();
        // nvcc gives a shell the source's real path, so here a link is no disguise.
        if !(is_plain(&whole) && is_plain(whole.canonicalize()?)) {
            source = folder.join("test.cpp");
            std::fs::write(&source, std::fs::read(&whole)?)?;
            // The copy is in another folder than the headers beside the test.
            command.compile_flags.insert(0, format!("-I{}", spelling.path(whole.parent().unwrap_or(request.root))));
        }
        let link_flags = command::link_flags(builder, request, &mut spelling)?;
        if let Spelling::Aliases { failure: Some(error), .. } = spelling {
            return Err(error.into());
        }
        let Command { flags, compile_flags } = command;
        Ok(CommandParts { compiler: driver(request, folder)?.program, source, flags, compile_flags, link_flags })
    }
}
