//! Runs gcc's preprocessor from a snapshot that has read the test's leading includes.
//!
//! gcc reads a file whole, so each leading include gets a file of its own, called a slot, and the rest of the test another.
//! A fork has all of its parent's state. What differs from a plain run is that the test is no longer the main file.

use std::fs;
use std::path::Path;

use cudatest_snapshot::{FOLDER, SLOT};
use cudatest_toolchain::Family;
use memchr::memmem;

use super::dependencies;
use super::plan::Step;
use super::snapshots::{Launch, Place, Resumed, Snapshots};
use crate::cache;
use crate::compile::attempt::{Attempt, Run};
use crate::compile::context::Task;
use crate::compile::pragmas::{Pragma, not_handled};
use crate::compile::prefix::{Group, LONGEST_PREFIX, Split};
use crate::compile::preprocessed::{Marker, directive, lines};
use crate::compile::shortcut::{Declined, OWN_MARK, Shortcut, require};
use crate::compile::{host, text, tripwire};
use crate::process::Invocation;
use crate::suite::source;

const SEES_ITS_PLACE: &str = "the code uses the clock, or a macro that tells the main file from an included one";

pub struct FromSnapshot<'a> {
    pub task: Task<'a>,
    pub step: &'a Step,
    pub snapshots: &'a Snapshots,
}

impl Shortcut for FromSnapshot<'_> {
    const NAME: &'static str = "preprocessor snapshot";
    const KEEPS_DIAGNOSTICS: bool = false;

    fn run(self, attempt: &Attempt) -> Result<Run, Declined> {
        let (Self { task, step, snapshots }, folder) = (self, &attempt.folder.path);
        let (request, group) = (task.request, task.shared_group()?);
        require(host::of(request.config)?.family == Family::Gcc, "the host compiler is not gcc")?;
        let name = text(request.source_argument());
        let needs_no_escape = name.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\".contains(&byte));
        require(needs_no_escape, "the test's path has a character that a line marker would escape")?;
        let (flags, _, output) = step
            .flags_source_and_output()
            .filter(|(_, source, _)| *source == Path::new(&name))
            .ok_or("the step is unfamiliar")?;
        let split = Split::new(request, group)?;
        require_same_meaning_when_included(&split.rest)?;

        let list = folder.join("inputs.d");
        let command = Invocation { args: Vec::new(), ..step.invocation.clone() };
        let command = command.args(["-include", &format!("{FOLDER}/{SLOT}tripwire")]).args(flags);
        let tool = snapshots.tool(task, dependencies::listing(command, &list).arg("-"), folder, Launch::BehindGcc)?;
        let input = write_slots(folder, group, &name, split)?;
        let place = |at| Place { at, start: cache::key(&(tool.key, &group.headers[..at])) };
        let places: Vec<_> = (0..=group.headers.len()).map(place).collect();
        let is_shared = |at| at == 0 || group.lineage().any(|group| group.headers.len() == at);
        let stops =
            |from| places.iter().filter(|place| Some(place.at) > from && is_shared(place.at)).copied().collect();
        let Resumed { mut run, standard_output } =
            snapshots.resume(task, &tool, folder, input.as_bytes(), &places, stops)?;

        run.reads.headers = dependencies::read(&list).into_iter().filter(|header| !header.contains(SLOT)).collect();
        // A file that redefines such a macro would undo the tripwire.
        let view = task.context.view(request);
        let names_one = |file: &String| {
            view.content(file).is_none_or(|file| file.scan.names_its_nesting || file.scan.names_the_clock)
        };
        let is_named = run.reads.headers.iter().chain([&name]).any(names_one);
        require(!is_named && !tripwire::was_tripped(&run.finished.output), SEES_ITS_PLACE)?;
        fs::write(output, without_slots(&standard_output, name.as_bytes())?)?;
        Ok(run)
    }
}

/// Succeeds if each directive in the test is known to do the same in an included file.
fn require_same_meaning_when_included(test: &[u8]) -> Result<(), Declined> {
    require(!test.trim_ascii_end().ends_with(b"\\"), "the test ends with a backslash")?;
    let joined = String::from_utf8_lossy(test).replace("\r\n", "\n").replace("\\\n", "");
    let code = source::without_comments(&joined);
    require(!code.contains("include_next"), "the test uses include_next")?;
    let mut open_conditions = 0usize;
    for line in lines(code.as_bytes()).map(<[u8]>::trim_ascii) {
        let is_known = match directive(line).map(|(name, _)| name) {
            // These are other spellings of `#`.
            None => !line.starts_with(b"%:") && !line.starts_with(b"??="),
            Some(b"include" | b"define" | b"undef" | b"error" | b"warning") => true,
            Some(b"if" | b"ifdef" | b"ifndef") => {
                open_conditions += 1;
                true
            }
            // A stray one would pair with the condition that the slot puts around the test.
            Some(b"elif" | b"else") => open_conditions > 0,
            Some(b"endif") => open_conditions.checked_sub(1).inspect(|left| open_conditions = *left).is_some(),
            // gcc gives some warnings only in the main file.
            Some(b"pragma") => !matches!(Pragma::parse(line), Some(Pragma::Unknown | Pragma::RaiseWarning)),
            Some(_) => false,
        };
        if !is_known {
            return Err(not_handled(line).into());
        }
    }
    Ok(())
}

/// Writes the slots for the test `name`, and returns the main file that includes them.
fn write_slots(folder: &Path, group: &Group, name: &str, split: Split) -> Result<String, Declined> {
    let write = |slot: &str, content: &[u8]| fs::write(folder.join(format!("{SLOT}{slot}")), content);
    write("tripwire", tripwire::header(&[&tripwire::NESTING[..], &tripwire::CLOCK].concat()).as_bytes())?;
    let (mut main_file, mut includes) = (String::new(), group.include_lines());
    for slot in 0..=LONGEST_PREFIX {
        write(&slot.to_string(), includes.next().unwrap_or_default().as_bytes())?;
        main_file += &format!("#include \"{FOLDER}/{SLOT}{slot}\"\n");
    }

    // A macro can hold a `#pragma once`, which draws a warning only in the main file. So the rest is included a second
    // time, when it does nothing but show that it was not skipped.
    let (again, not_skipped) = (format!("{OWN_MARK}_again"), format!("{OWN_MARK}_not_skipped"));
    let opening =
        format!("#ifdef {again}\n#define {not_skipped}\n#else\n#line {} \"{name}\"\n", split.dropped_lines() + 1);
    write("rest", &[opening.as_bytes(), &split.rest, b"\n#endif\n"].concat())?;
    // The last slot lies in the working folder, from where it finds the rest under a name beside the test.
    let include_rest = format!("#include \"{}\"\n", text(Path::new(name).with_file_name(format!("{SLOT}rest"))));
    let last = format!("{include_rest}#define {again}\n{include_rest}#ifndef {not_skipped}\n#error\n#endif\n");
    write("last", last.as_bytes())?;
    Ok(main_file + &format!("#include \"{SLOT}last\"\n"))
}

/// The text as if the test had been read whole.
fn without_slots(output: &[u8], test: &[u8]) -> Result<Vec<u8>, Declined> {
    let (mut result, finder) = (Vec::with_capacity(output.len()), memmem::Finder::new(SLOT));
    let (mut in_header, mut in_tripwire, mut has_entered_rest, mut ends_as_system_header) = Default::default();
    for line in lines(output) {
        let Some(marker @ Marker { file: Some(file), .. }) = Marker::parse(line) else {
            result.extend(if in_tripwire { b"" } else { line });
            continue;
        };
        let is_slot = file == b"<stdin>" || finder.find(file).is_some();
        if in_tripwire || is_slot && file.ends_with(b"tripwire") {
            in_tripwire = !marker.returns();
            continue;
        }
        if is_slot && marker.enters() && file.ends_with(b"rest") && std::mem::replace(&mut has_entered_rest, true) {
            break;
        }
        if !is_slot {
            result.extend(line);
        } else if marker.returns() && in_header || !marker.returns() && !marker.enters() {
            marker.moved_to(1, test).write_to(&mut result);
        }
        in_header = !is_slot && file != test;
        if file == test {
            ends_as_system_header = marker.is_system_header();
        }
    }
    require(finder.find(&result).is_none(), SEES_ITS_PLACE)?;
    require(!ends_as_system_header, "a macro may have made the test a system header, which a main file cannot be")?;
    Ok(result)
}
