//! A missing header leaves no list of the files read. This finds them, so that the failure can be cached.

use std::sync::LazyLock;

use regex::Regex;

use super::plan::Step;
use super::preprocessor::dependencies;
use super::replay::Replay;
use crate::compile::attempt::{Attempt, LIMITS};
use crate::compile::diagnostics;
use crate::process::Invocation;

static NOT_FOUND: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?:(.+): No such file or directory|'(.+)' file not found)$").unwrap());

/// What a failed preprocessing step read. `None` unless the cache is sure to notice when the header appears.
pub fn inputs(replay: Replay, step: &Step, attempt: &Attempt) -> Option<Vec<String>> {
    replay.builder.store?;
    let last = diagnostics::parse(&attempt.output).pop()?;
    let name = NOT_FOUND.captures(last.message)?.iter().skip(1).flatten().next()?.as_str();
    let search = replay.builder.search_path(replay.request).ok()?;
    let includer = last.place?.file;
    // A file of that very name would be taken for the missing one in the list.
    (search.includes_in_vain(includer, name) && search.state(name).is_none()).then_some(())?;

    let [flags @ .., _output_flag, _output] = &step.invocation.args[..] else { return None };
    let list = attempt.folder.join("absent.d");
    let command = Invocation { args: flags.to_vec(), ..step.invocation.clone() };
    command.args(["-M", "-MG", "-MT", "x", "-MF"]).arg(&list).run(&LIMITS).ok()?;
    let mut files = dependencies(&list)?;
    files.truncate(files.iter().position(|file| file == name)?);
    files.push(includer.into());
    Some(files)
}
