//! Precompiled headers for nvcc's host step under gcc.
//!
//! The host file that cudafe++ writes is already preprocessed, and tests with the same includes start it with the same
//! megabytes. A start that keeps coming back is precompiled. It is found by its hash, so it is always the test's own.
//!
//! gcc keeps no pragma's state in a precompiled header. So a start ends before the first pragma whose loss could hide a
//! diagnostic or change the code. Pragmas that turn warnings off may stay: a warning too many hands the step to plain gcc.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use cudatest_toolchain::Family;

use super::plan::Step;
use super::snapshots::Place;
use crate::cache::reads::Reads;
use crate::cache::{self, Key};
use crate::compile::attempt::{Attempt, Run};
use crate::compile::context::Task;
use crate::compile::pragmas::{Depths, Pragma, Stack, not_handled};
use crate::compile::prefix::Group;
use crate::compile::preprocessed::{Marker, directive, lines};
use crate::compile::shortcut::{Declined, Shortcut, require, require_silence};
use crate::compile::{host, text};
use crate::process::Invocation;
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
    headers: Vec<(Key, Option<Arc<Header>>)>,
}

struct Header {
    folder: Folder,
    reads: Reads,
}

pub struct WithHeader<'a> {
    pub task: Task<'a>,
    pub step: &'a Step,
    pub headers: &'a Headers,
}

impl Shortcut for WithHeader<'_> {
    const NAME: &'static str = "precompiled host header";
    const KEEPS_DIAGNOSTICS: bool = false;

    fn run(self, attempt: &Attempt) -> Result<Run, Declined> {
        let Self { task, step, headers } = self;
        require(host::of(task.request.config)?.family == Family::Gcc, "the host compiler is not gcc")?;
        task.may_share_headers()?;
        let parts = step.flags_source_and_output().filter(|(_, source, _)| text(source).ends_with(".cudafe1.cpp"));
        let (flags, source, _) = parts.ok_or("the step is unfamiliar")?;
        let original = fs::read(source)?;
        let content = anonymous(&original, text(task.request.source_argument()).as_bytes());
        let (cuts, obstacle) = cuts(&content, cache::key(&(text(&step.invocation.program), flags)));

        let (mut chosen, wanted) = headers.choose(&cuts, content.len(), task.group);
        let mut why_none =
            obstacle.map_or("too few other tests start the same way".into(), |line| not_handled(line).into());
        if let Some(cut) = wanted {
            let command = Invocation { args: flags.to_vec(), ..step.invocation.clone() };
            match precompile(task, command, &content[..cut.at]).map(Arc::new) {
                Ok(header) => {
                    headers.set(cut.start, Some(header.clone()));
                    chosen = Some((cut, header));
                }
                Err(declined) => why_none = declined,
            }
        }
        let (cut, header) = chosen.ok_or::<Declined>(why_none)?;

        let start = &content[..cut.at];
        let mut rest: Vec<u8> = warning_pragmas(start).flat_map(|(line, _)| line).copied().collect();
        rest.extend(lines(&original).skip(memchr::memchr_iter(b'\n', start).count()).flatten());
        // The rest is compiled under the same name, which gcc records in the object.
        let whole = source.with_extension("whole");
        fs::rename(source, &whole)?;
        let command = step.invocation.clone().arg("-include").arg(header.folder.join("start.h"));
        let run = fs::write(source, rest).map_err(Into::into).and_then(|()| attempt.try_out(&command));
        fs::rename(whole, source)?;
        let mut run = run?;
        run.reads.merge(header.reads.clone());
        Ok(run)
    }
}

impl Headers {
    /// The longest header that is ready, and a longer one if it is worth making.
    fn choose(
        &self,
        cuts: &[Place],
        length: usize,
        group: Option<&Group>,
    ) -> (Option<(Place, Arc<Header>)>, Option<Place>) {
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

    fn set(&self, start: Key, header: Option<Arc<Header>>) {
        let headers = &mut self.state.lock().unwrap().headers;
        headers.retain(|(known, _)| *known != start);
        headers.push((start, header));
        headers.drain(..headers.len().saturating_sub(KEPT_HEADERS));
    }
}

/// The pragmas in `text` that decide which warnings are off. They are repeated after the header.
fn warning_pragmas(text: &[u8]) -> impl Iterator<Item = (&[u8], Pragma)> {
    let pragmas = lines(text).filter_map(|line| Some((line, Pragma::parse(line)?)));
    pragmas.filter(|(_, pragma)| {
        matches!(pragma, Pragma::IgnoreWarning | Pragma::Push(Stack::Warnings) | Pragma::Pop(Stack::Warnings))
    })
}

fn precompile(task: Task, command: Invocation, start: &[u8]) -> Result<Header, Declined> {
    let attempt = task.context.attempt("header")?;
    // From release 15, gcc does keep the pushes, and repeating them would double those that are still open.
    let mut depths = Depths::default();
    warning_pragmas(start).for_each(|(_, pragma)| depths.follow(pragma));
    let closing = "#pragma GCC diagnostic pop\n".repeat(depths.of(Stack::Warnings));
    let header = attempt.folder.join("start.h");
    fs::write(&header, [start, closing.as_bytes()].concat())?;
    let command = command.args(["-x", "c++-header"]).args([&header, Path::new("-o"), &header.with_extension("h.gch")]);
    let Run { finished, reads } = attempt.try_out(&command)?;
    require_silence(&finished)?;
    Ok(Header { folder: attempt.folder, reads })
}

/// The text without the test's name in the markers that open it and that follow each forced include.
fn anonymous(content: &[u8], source: &[u8]) -> Vec<u8> {
    let mut named = Vec::new();
    Marker::plain(1, source).write_to(&mut named);
    lines(content).map(|line| if line == named { b"# 1 \"test\"\n" } else { line }).collect::<Vec<_>>().concat()
}

/// The places where a header could end: the start of the text, then each marker for another file that stands outside
/// all braces. Also gives the line that they stop at, if that is a pragma which a header must not hold.
fn cuts(content: &[u8], flags: Key) -> (Vec<Place>, Option<&[u8]>) {
    let (mut cuts, mut hasher) = (vec![Place { at: 0, start: flags }], blake3::Hasher::new_keyed(flags.as_bytes()));
    let (mut at, mut hashed, mut open_braces, mut last_byte, mut pushes) = (0, 0, 0i64, b';', Depths::default());
    let pragma_operator = memchr::memmem::find(content, b"_Pragma").unwrap_or(usize::MAX);
    for line in lines(content) {
        let is_between_declarations = open_braces == 0 && matches!(last_byte, b';' | b'}');
        if pragma_operator < at + line.len() {
            return (cuts, Some(line));
        } else if let Some(marker) = Marker::parse(line) {
            if marker.file.is_some() && is_between_declarations && pushes.of(Stack::Visibility) == 0 {
                cuts.push(Place { at, start: hasher.update(&content[hashed..at]).finalize() });
                hashed = at;
            }
        } else if let Some(pragma) = Pragma::parse(line) {
            // A template from the header is instantiated later, when gcc has forgotten the warning that was on for it.
            if matches!(pragma, Pragma::Unknown | Pragma::RaiseWarning) {
                return (cuts, Some(line));
            }
            pushes.follow(pragma);
        } else if let Some((name, operand)) = directive(line) {
            if name == b"include" && operand.ends_with(b".stub.c\"") {
                break;
            }
        } else {
            open_braces += brace_balance(line);
            last_byte = line.trim_ascii_end().last().copied().unwrap_or(last_byte);
        }
        at += line.len();
    }
    (cuts, None)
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
