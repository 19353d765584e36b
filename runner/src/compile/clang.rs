//! clang as the CUDA compiler.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use cudatest_toolchain::Sm;

use super::attempt::{Attempt, Outcome, defines_main};
use super::prefix::{self, Group};
use super::request::{Ending, PROGRAM, Product, Request};
use super::{Backend, Builder, CommandParts, host, text};
use crate::process::Invocation;
use crate::scratch::{Folder, is_plain};

pub struct Clang;

const RUNTIME_ARGUMENTS: [&str; 2] = ["-Qunused-arguments", "-lcudart"];
const PRECOMPILED: &str = "prefix.pch";
const PASSES: [&str; 2] = ["host", "device"];

/// A group's precompiled headers, one for each pass.
#[derive(Default)]
pub struct SharedHeader([Mutex<Option<Precompiled>>; 2]);

/// `None` for one that failed or is no longer needed.
type Precompiled = Option<Arc<Attempt>>;

impl SharedHeader {
    pub fn discard(&self) {
        self.0.iter().for_each(|header| *header.lock().unwrap() = Some(None));
    }
}

/// The group's header for each pass. A second test that needs them makes the one that the first has not begun.
fn headers(builder: &Builder, request: &Request, group: &Group) -> Option<[Arc<Attempt>; 2]> {
    let bases = match &group.parent {
        Some(parent) => headers(builder, request, parent)?.map(Some),
        None => [None, None],
    };
    let get = |pass: usize, header: &mut Option<Precompiled>| {
        let make = || precompile(builder, request, group, PASSES[pass], bases[pass].as_deref()).ok().map(Arc::new);
        header.get_or_insert_with(make).clone()
    };
    for (pass, header) in group.clang_header.0.iter().enumerate() {
        if let Ok(mut header) = header.try_lock() {
            get(pass, &mut header)?;
        }
    }
    let [host, device] = [0, 1].map(|pass| get(pass, &mut group.clang_header.0[pass].lock().unwrap()));
    Some([host?, device?])
}

fn cuda_path<'a>(request: &'a Request) -> &'a Path {
    request.config.toolkit.clang_path.as_ref().unwrap_or(&request.config.toolkit.root)
}

fn architecture(sm: &Sm) -> String {
    format!("--cuda-gpu-arch=sm_{}", sm.name())
}

/// The arguments that name no architecture.
fn common_arguments(builder: &Builder, request: &Request) -> Vec<String> {
    let (config, options) = (request.config, &request.options);
    let mut args = config.host.as_ref().map(|host| host.flags.clone()).unwrap_or_default();
    args.extend([format!("-std=c++{}", config.std), format!("--cuda-path={}", text(cuda_path(request)))]);
    // Unoptimised device code keeps calls to functions that libcu++ declares only to mark a branch as impossible.
    let fixed = "-O1 -Wno-unknown-cuda-version -Qunused-arguments -Xclang -fcuda-allow-variadic-functions \
                 --cuda-include-ptx=all -Xcuda-fatbinary --compress=false";
    args.extend(fixed.split_whitespace().map(String::from));
    args.extend(config.profile.flags.iter().chain(&options.host_flags).chain(&options.flags).cloned());
    args.extend(request.include_folders().map(|folder| format!("-I{}", text(folder))));
    args.extend(options.defines.iter().map(|definition| format!("-D{definition}")));
    args.extend(builder.force_includes(request).flat_map(|header| ["-include".into(), text(header)]));
    args.extend(["-x".into(), "cuda".into()]);
    args
}

fn driver(request: &Request, folder: &Folder) -> Outcome<Invocation> {
    Ok(Invocation::new(&host::of(request.config)?.path, request.root, host::environment(request.config, &folder.path)))
}

/// Runs a compile and notes the headers that each of its passes read.
fn run_listing_headers(command: Invocation, attempt: &mut Attempt) -> Outcome {
    let list = attempt.folder.join("headers");
    let listing = ["-header-include-file".as_ref(), list.as_os_str(), "-sys-header-deps".as_ref()];
    let outcome = attempt.run(&command.args(listing.into_iter().flat_map(|arg| ["-Xclang".as_ref(), arg])));
    match fs::read(&list) {
        Ok(bytes) => {
            let unescape = |line: &str| line.replace("\\\"", "\"").replace("\\\\", "\\");
            attempt.inputs.extend(String::from_utf8_lossy(&bytes).lines().map(unescape));
        }
        Err(_) => attempt.inputs_known = false,
    }
    outcome
}

fn precompile(
    builder: &Builder,
    request: &Request,
    group: &Group,
    pass: &str,
    base: Option<&Attempt>,
) -> Outcome<Attempt> {
    let mut attempt = Attempt::new(builder.scratch.folder("header")?);
    let (source, known) = (attempt.folder.join("prefix.h"), group.parent.as_ref().map_or(0, |base| base.headers.len()));
    fs::write(&source, group.include_lines().skip(known).collect::<String>())?;
    let command = driver(request, &attempt.folder)?.args(Clang.arguments(builder, request)).arg(&source);
    let command = command.args(base.map(|base| include_header(base, &mut attempt)));
    let command = command.args([&format!("--cuda-{pass}-only"), "-S", "-Xclang", "-emit-pch", "-o"]);
    run_listing_headers(command.arg(attempt.folder.join(PRECOMPILED)), &mut attempt)?;
    // A warning given here would be missing from each test's own output.
    if !attempt.output.is_empty() || !attempt.inputs_known || builder.sees_nesting(request, &attempt.inputs) {
        return Err(Ending::Broken("the header cannot be shared".into()));
    }
    Ok(attempt)
}

/// The argument that uses a precompiled header, whose inputs become the attempt's.
fn include_header(header: &Attempt, attempt: &mut Attempt) -> String {
    attempt.inputs.extend(header.inputs.iter().cloned());
    attempt.start = attempt.start.min(header.start);
    format!("-Wp,-include-pch,{}", text(header.folder.join(PRECOMPILED)))
}

/// Compiles with the group's header in place of the test's leading includes. `None` when a plain compile must decide.
fn try_with_header(
    builder: &Builder,
    request: &Request,
    group: &Group,
    plain: &Invocation,
    attempt: &mut Attempt,
) -> Option<Outcome> {
    let source =
        request.source_argument().into_os_string().into_string().ok().filter(|source| !source.contains(';'))?;
    let (dropped, rest) = prefix::split(request, &group.headers)?;
    let headers = headers(builder, request, group)?;
    let stand_in = attempt.folder.join("without-prefix.cpp");
    fs::write(&stand_in, [vec![b'\n'; dropped], rest].concat()).ok()?;
    let mut command =
        plain.clone().args(["-Xclang", "-remap-file", "-Xclang", &format!("{source};{}", text(stand_in))]);
    for (pass, header) in PASSES.iter().zip(&headers) {
        command = command.args([format!("-Xarch_{pass}"), include_header(header, attempt)]);
    }
    let before = attempt.output.len();
    let outcome = run_listing_headers(command, attempt);
    let blames_the_header =
        ["precompiled", "PCH", "AST file"].iter().any(|word| attempt.output[before..].contains(word));
    let is_rejected = outcome.as_ref().is_err_and(|ending| ending.is_rejection(&attempt.output[before..]));
    let is_as_expected = outcome.is_ok() || is_rejected && request.product == Product::Diagnostics;
    if blames_the_header || !is_as_expected {
        attempt.output.truncate(before);
        return None;
    }
    Some(outcome)
}

/// Runs `command` on the request's source.
fn compile(
    builder: &Builder,
    request: &Request,
    group: Option<&Group>,
    command: Invocation,
    attempt: &mut Attempt,
) -> Outcome {
    // clang names its temporary files after the source, and fatbinary mangles commas, quotes and the like in them.
    if !is_plain(text(request.source.file_name().unwrap_or_default()).replace('=', ",")) {
        let (alias, whole) = (attempt.folder.join("test.cpp"), request.root.join(&request.source));
        if !alias.exists() {
            std::os::unix::fs::symlink(&whole, &alias)?;
        }
        let plain = command.arg("-iquote").arg(whole.parent().unwrap_or(request.root)).arg(&alias);
        attempt.commands.push(plain.command_line());
        let outcome = run_listing_headers(plain, attempt);
        attempt.output = attempt.output.replace(&text(alias), &text(&request.source));
        return outcome;
    }
    let plain = command.arg(request.source_argument());
    attempt.commands.push(plain.command_line());
    group
        .and_then(|group| try_with_header(builder, request, group, &plain, attempt))
        .unwrap_or_else(|| run_listing_headers(plain, attempt))
}

impl Backend for Clang {
    fn arguments(&self, builder: &Builder, request: &Request) -> Vec<String> {
        request.config.sms.0.iter().map(architecture).chain(common_arguments(builder, request)).collect()
    }

    fn compile(&self, builder: &Builder, request: &Request, group: Option<&Group>, attempt: &mut Attempt) -> Outcome {
        let driver = driver(request, &attempt.folder)?;
        if request.product == Product::Ptx {
            for sm in &request.config.sms.0 {
                let ptx = attempt.folder.join(format!("{}.ptx", sm.name()));
                let command = driver.clone().arg(architecture(sm)).args(common_arguments(builder, request));
                let command = command.args(["--cuda-device-only", "-S", "-o"]).arg(&ptx);
                compile(builder, request, group, command, attempt)?;
                let ptxas = Invocation { program: cuda_path(request).join("bin/ptxas"), ..driver.clone() };
                attempt.run(
                    &ptxas.arg(format!("-arch=sm_{}", sm.name())).arg(&ptx).arg("-o").arg(ptx.with_extension("cubin")),
                )?;
                attempt.keep(format!("{}.ptx", sm.name()), &ptx)?;
            }
            return Ok(());
        }
        let (object, program): (PathBuf, _) = (attempt.folder.join("test.o"), attempt.folder.join(PROGRAM));
        let command = driver.clone().args(self.arguments(builder, request));
        let command = match request.options.flags.iter().any(|flag| flag == "-fsyntax-only") {
            true => command,
            false => command.args(["-c", "-o"]).arg(&object),
        };
        compile(builder, request, group, command, attempt)?;
        if request.product == Product::Diagnostics || !defines_main(&object, request)? {
            return Ok(());
        }
        let (config, options) = (request.config, &request.options);
        let link = driver
            .args(&host::of(config)?.flags)
            .args(config.profile.flags.iter().chain(&options.host_flags).chain(&options.flags));
        let link =
            link.arg(&object).args(builder.link_arguments(request)?).args(RUNTIME_ARGUMENTS).arg("-o").arg(&program);
        attempt.commands.push(link.command_line());
        attempt.link(&link)?;
        attempt.keep(PROGRAM, &program)
    }

    fn command_parts(&self, builder: &Builder, request: &Request, _: &Folder) -> Outcome<CommandParts> {
        let host = host::of(request.config)?;
        let link_flags =
            ["-x".into(), "none".into()].into_iter().chain(builder.link_arguments(request)?.into_iter().map(text));
        Ok(CommandParts {
            compiler: host.path.clone(),
            source: request.root.join(&request.source),
            flags: host.flags.clone(),
            link_flags: link_flags.chain(RUNTIME_ARGUMENTS.map(String::from)).collect(),
            compile_flags: self.arguments(builder, request),
        })
    }
}
