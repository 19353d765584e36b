//! Caches nvcc's steps one by one, by their arguments and the intermediate files that they read.
//!
//! A stored step also lists what it read outside the build's folder, and is used only while that is unchanged.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Instant;
use std::{fs, io};

use cudatest_toolchain::Family;
use memchr::memmem;
use serde::{Deserialize, Serialize};

use super::plan::{Step, Tool};
use crate::cache::inputs::Inputs;
use crate::cache::{self, Key, Packed, Reach};
use crate::compile::attempt::{Attempt, Outcome, Run};
use crate::compile::context::Task;
use crate::compile::preprocessed::{Marker, lines};
use crate::compile::text;
use crate::scratch::RANDOM_CHARACTERS;

/// Less is assembled about as fast as a remote cache answers.
const PTX_BYTES_WORTH_SHARING: usize = 32 << 10;

#[derive(Serialize, Deserialize)]
struct Stored {
    inputs: Inputs,
    files: Vec<(String, Packed)>,
    output: String,
    seconds: f64,
}

struct Keys {
    exact: Key,
    /// Blind to line numbers, where they cannot reach the code. Valid only for a build that printed nothing.
    any_lines: Option<Key>,
    reach: Reach,
}

pub struct StepCache<'a> {
    task: Task<'a>,
    may_ignore_lines: bool,
    ignored_moved_lines: bool,
    /// Held back until it is known whether the build printed anything.
    waiting: Vec<(Keys, Stored)>,
}

impl<'a> StepCache<'a> {
    pub fn new(task: Task<'a>, may_ignore_lines: bool) -> Self {
        Self { task, may_ignore_lines, ignored_moved_lines: false, waiting: Vec::new() }
    }

    /// A cache for some of the same build's steps, to be [`Self::join`]ed afterwards.
    pub fn split(&self) -> Self {
        Self::new(self.task, self.may_ignore_lines)
    }

    pub fn join(&mut self, other: Self) {
        self.ignored_moved_lines |= other.ignored_moved_lines;
        self.waiting.extend(other.waiting);
    }

    pub fn ignored_moved_lines(&self) -> bool {
        self.ignored_moved_lines
    }

    /// Takes the step's products from the cache, or else from `run`.
    pub fn run(
        &mut self,
        step: &Step,
        attempt: &mut Attempt,
        run: impl FnOnce(&mut Attempt) -> Outcome<Run>,
    ) -> Outcome {
        let Task { context, request, .. } = self.task;
        let Some(store) = context.store else {
            let run = run(attempt)?;
            return attempt.absorb(&step.invocation.program, run);
        };
        let (view, before) = (context.view(request), listing(&attempt.folder.path)?);
        let keys = self.keys(step, &attempt.folder.path, before.keys())?;
        let get = |key: Key| if keys.reach == Reach::Shared { store.get_shared(&key) } else { store.get_local(&key) };
        let find = |key: Key| get(key).filter(|stored: &Stored| view.check(&stored.inputs).is_ok());
        let any_lines = keys.any_lines.and_then(find);
        self.ignored_moved_lines |= any_lines.is_some();
        if let Some(stored) = any_lines.or_else(|| find(keys.exact)) {
            return self.restore(stored, attempt);
        }

        let clock = Instant::now();
        let run = run(attempt)?;
        let (inputs, output) = (view.record(&run.reads, true), run.finished.output.clone());
        attempt.absorb(&step.invocation.program, run)?;
        // The whole build will not be stored either, and says why.
        let Ok(inputs) = inputs else { return Ok(()) };
        let mut stored = Stored { inputs, files: Vec::new(), output, seconds: clock.elapsed().as_secs_f64() };
        for (name, version) in listing(&attempt.folder.path)? {
            if before.get(&name) != Some(&version) {
                stored.files.push((name.clone(), Packed::of_file(&attempt.folder.join(name))?));
            }
        }
        match keys.any_lines {
            Some(_) => self.waiting.push((keys, stored)),
            None => store.put(&keys.exact, &stored, keys.reach),
        }
        Ok(())
    }

    fn restore(&self, stored: Stored, attempt: &mut Attempt) -> Outcome {
        let Task { context, request, .. } = self.task;
        for (name, content) in &stored.files {
            fs::write(attempt.folder.join(name), content.unpack()?)?;
        }
        attempt.output += &stored.output;
        attempt.reads.merge(context.view(request).reads(&stored.inputs).map_err(io::Error::other)?);
        context.count_step_hit(stored.seconds);
        Ok(())
    }

    pub fn finish(self, was_silent: bool) {
        let Some(store) = self.task.context.store else { return };
        for (keys, stored) in &self.waiting {
            store.put(&keys.any_lines.filter(|_| was_silent).unwrap_or(keys.exact), stored, Reach::Local);
        }
    }

    fn is_blind_to_lines(&self, step: &Step) -> bool {
        // In `__PRETTY_FUNCTION__`, clang names a lambda by its line.
        let host_sees_lines = self.task.request.config.host.as_ref().is_some_and(|host| host.family != Family::Gcc);
        self.may_ignore_lines && step.tool == Tool::FrontEnd && !(step.is_host_front_end() && host_sees_lines)
    }

    fn keys<'n>(&self, step: &Step, folder: &Path, files: impl Iterator<Item = &'n String>) -> io::Result<Keys> {
        let Task { context, request, .. } = self.task;
        let scratch = text(context.scratch.path());
        let spelled = |arg: &OsString| match Path::new(arg) {
            file if step.tool != Tool::Linker || file.starts_with(folder) => {
                Ok(text(arg).replace(&text(folder), "").replace(&scratch, ""))
            }
            // The harness's objects and the suite's, whose names differ from run to run.
            file if file.starts_with(&scratch) && file.is_file() => Ok(blake3::hash(&fs::read(file)?).to_string()),
            // Any other path may end up in the program.
            _ => Ok(text(arg)),
        };
        let args: Vec<_> = step.invocation.args.iter().map(spelled).collect::<io::Result<_>>()?;
        // ptxas is keyed by its toolkit alone, so that identical PTX is assembled once for all host compilers and standards.
        let tool = match step.tool {
            Tool::Ptxas => request.config.portable_toolkit_identity(),
            _ => request.config.identity(),
        };
        let is_read = |name: &&String| {
            let included =
                step.tool == Tool::HostCompiler && (name.ends_with(".stub.c") || name.ends_with(".fatbin.c"));
            included || args.iter().any(|arg| arg.ends_with(*name))
        };
        let (mut exact, mut any_lines) = (Vec::new(), self.is_blind_to_lines(step).then(Vec::new));
        let mut reach = Reach::Local;
        for name in files.filter(is_read) {
            let content = without_scratch_name(fs::read(folder.join(name))?, &scratch);
            exact.push(blake3::hash(&content));
            if step.tool == Tool::Ptxas && content.len() >= PTX_BYTES_WORTH_SHARING {
                reach = Reach::Shared;
            }
            let blind = if name.ends_with(".ii") {
                any_lines.as_ref().and_then(|_| hash_without_lines(&content))
            } else {
                exact.last().copied()
            };
            any_lines = any_lines.zip(blind).map(|(earlier, hash)| [earlier, vec![hash]].concat());
        }
        let key = |kind: &str, inputs: &[Key]| cache::key(&(kind, &tool, &args, inputs));
        let any_lines = any_lines.map(|inputs| key("step at any lines", &inputs));
        Ok(Keys { exact: key("step", &exact), any_lines, reach })
    }
}

/// Each file in the folder, with what changes when it is written.
fn listing(folder: &Path) -> io::Result<BTreeMap<String, (u64, i64, i64)>> {
    let describe = |file: fs::DirEntry| {
        file.metadata().map(|about| (text(file.file_name()), (about.len(), about.mtime(), about.mtime_nsec())))
    };
    fs::read_dir(folder)?.map(|file| describe(file?)).collect()
}

/// Line markers name the harness in this run's scratch folder or, in a file from the cache, in an earlier run's.
fn without_scratch_name(mut content: Vec<u8>, scratch: &str) -> Vec<u8> {
    let stem = &scratch[..scratch.len() - RANDOM_CHARACTERS];
    for at in memmem::find_iter(&content, stem).map(|at| at + stem.len()).collect::<Vec<_>>() {
        content[at..].iter_mut().take(RANDOM_CHARACTERS).for_each(|byte| *byte = b'_');
    }
    content
}

/// A hash of preprocessed text that moving its lines leaves alone; `None` if the code could tell where they are.
fn hash_without_lines(content: &[u8]) -> Option<Key> {
    let asks_for_lines = ["__builtin_LINE", "__builtin_COLUMN", "__builtin_source_location"];
    if asks_for_lines.iter().any(|name| memmem::find(content, name.as_bytes()).is_some()) {
        return None;
    }
    let (mut kept, mut place, mut kept_place) = (Vec::with_capacity(content.len()), (&b""[..], false), None);
    for line in lines(content).filter(|line| !line.trim_ascii().is_empty()) {
        if let Some(marker) = Marker::parse(line) {
            // The file and whether it is a system header still count.
            place = (marker.file.unwrap_or(place.0), marker.is_system_header());
            continue;
        }
        if kept_place.replace(place) != Some(place) {
            kept.extend([place.0, if place.1 { b"\0\n" } else { b"\0" }].concat());
        }
        kept.extend(line);
    }
    // In a raw string, a blank line or a marker is data.
    let raw_strings: Option<Vec<_>> = cache::raw_string_starts(content).map(|at| raw_string(&content[at..])).collect();
    Some(cache::key(&(blake3::hash(&kept), raw_strings?)))
}

/// A raw string's text, given what follows its opening quote.
fn raw_string(rest: &[u8]) -> Option<&[u8]> {
    let delimiter = &rest[..memchr::memchr(b'(', rest)?];
    Some(&rest[..memmem::find(rest, &[b")", delimiter, b"\""].concat())?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moved_lines_hash_alike_unless_the_code_can_see_them() {
        let hash = |text: &str| hash_without_lines(text.as_bytes());
        assert_eq!(hash("# 1 \"a.h\" 1\nint a;\nint b;\n"), hash("# 1 \"a.h\" 1\n\nint a;\n# 40 \"a.h\"\nint b;\n"));
        assert_ne!(hash("# 1 \"a.h\"\nint a;\n"), hash("# 1 \"a.h\" 3\nint a;\n"));
        assert_ne!(hash("# 1 \"a.h\"\nint a;\n"), hash("# 1 \"b.h\"\nint a;\n"));
        let raw = |lead: &str, inside: &str| hash(&format!("{lead}f(R\"x(a)\"\n{inside})x\");\n")).unwrap();
        assert_eq!(raw("", "\n"), raw("\n", "\n"));
        assert_ne!(raw("", ""), raw("", "\n"));
        assert_ne!(raw("", "# 1 \"a.h\"\n"), raw("", "# 2 \"a.h\"\n"));
        assert_eq!(hash("int a = __builtin_LINE();\n"), None);
    }
}
