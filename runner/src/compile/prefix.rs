//! Groups tests by their leading includes, so that each group can share the work of parsing them.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cudatest_toolchain::Compiler;

use super::header_sizes::SearchPath;
use super::request::Request;
use super::shortcut::{Declined, require};
use crate::cache::Key;
use crate::suite::source;

/// Costs are in bytes of C++ parsed. This is what nvcc and clang read before a test's first line.
const IMPLICIT_BYTES: f64 = 1.5e6;
/// Starting the compiler once more, and loading what the new header builds on.
const HEADER_BYTES: f64 = 1.5e5;
/// Writing a precompiled header and using one, against parsing the same code.
const WRITING: f64 = 1.3;
const USING: f64 = 0.1;
/// Bounds the search, which doubles with each include.
pub const LONGEST_PREFIX: usize = 12;

/// What a test could share with others.
pub struct Candidate {
    pub compiler: Compiler,
    /// Covers all of the command but the source.
    pub flags: Key,
    pub search: Arc<SearchPath>,
    pub headers: Vec<String>,
}

pub struct Group {
    /// Groups are numbered in the order of their includes.
    pub id: usize,
    pub headers: Vec<String>,
    /// The group whose includes this one's go on from.
    pub parent: Option<Arc<Group>>,
    /// The members that are not built yet, with those of the groups that go on from this one.
    waiting: AtomicUsize,
}

impl Group {
    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    /// Itself, then each group that it goes on from.
    pub fn lineage(&self) -> impl Iterator<Item = &Group> {
        std::iter::successors(Some(self), |group| group.parent.as_deref())
    }

    /// Notes that a member is built. Returns the groups that have no member left.
    pub(super) fn leave(&self) -> Vec<&Group> {
        self.lineage().filter(|group| group.waiting.fetch_sub(1, Relaxed) == 1).collect()
    }

    pub fn include_lines(&self) -> impl Iterator<Item = String> {
        self.headers.iter().map(|header| format!("#include {header}\n"))
    }
}

/// A test's text, parted after the includes that it shares with its group.
pub(super) struct Split {
    /// The line of each of those includes, counted from 1.
    pub include_lines: Vec<usize>,
    pub rest: Vec<u8>,
}

impl Split {
    pub fn new(request: &Request, group: &Group) -> Result<Self, Declined> {
        let leading = leading_headers(request).into_iter().take(group.headers.len());
        let (found, include_lines): (Vec<_>, Vec<_>) = leading.map(|(header, line)| (header, line + 1)).unzip();
        require(found == group.headers, "the test's includes changed during the run")?;
        let bytes = source::read_bytes(&request.root.join(&request.source))?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let has_lone_return = bytes.windows(2).any(|pair| pair[0] == b'\r' && pair[1] != b'\n');
        require(!has_lone_return, "a line ends in a carriage return alone")?;
        let mut split = Self { include_lines, rest: Vec::new() };
        let head_lines = bytes.split_inclusive(|byte| *byte == b'\n').take(split.dropped_lines());
        let (head, rest) = bytes.split_at(head_lines.map(<[u8]>::len).sum());
        require(!may_draw_a_warning(head), "a comment among the includes may draw a warning")?;
        split.rest = rest.into();
        Ok(split)
    }

    /// How many lines come before the rest.
    pub fn dropped_lines(&self) -> usize {
        self.include_lines.last().copied().unwrap_or(0)
    }
}

/// Whether a compiler could have something to say about comments that it would no longer see.
fn may_draw_a_warning(comments: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(comments) else { return true };
    let splices_or_reverses =
        |c| matches!(c, '\\' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.contains(splices_or_reverses)
        || text.contains("??")
        || text.split("*/").any(|part| part.matches("/*").count() > 1)
}

/// Each leading include, spelled so that it means the same from any folder, with its line.
pub fn leading_headers(request: &Request) -> Vec<(String, usize)> {
    let text = source::read(&request.root.join(&request.source)).unwrap_or_default();
    let folder = request.source.parent().unwrap_or(Path::new(""));
    let found_by_search = |header: &str| {
        let name = header.trim_matches('"');
        name == header || !request.root.join(folder).join(name).exists()
    };
    let includes = source::leading_includes(&text).into_iter();
    // A header beside the test would be found under another name from elsewhere, and `__FILE__` would change.
    includes
        .take_while(|include| found_by_search(&include.header))
        .map(|include| (include.header, include.line))
        .collect()
}

/// The tests that start with the same includes.
struct Branch<'a> {
    headers: &'a [String],
    bytes: f64,
    members: Vec<usize>,
    branches: Vec<Branch<'a>>,
    /// NVRTC parses a header's includes from the start; the others go on from a shorter one.
    chains: bool,
}

impl<'a> Branch<'a> {
    fn grow(tests: &[(usize, &'a Candidate)], length: usize, bytes: f64, seen: &HashSet<String>) -> Self {
        let mut by_next = BTreeMap::<_, Vec<_>>::new();
        for test in tests.iter().filter(|(_, test)| length < test.headers.len().min(LONGEST_PREFIX)) {
            by_next.entry(&test.1.headers[length]).or_default().push(*test);
        }
        let first = tests[0].1;
        let grow = |(header, tests): (&String, Vec<_>)| {
            let mut seen = seen.clone();
            let added = first.search.bytes_behind(header.trim_matches(['<', '>', '"']), &mut seen);
            Self::grow(&tests, length + 1, bytes + added as f64, &seen)
        };
        Self {
            headers: &first.headers[..length],
            bytes,
            members: tests.iter().map(|(index, _)| *index).collect(),
            branches: by_next.into_iter().filter(|(_, tests)| tests.len() > 1).map(grow).collect(),
            chains: first.compiler != Compiler::Nvrtc,
        }
    }

    /// The most that its members can save when `base` bytes are precompiled, and whether that takes its own header.
    fn saving(&self, base: f64) -> (f64, bool) {
        let ending_here = self.members.len() - self.branches.iter().map(|branch| branch.members.len()).sum::<usize>();
        let with = |bytes: f64| {
            let further: f64 = self.branches.iter().map(|branch| branch.saving(bytes).0).sum();
            further + ending_here as f64 * bytes * (1.0 - USING)
        };
        let cost = HEADER_BYTES + WRITING * (self.bytes - if self.chains { base } else { 0.0 });
        let (without, own) = (with(base), with(self.bytes) - cost);
        (without.max(own), own > without)
    }

    fn assign(
        &self,
        mut base: f64,
        mut group: Option<Arc<Group>>,
        groups: &mut [Option<Arc<Group>>],
        count: &mut usize,
    ) {
        if self.saving(base).1 {
            let (parent, waiting) = (group.filter(|_| self.chains), AtomicUsize::new(0));
            (base, group) =
                (self.bytes, Some(Arc::new(Group { id: *count, headers: self.headers.into(), parent, waiting })));
            self.members.iter().for_each(|member| groups[*member] = group.clone());
            *count += 1;
        }
        self.branches.iter().for_each(|branch| branch.assign(base, group.clone(), groups, count));
    }
}

/// Gives each candidate its group, among those that together save the most.
pub fn assign(candidates: &[Option<Candidate>]) -> Vec<Option<Arc<Group>>> {
    let mut by_flags = BTreeMap::<_, Vec<_>>::new();
    for (index, test) in candidates.iter().enumerate().filter_map(|(index, test)| Some((index, test.as_ref()?))) {
        by_flags.entry(test.flags.as_bytes()).or_default().push((index, test));
    }
    let (mut groups, mut count) = (vec![None; candidates.len()], 0);
    for tests in by_flags.values() {
        let implicit = if tests[0].1.compiler == Compiler::Nvrtc { 0.0 } else { IMPLICIT_BYTES };
        Branch::grow(tests, 0, implicit, &HashSet::new()).assign(0.0, None, &mut groups, &mut count);
    }
    for group in groups.iter().flatten().flat_map(|group| group.lineage()) {
        group.waiting.fetch_add(1, Relaxed);
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each test's prefix, where `big` and `large` are costly headers and the others are empty.
    fn prefixes(compiler: Compiler, tests: &[(u8, &str)]) -> Vec<Option<String>> {
        let folder = tempfile::tempdir().unwrap();
        ["big", "large"].iter().for_each(|name| std::fs::write(folder.path().join(name), vec![b';'; 4 << 20]).unwrap());
        let search = Arc::new(SearchPath::new(vec![folder.path().into()]));
        let candidate = |(flags, headers): &(u8, &str)| {
            let (flags, headers) = (crate::cache::key(flags), headers.split(' ').map(String::from).collect());
            Some(Candidate { compiler, flags, search: search.clone(), headers })
        };
        let groups = assign(&tests.iter().map(candidate).collect::<Vec<_>>());
        groups.iter().map(|group| Some(group.as_ref()?.headers.join(" "))).collect()
    }

    #[test]
    fn a_prefix_ends_at_the_last_costly_header_that_tests_with_the_same_flags_share() {
        let tests = [(0, "a big b"), (0, "a big b"), (0, "a big c"), (0, "a large"), (1, "a big b")];
        let shared = || Some("a big".to_string());
        assert_eq!(prefixes(Compiler::Nvrtc, &tests), [shared(), shared(), shared(), None, None]);
        assert_eq!(prefixes(Compiler::ClangCuda, &tests)[2..], [shared(), Some("a".into()), None]);
    }
}
