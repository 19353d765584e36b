//! Calls nvcc as a user would from a shell.

use super::command::{self, Command, Spelling, driver, phase};
use super::dependencies;
use crate::compile::attempt::{Attempt, Outcome, defines_main};
use crate::compile::backend::CommandParts;
use crate::compile::context::Context;
use crate::compile::request::{OBJECT, PROGRAM, Product, Request};
use crate::compile::text;
use crate::scratch::{Folder, is_plain};

/// Compiles, and links if there is a main.
pub fn compile(context: &Context, request: &Request, attempt: &mut Attempt) -> Outcome {
    let parts = command_parts(context, request, &attempt.folder)?;
    let (object, program, list) =
        (attempt.folder.join(OBJECT), attempt.folder.join(PROGRAM), attempt.folder.join("test.d"));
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
    attempt.reads.headers.extend(dependencies::read(&list));
    attempt.reads.note_gap("nvcc's own steps cannot be watched for a use of the clock");
    outcome?;
    if request.product != Product::Program || !defines_main(&object, request)? {
        return Ok(());
    }
    let link = driver.arg(&object).args(&parts.link_flags).arg("-o").arg(&program);
    attempt.commands.push(link.command_line());
    attempt.link(&link)
}

pub fn command_parts(context: &Context, request: &Request, folder: &Folder) -> Outcome<CommandParts> {
    command::check_flags(request)?;
    let mut spelling = Spelling::Aliases { folder: &folder.path, root: request.root, count: 0, failure: None };
    let mut command = Command::new(context, request, &mut spelling);
    let whole = request.root.join(&request.source);
    let mut source = whole.clone();
    // nvcc gives a shell the source's real path, so here a link is no disguise.
    if !(is_plain(&whole) && is_plain(whole.canonicalize()?)) {
        source = folder.join("test.cpp");
        std::fs::write(&source, std::fs::read(&whole)?)?;
        // The copy is in another folder than the headers beside the test.
        command.compile_flags.insert(0, format!("-I{}", spelling.path(whole.parent().unwrap_or(request.root))));
    }
    let link_flags = command::link_flags(context, request, &mut spelling)?;
    if let Spelling::Aliases { failure: Some(error), .. } = spelling {
        return Err(error.into());
    }
    let Command { flags, compile_flags } = command;
    Ok(CommandParts { compiler: driver(request, folder)?.program, source, flags, compile_flags, link_flags })
}
