//! Compiles a test with precompiled headers, one for each pass, in place of the includes that it shares with its group.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::command::{arguments, driver, run_without_clock};
use super::shareable;
use crate::cache::reads::Reads;
use crate::compile::attempt::{Attempt, Run};
use crate::compile::context::Task;
use crate::compile::prefix::{Group, Split};
use crate::compile::shortcut::{Declined, OWN_MARK, Shortcut, require, require_silence};
use crate::compile::text;
use crate::compile::tripwire::READS_THE_CLOCK;
use crate::process::Invocation;
use crate::scratch::Folder;

const PASSES: [&str; 2] = ["host", "device"];

/// By group, with a slot for each pass.
#[derive(Default)]
pub struct Headers(Mutex<HashMap<usize, Arc<[Slot; 2]>>>);

/// Empty until a test needs the header.
type Slot = Mutex<Option<Result<Arc<Header>, Declined>>>;

struct Header {
    folder: Folder,
    /// The header that this one goes on from.
    base: Option<Arc<Header>>,
    /// How many of the group's includes it holds, with those of its base.
    includes: usize,
    /// With those of its base.
    reads: Reads,
    pushed_macros: BTreeSet<String>,
}

pub struct WithHeaders<'a> {
    pub task: Task<'a>,
    pub headers: &'a Headers,
    /// With the test as its source.
    pub plain: &'a Invocation,
}

impl Shortcut for WithHeaders<'_> {
    const NAME: &'static str = "precompiled header";
    const KEEPS_DIAGNOSTICS: bool = true;

    fn run(self, attempt: &Attempt) -> Result<Run, Declined> {
        let Self { task, headers, plain } = self;
        let (group, source) = (task.shared_group()?, text(task.request.source_argument()));
        require(plain.args.last().is_some_and(|last| *last == *source), "the test is compiled under another name")?;
        require(!source.contains(';'), "clang cannot replace a file with `;` in its path")?;
        let split = Split::new(task.request, group)?;
        let headers = headers.of(task, group)?;

        let stand_in = attempt.folder.join(format!("{OWN_MARK}_rest.cpp"));
        fs::write(&stand_in, [&vec![b'\n'; split.dropped_lines()][..], &split.rest].concat())?;
        let mut command =
            plain.clone().args(["-Xclang", "-remap-file", "-Xclang", &format!("{source};{}", text(stand_in))]);
        for (pass, header) in PASSES.iter().zip(&headers) {
            command = command.args([format!("-Xarch_{pass}"), header.argument()]);
        }
        let mut run = run_without_clock(task, command, attempt)?.ok_or(READS_THE_CLOCK)?;
        // clang numbers the lines of that buffer through the whole compile.
        require(!run.finished.output.contains("<scratch space>"), "a diagnostic quotes text that a macro made")?;
        for header in &headers {
            run.reads.merge(header.reads.clone());
            header.respell_paths(&mut run.finished.output, task.request.root);
            header.name_the_test(&mut run.finished.output, &source, &split);
        }
        Ok(run)
    }
}

impl Headers {
    /// The group's header for each pass. A second test that needs them makes the one that the first has not begun.
    fn of(&self, task: Task, group: &Group) -> Result<[Arc<Header>; 2], Declined> {
        let bases = match &group.parent {
            Some(parent) => self.of(task, parent)?.map(Some),
            None => [None, None],
        };
        let slots = self.0.lock().unwrap().entry(group.id).or_default().clone();
        let make = |pass: usize| Header::make(task, group, PASSES[pass], bases[pass].clone()).map(Arc::new);
        for (pass, slot) in slots.iter().enumerate() {
            if let Ok(mut slot) = slot.try_lock() {
                slot.get_or_insert_with(|| make(pass)).clone()?;
            }
        }
        let [host, device] = [0, 1].map(|pass| slots[pass].lock().unwrap().get_or_insert_with(|| make(pass)).clone());
        Ok([host?, device?])
    }

    pub fn forget(&self, group: &Group) {
        self.0.lock().unwrap().remove(&group.id);
    }
}

fn source_in(folder: &Folder) -> String {
    text(folder.join(format!("{OWN_MARK}.h")))
}

fn product_in(folder: &Folder) -> String {
    text(folder.join(format!("{OWN_MARK}.pch")))
}

impl Header {
    fn make(task: Task, group: &Group, pass: &str, base: Option<Arc<Header>>) -> Result<Self, Declined> {
        let Task { context, request, .. } = task;
        let attempt = context.attempt("header")?;
        let (source, in_base) = (source_in(&attempt.folder), base.as_ref().map_or(0, |base| base.includes));
        fs::write(&source, group.include_lines().skip(in_base).collect::<String>())?;
        let one_pass = driver(request, &attempt.folder)?.args(arguments(context, request));
        let one_pass = one_pass.arg(format!("--cuda-{pass}-only"));
        let command = one_pass.clone().arg(source).args(base.as_ref().map(|base| base.argument()));
        let command = command.args(["-S", "-Xclang", "-emit-pch", "-o", &product_in(&attempt.folder)]);
        let Run { finished, mut reads } = run_without_clock(task, command, &attempt)?.ok_or(READS_THE_CLOCK)?;
        require_silence(&finished)?;

        let mut pushed_macros = shareable::pushed_macros(request.root, &reads.headers)?;
        if let Some(base) = &base {
            pushed_macros.extend(base.pushed_macros.iter().cloned());
            reads.merge(base.reads.clone());
        }
        shareable::check(one_pass, &group.include_lines().collect::<String>(), &pushed_macros, &attempt.folder)?;
        Ok(Self { folder: attempt.folder, base, includes: group.headers.len(), reads, pushed_macros })
    }

    fn argument(&self) -> String {
        format!("-Wp,-include-pch,{}", product_in(&self.folder))
    }

    /// A precompiled header holds each file's whole path, where a plain compile gives the path as it was found.
    fn respell_paths(&self, output: &mut String, root: &Path) {
        if output.contains(&text(root)) {
            for found in self.reads.headers.iter().filter(|found| Path::new(found).is_relative()) {
                *output = output.replace(&format!("{}:", text(root.join(found))), &format!("{found}:"));
            }
        }
    }

    /// Makes each "In file included from" name the line of the test, as it does in a plain compile.
    fn name_the_test(&self, output: &mut String, test: &str, split: &Split) {
        // clang puts the precompiled header itself on the test's first line.
        let from_header = format!("In file included from {}:", source_in(&self.folder));
        *output = output.replace(&format!("In file included from {test}:1:\n{from_header}"), &from_header);
        let in_base = self.base.as_ref().map_or(0, |base| base.includes);
        for (index, line) in split.include_lines[in_base..self.includes].iter().enumerate() {
            *output =
                output.replace(&format!("{}:{}:", source_in(&self.folder), index + 1), &format!("{test}:{line}:"));
        }
        if let Some(base) = &self.base {
            base.name_the_test(output, test, split);
        }
    }
}
