//! From a step back to its instruction, its source line and the calls that led to it.

use super::Program;
use rustc_hash::FxHashMap;
use std::fmt::Write;
use std::sync::Arc;

/// A line of the source. The compiler gives them only with `-lineinfo` or its like.
pub struct Location {
    pub file: Arc<str>,
    pub line: u32,
    /// If the line belongs to an inlined function: its mangled name, and the place of the call.
    pub inlined: Option<(Arc<str>, Arc<Location>)>,
}

struct Origin {
    first_step: u32,
    /// Where the instruction starts in the listing's text.
    start: u32,
    location: Option<Arc<Location>>,
}

/// The instructions of a function.
#[derive(Default)]
pub struct Listing {
    text: String,
    origins: Vec<Origin>,
}

impl Listing {
    pub fn push(&mut self, first_step: u32, instruction: &str, location: Option<Arc<Location>>) {
        self.origins.push(Origin { first_step, start: self.text.len() as u32, location });
        self.text.push_str(instruction);
    }

    pub fn first_steps(&mut self) -> impl Iterator<Item = &mut u32> {
        self.origins.iter_mut().map(|origin| &mut origin.first_step)
    }

    fn at(&self, step: u32) -> (&str, Option<&Location>) {
        let next = self.origins.partition_point(|origin| origin.first_step <= step);
        let Some(origin) = next.checked_sub(1).map(|index| &self.origins[index]) else { return ("", None) };
        let end = self.origins.get(next).map_or(self.text.len(), |next| next.start as usize);
        (&self.text[origin.start as usize..end], origin.location.as_deref())
    }

    /// The last line outside the libraries' headers that stands before the step.
    fn own_line_before(&self, step: u32) -> Option<FileAndLine> {
        let earlier = &self.origins[..self.origins.partition_point(|origin| origin.first_step <= step)];
        let mut locations = earlier.iter().rev().filter_map(|origin| origin.location.as_deref());
        locations.find(|at| at.line != 0 && !is_header(&at.file)).map(|at| (at.file.clone(), at.line))
    }
}

fn is_header(file: &str) -> bool {
    file.contains("/include/") || !file.contains('.')
}

/// A chain of calls, as a number from `Traces`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Trace(u32);

/// A step, with the calls that led to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site {
    pub trace: Trace,
    pub step: u32,
}

/// A function, and the site that called it unless it is the kernel.
type Link = (u32, Option<Site>);

/// Numbers the chains of calls, so that every access can remember its own in one word.
#[derive(Default)]
pub struct Traces {
    links: Vec<Link>,
    numbers: FxHashMap<Link, Trace>,
}

impl Traces {
    pub fn enter(&mut self, function: u32, caller: Option<Site>) -> Trace {
        if let Some(&known) = self.numbers.get(&(function, caller)) {
            return known;
        }
        // Recursion would make chains without end, so a call that is already in the chain stands for the new one.
        let identity = |(function, caller): Link| (function, caller.map(|site| (self.link(site.trace).0, site.step)));
        let repeats = |site: &Site| identity(self.link(site.trace)) == identity((function, caller));
        let earlier = self.chain(caller).find(repeats);
        let trace = earlier.map_or(Trace(self.links.len() as u32), |site| site.trace);
        self.links.extend(earlier.is_none().then_some((function, caller)));
        self.numbers.insert((function, caller), trace);
        trace
    }

    /// The function and the step, without the calls. The site of a copy or a fill has neither.
    pub fn instruction(&self, site: Site) -> (u32, u32) {
        (self.links.get(site.trace.0 as usize).map_or(0, |link| link.0), site.step)
    }

    fn link(&self, trace: Trace) -> Link {
        self.links[trace.0 as usize]
    }

    fn chain(&self, innermost: Option<Site>) -> impl Iterator<Item = Site> {
        std::iter::successors(innermost, |site| self.link(site.trace).1)
    }

    pub fn backtrace(&self, program: &Program, innermost: Site) -> Backtrace {
        let function_of = |site: Site| &program.functions[self.link(site.trace).0 as usize];
        let mut frames = Vec::new();
        for site in self.chain(Some(innermost)) {
            let function = function_of(site);
            let mut location = function.listing.at(site.step).1;
            while let Some(Location { file, line, inlined: Some((name, call)) }) = location {
                frames.push((demangle(name), Some((file.clone(), *line))));
                location = Some(call);
            }
            frames.push((demangle(&function.name), location.map(|at| (at.file.clone(), at.line))));
        }
        let words: Vec<&str> = function_of(innermost).listing.at(innermost.step).0.split_whitespace().collect();
        let preceding_line =
            self.chain(Some(innermost)).find_map(|site| function_of(site).listing.own_line_before(site.step));
        Backtrace { instruction: words.join(" "), frames, preceding_line }
    }
}

type FileAndLine = (Arc<str>, u32);

/// A call stack for people to read.
pub struct Backtrace {
    instruction: String,
    /// Innermost first: the function, and where in it.
    frames: Vec<(String, Option<FileAndLine>)>,
    /// clang does not say where it inlined a function, so this may be the only lead into the test.
    preceding_line: Option<FileAndLine>,
}

impl Backtrace {
    pub fn has_lines(&self) -> bool {
        self.frames.iter().any(|(_, line)| line.is_some())
    }

    /// The one place to look at first: the innermost line outside the libraries' headers.
    pub fn place(&self) -> String {
        let lines = || self.frames.iter().filter_map(|(_, line)| line.as_ref());
        let short = |(file, line): &FileAndLine| format!("{}:{line}", file.rsplit('/').next().unwrap_or(file));
        match (lines().find(|(file, _)| !is_header(file)), lines().next(), &self.preceding_line) {
            (Some(own), ..) => short(own),
            (None, Some(header), Some(own)) => format!("{} after {}", short(header), short(own)),
            (None, Some(header), None) => short(header),
            (None, None, _) => format!("`{}` in function {}", self.instruction, self.frames[0].0),
        }
    }

    /// One indented line for the instruction, and one for each frame.
    pub fn lines(&self) -> String {
        let mut text = format!("\n    {}", self.instruction);
        for (function, line) in &self.frames {
            let _ = match line {
                Some((file, line)) => write!(text, "\n    at {file}:{line} in {function}"),
                None => write!(text, "\n    in {function}"),
            };
        }
        text
    }
}

/// The name without parameters or return type, cut short where templates make it too long to read.
pub fn demangle(name: &str) -> String {
    const LONGEST: usize = 160;
    let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    let symbol = name.starts_with("_Z").then(|| cpp_demangle::Symbol::new(name).ok()).flatten();
    let full = symbol.and_then(|symbol| symbol.demangle_with_options(&options).ok()).unwrap_or_else(|| name.to_owned());
    if full.len() <= LONGEST {
        return full;
    }
    let mut depth = 0u32;
    let outside_brackets = |character: &char| {
        depth -= u32::from(*character == '>' && depth > 0);
        let is_outside = depth == 0;
        depth += u32::from(*character == '<');
        is_outside
    };
    full.chars().filter(outside_brackets).take(2 * LONGEST).collect::<String>().replace("<>", "<...>")
}
