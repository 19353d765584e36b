//! nvcc's preprocessing steps. Under gcc they go on from a snapshot that has read the test's leading includes.
//!
//! gcc reads a file whole, so each leading include gets a file of its own, a slot, and the rest of the test another.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use cudatest_snapshot::{FOLDER, SLOT};
use cudatest_toolchain::Family;
use memchr::memmem;
use regex::bytes::Regex;

use super::absent_header;
use super::plan::Step;
use super::preamble::{Marker, lines};
use super::replay::Replay;
use super::snapshots::{Place, Resumed};
use crate::cache;
use crate::compile::attempt::{Attempt, Outcome};
use crate::compile::prefix::{self, LONGEST_PREFIX};
use crate::compile::text;
use crate::process::Invocation;

const LIST: &str = "inputs.d";

/// What tells a test's own file from an included one.
static NEEDS_TO_BE_MAIN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)pragma\W+once|system_header|include_next|unused-macros|__(INCLUDE_LEVEL|BASE_FILE|TIMESTAMP)__")
        .unwrap()
});

pub fn run(replay: Replay, step: &Step, attempt: &mut Attempt) -> Outcome {
    let list = attempt.folder.join(LIST);
    if resume(replay, step, attempt).is_some() {
        return Ok(());
    }
    let _ = fs::remove_file(&list);
    let outcome = attempt.run(&listing(step.invocation.clone(), &list));
    match outcome.is_err().then(|| absent_header::inputs(replay, step, attempt)).flatten() {
        Some(inputs) => {
            attempt.inputs.extend(inputs);
            attempt.lacks_header = true;
        }
        None => note_dependencies(&list, attempt),
    }
    outcome
}

fn listing(command: Invocation, list: &Path) -> Invocation {
    command.args(["-MD", "-MT", "x", "-MF"]).arg(list)
}

/// `None` when the plain step must run: its diagnostics are the ones to trust.
fn resume(replay: Replay, step: &Step, attempt: &mut Attempt) -> Option<()> {
    let Replay { builder, request, group } = replay;
    let (source, folder) = (request.source_argument(), &attempt.folder.path);
    let [flags @ .., last, _, _] = &step.invocation.args[..] else { return None };
    let name = source
        .to_str()
        .filter(|name| last == *name && name.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\".contains(&byte)))?;
    let (group, headers) = (group?, &group?.headers);
    let (dropped, rest) = prefix::split(request, headers)?;
    let needs_to_be_main =
        NEEDS_TO_BE_MAIN.is_match(&rest) || flags.iter().any(|flag| NEEDS_TO_BE_MAIN.is_match(flag.as_encoded_bytes()));
    if request.config.host.as_ref()?.family != Family::Gcc || needs_to_be_main {
        return None;
    }

    let command = Invocation { args: flags.to_vec(), ..step.invocation.clone() };
    let command = listing(command, &attempt.folder.join(LIST)).arg("-");
    let preload =
        |command: Invocation, library: &Path| command.args(["-wrapper", &format!("env,LD_PRELOAD={}", text(library))]);
    let tool = builder.nvcc.snapshots.tool(replay, command, folder, preload)?;

    // The last slot lies in the working folder, from where it finds the rest under a name beside the test.
    let mut input: String = (0..=LONGEST_PREFIX).map(|slot| format!("#include \"{FOLDER}/{SLOT}{slot}\"\n")).collect();
    input += &format!("#include \"{SLOT}last\"\n");
    let include =
        |header: Option<&String>| header.map(|header| format!("#include {header}\n")).unwrap_or_default().into_bytes();
    let beside = format!("\"{}\"", text(source.with_file_name(format!("{SLOT}rest"))));
    let rest = [format!("#line {} \"{name}\"\n", dropped + 1).into_bytes(), rest].concat();
    let slots = (0..=LONGEST_PREFIX).map(|slot| (slot.to_string(), include(headers.get(slot))));
    for (slot, content) in slots.chain([("last".into(), include(Some(&beside))), ("rest".into(), rest)]) {
        fs::write(folder.join(format!("{SLOT}{slot}")), content).ok()?;
    }

    let places: Vec<_> =
        (0..=headers.len()).map(|at| Place { at, start: cache::key(&(tool.key, &headers[..at])) }).collect();
    let is_shared = |at| at == 0 || group.lineage().any(|group| group.headers.len() == at);
    let stops = |from| places.iter().filter(|place| Some(place.at) > from && is_shared(place.at)).copied().collect();
    let Resumed { finished, standard_output } =
        builder.nvcc.snapshots.resume(builder, &tool, (folder, input.as_bytes()), &places, stops)?;
    let output =
        without_slots(&standard_output, name).filter(|_| finished.succeeded() && finished.output.is_empty())?;
    let mut inputs = dependencies(&folder.join(LIST))?;
    inputs.retain(|input| !input.contains(SLOT));
    if builder.sees_nesting(request, &inputs) {
        return None;
    }
    fs::write(step.output()?, output).ok()?;
    attempt.inputs.extend(inputs);
    attempt.start = attempt.start.min(tool.start);
    Some(())
}

/// The text as if the test had been read whole. `None` if the slots have made a difference.
fn without_slots(output: &[u8], test: &str) -> Option<Vec<u8>> {
    let (mut result, finder) = (Vec::with_capacity(output.len()), memmem::Finder::new(SLOT));
    let is_test = |file: &[u8]| file.get(1..file.len() - 1) == Some(test.as_bytes());
    let (mut in_header, mut ends_as_system_header) = (false, false);
    for line in lines(output) {
        let Some(Marker { file, flags, .. }) = Marker::parse(line) else {
            result.extend(line);
            continue;
        };
        let is_slot = file == b"\"<stdin>\"" || finder.find(file).is_some();
        match (is_slot, flags) {
            (false, _) => result.extend(line),
            (true, b"2") if in_header => result.extend(format!("# 1 \"{test}\" 2\n").bytes()),
            (true, b"") => result.extend(format!("# 1 \"{test}\"\n").bytes()),
            (true, _) => {}
        }
        in_header = !is_slot && !is_test(file);
        // A macro may have declared it one, which gcc ignores in a main file.
        ends_as_system_header = if is_test(file) { flags.contains(&b'3') } else { ends_as_system_header };
    }
    (finder.find(&result).is_none() && !ends_as_system_header).then_some(result)
}

pub fn note_dependencies(list: &Path, attempt: &mut Attempt) {
    match dependencies(list) {
        Some(files) => attempt.inputs.extend(files),
        None => attempt.inputs_known = false,
    }
}

/// The files in a Makefile rule.
pub fn dependencies(list: &Path) -> Option<Vec<String>> {
    let rule = String::from_utf8_lossy(&fs::read(list).ok()?)
        .replace("\\\n", " ")
        .replace("\\ ", "\0")
        .replace("\\#", "#")
        .replace("$$", "$");
    let files = rule.split_once(':').map_or("", |(_, files)| files);
    Some(files.split([' ', '\n']).filter(|file| !file.is_empty()).map(|file| file.replace('\0', " ")).collect())
}
