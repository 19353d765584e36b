//! clang's command line, and the two ways to run it: plainly, or with a watch on the clock.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use cudatest_toolchain::Sm;
use regex::{Captures, Regex};

use crate::compile::attempt::{Attempt, Outcome, Run};
use crate::compile::context::{Context, Task};
use crate::compile::request::Request;
use crate::compile::shortcut::OWN_MARK;
use crate::compile::{host, text, tripwire};
use crate::process::Invocation;
use crate::scratch::Folder;

pub fn cuda_path<'a>(request: &'a Request) -> &'a Path {
    request.config.toolkit.clang_path.as_ref().unwrap_or(&request.config.toolkit.root)
}

pub fn architecture(sm: &Sm) -> String {
    format!("--cuda-gpu-arch=sm_{}", sm.name())
}

pub fn arguments(context: &Context, request: &Request) -> Vec<String> {
    request.config.sms.0.iter().map(architecture).chain(common_arguments(context, request)).collect()
}

/// The arguments that name no architecture.
pub fn common_arguments(context: &Context, request: &Request) -> Vec<String> {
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
    args.extend(context.force_includes(request).flat_map(|header| ["-include".into(), text(header)]));
    args.extend(["-x".into(), "cuda".into()]);
    args
}

pub fn driver(request: &Request, folder: &Folder) -> Outcome<Invocation> {
    Ok(Invocation::new(&host::of(request.config)?.path, request.root, host::environment(request.config, &folder.path)))
}

/// Runs a compile and notes the headers that each of its passes read.
pub fn run_plainly(command: Invocation, attempt: &Attempt) -> Outcome<Run> {
    let list = attempt.folder.join("headers");
    // clang appends to it.
    fs::write(&list, "")?;
    let listing = ["-header-include-file".as_ref(), list.as_os_str(), "-sys-header-deps".as_ref()];
    let mut run = attempt.try_out(&command.args(listing.into_iter().flat_map(|arg| ["-Xclang".as_ref(), arg])))?;
    let unescape = |line: &str| line.replace("\\\"", "\"").replace("\\\\", "\\");
    let listed = String::from_utf8_lossy(&fs::read(&list)?).into_owned();
    run.reads.headers.extend(listed.lines().filter(|line| !line.contains(OWN_MARK)).map(unescape));
    Ok(run)
}

/// The same with a tripwire on the macros that give the time. `None` if the code uses or names one of them.
pub fn run_without_clock(task: Task, mut command: Invocation, attempt: &Attempt) -> Outcome<Option<Run>> {
    let is_the_test = |arg: &OsString| *arg == task.request.source_argument();
    let compiled_test = command.args.iter().any(is_the_test).then(|| text(&task.request.source));
    command.args.splice(0..0, ["-include".into(), task.context.clock_tripwire.clone().into()]);
    let mut run = run_plainly(command, attempt)?;
    // A file that redefines such a macro would draw another warning than it does in a plain compile.
    let view = task.context.view(task.request);
    let names_the_clock = |file: &String| view.content(file).is_some_and(|file| file.scan.names_the_clock);
    if tripwire::was_tripped(&run.finished.output)
        || run.reads.headers.iter().chain(&compiled_test).any(names_the_clock)
    {
        return Ok(None);
    }
    run.finished.output = without_one_forced_include(&run.finished.output);
    Ok(Some(run))
}

/// Diagnostics number the forced includes. The first is clang's own, and the tripwire has moved the others down.
fn without_one_forced_include(output: &str) -> String {
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^((?:In file included from )?<built-in>:)(\d+)").unwrap());
    let renumber = |found: &Captures| match found[2].parse::<usize>() {
        Ok(line @ 2..) => format!("{}{}", &found[1], line - 1),
        _ => found[0].to_string(),
    };
    PLACE.replace_all(output, renumber).into_owned()
}
