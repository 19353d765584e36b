//! Precompiled headers for nvcc's host step under gcc.
//!
//! The host file that cudafe++ writes is already preprocessed, and tests with the same includes start it with the same
//! megabytes. A start that keeps coming back is precompiled. It is found by its hash, so it is always the test's own.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use cudatest_toolchain::Family;

use super::plan::Step;
use super::preamble::lines;
use super::replay::Replay;
use super::snapshots::Place;
use crate::cache::{self, Key};
use crate::compile::attempt::LIMITS;
use crate::compile::prefix::Group;
use crate::compile::{Builder, text};
use crate::process::{Finished, Invocation};
use crate::scratch::Folder;

/// A header costs about as much as this many uses save.
const USES_TO_PAY: f64 = 3.0;
const KEPT_HEADERS: usize = 8;
const REMEMBERED_STARTS: usize = 500_000;

#[derive(Default)]
pub struct Headers {
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// How many of a group's branches began with each start. A branch is a test, or a group that goes on from this one.
    seen: HashMap<(usize, Key), usize>,
    /// The most recently used is last. `None` is one being built, or one that failed.
    headers: Vec<(Key, Option<Arc<Folder>>)>,
}

impl Headers {
    /// Runs the host step with a header. `None` when the plain step must run: its diagnostics are the ones to trust.
    pub fn compile(&self, Replay { builder, request, group }: Replay, step: &Step) -> Option<Finished> {
        if request.config.host.as_ref()?.family != Family::Gcc || !builder.is_batch() || request.depends_on_layout() {
            return None;
        }
        let [flags @ .., source, _, _] = &step.invocation.args[..] else { return None };
        let original = fs::read(source).ok().filter(|_| text(source).ends_with(".cudafe1.cpp"))?;
        let content = anonymous(&original, &text(request.source_argument()));
        let cuts =
            cuts(&content, cache::key(&(text(&step.invocation.program), flags.iter().map(text).collect::<Vec<_>>())));

        let (ready, wanted) = self.choose(&cuts, content.len(), group);
        let command = Invocation { args: flags.to_vec(), ..step.invocation.clone() };
        let made = wanted.and_then(|cut| Some((cut, Arc::new(precompile(builder, &command, &content[..cut.at])?))));
        made.iter().for_each(|(cut, header)| self.set(cut.start, Some(header.clone())));
        let (cut, header) = made.or(ready)?;

        // gcc forgets diagnostic pragmas in a precompiled header.
        let pragmas = lines(&content[..cut.at]).filter(|line| line.starts_with(b"#pragma GCC diagnostic"));
        let mut rest: Vec<u8> = pragmas.flatten().copied().collect();
        rest.extend(lines(&original).skip(memchr::memchr_iter(b'\n', &content[..cut.at]).count()).flatten());
        // Under the same name, which gcc records in the object.
        fs::write(source, rest).ok()?;
        let finished = step.invocation.clone().arg("-include").arg(header.join("start.h")).run(&LIMITS);
        let restored = fs::write(source, &original);
        match finished {
            Ok(finished) if finished.succeeded() && finished.output.is_empty() => Some(finished),
            // With the source half restored, the plain step would blame the test.
            _ => {
                restored.err().map(|error| Finished { end: crate::process::End::Exited(1), output: error.to_string() })
            }
        }
    }

    /// The longest header that is ready, and a longer one if it is worth making.
    fn choose(
        &self,
        cuts: &[Place],
        length: usize,
        group: Option<&Group>,
    ) -> (Option<(Place, Arc<Folder>)>, Option<Place>) {
        let mut state = self.state.lock().unwrap();
        if state.seen.len() > REMEMBERED_STARTS {
            state.seen.clear();
        }
        for group in group.iter().flat_map(|group| group.lineage()) {
            cuts.iter().for_each(|cut| *state.seen.entry((group.id, cut.start)).or_default() += 1);
            if state.seen[&(group.id, cuts[0].start)] > 1 {
                break;
            }
        }
        let known = |cut: &Place| state.headers.iter().find(|(start, _)| *start == cut.start);
        let ready = cuts.iter().rev().find_map(|cut| Some((*cut, known(cut)?.1.clone()?)));
        let covered = cuts.iter().rev().find(|cut| known(cut).is_some()).map_or(0, |cut| cut.at);
        // What the start that a group's branches share would save over the rest of the run, in compiles of a whole file.
        let offer = |group: &Group| {
            let branches = |cut: &Place| state.seen.get(&(group.id, cut.start)).copied().unwrap_or(0);
            let cut = cuts.iter().rev().find(|cut| branches(cut) > 1 && 2 * branches(cut) > branches(&cuts[0]))?;
            Some((*cut, (group.waiting() * cut.at.saturating_sub(covered)) as f64 / length as f64))
        };
        let offers = group.iter().flat_map(|group| group.lineage()).filter_map(offer);
        let best = offers.max_by(|(_, one), (_, other)| one.total_cmp(other));
        let wanted = best.filter(|(_, gain)| *gain >= USES_TO_PAY).map(|(cut, _)| cut);
        drop(state);
        ready.iter().for_each(|(cut, header)| self.set(cut.start, Some(header.clone())));
        wanted.iter().for_each(|cut| self.set(cut.start, None));
        (ready, wanted)
    }

    fn set(&self, start: Key, header: Option<Arc<Folder>>) {
        let headers = &mut self.state.lock().unwrap().headers;
        headers.retain(|(known, _)| *known != start);
        headers.push((start, header));
        headers.drain(..headers.len().saturating_sub(KEPT_HEADERS));
    }
}

fn precompile(builder: &Builder, command: &Invocation, start: &[u8]) -> Option<Folder> {
    let folder = builder.scratch.folder("header").ok()?;
    let header = folder.join("start.h");
    fs::write(&header, start).ok()?;
    let finished = command
        .clone()
        .args(["-x", "c++-header"])
        .args([&header, Path::new("-o"), &folder.join("start.h.gch")])
        .run(&LIMITS);
    finished.is_ok_and(|finished| finished.succeeded() && finished.output.is_empty()).then_some(folder)
}

/// The text without the test's name in the markers that open it and that follow each forced include.
fn anonymous(content: &[u8], source: &str) -> Vec<u8> {
    let marker = format!("# 1 \"{source}\"\n");
    lines(content)
        .map(|line| if line == marker.as_bytes() { b"# 1 \"test\"\n" } else { line })
        .collect::<Vec<_>>()
        .concat()
}

/// The start of the text, then each marker for another file that stands outside all braces.
fn cuts(content: &[u8], flags: Key) -> Vec<Place> {
    let (mut cuts, mut hasher) = (vec![Place { at: 0, start: flags }], blake3::Hasher::new_keyed(flags.as_bytes()));
    let (mut at, mut hashed, mut depth, mut last) = (0, 0, 0i64, b';');
    for line in lines(content) {
        if line.starts_with(b"# ") && line.contains(&b'"') && depth == 0 && matches!(last, b';' | b'}') {
            cuts.push(Place { at, start: hasher.update(&content[hashed..at]).finalize() });
            hashed = at;
        } else if line.starts_with(b"#include") && line.ends_with(b".stub.c\"\n") {
            break;
        } else if !line.starts_with(b"#") {
            depth += brace_balance(line);
            last = line.trim_ascii_end().last().copied().unwrap_or(last);
        }
        at += line.len();
    }
    cuts
}

/// A miscount is harmless: gcc refuses a header that ends inside a declaration.
fn brace_balance(line: &[u8]) -> i64 {
    let (mut balance, mut quote, mut bytes) = (0, None, line.iter());
    while let Some(&byte) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => drop(bytes.next()),
            (Some(open), _) if byte == open => quote = None,
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'{') => balance += 1,
            (None, b'}') => balance -= 1,
            _ => {}
        }
    }
    balance
}
