//! Groups tests by their leading includes, so that each group can share a precompiled header.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::clang::SharedHeader;
use super::request::Request;
use crate::cache::Key;
use crate::suite::source;

/// How many tests must share a prefix for it to pay. A longer one saves only what its last includes cost.
fn members_needed(includes: usize) -> usize {
    if includes <= 1 { 3 } else { 6 }
}

/// What a test could share with others.
pub struct Candidate {
    /// Covers all of the command but the source.
    pub flags: Key,
    pub headers: Vec<String>,
}

pub struct Group {
    pub id: usize,
    pub headers: Vec<String>,
    /// The members that are not built yet.
    waiting: AtomicUsize,
    pub(super) clang_header: SharedHeader,
}

impl Group {
    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    pub(super) fn leave(&self) {
        if self.waiting.fetch_sub(1, Relaxed) == 1 {
            self.clang_header.discard();
        }
    }

    pub fn include_lines(&self) -> impl Iterator<Item = String> {
        self.headers.iter().map(|header| format!("#include {header}\n"))
    }

    /// The test's source with the group's includes dropped, split after the last of them. Lines keep their numbers.
    /// `None` if the test no longer starts with them.
    pub fn split(&self, request: &Request) -> Option<(usize, Vec<u8>)> {
        let (headers, lines): (Vec<_>, Vec<_>) = leading_headers(request).into_iter().take(self.headers.len()).unzip();
        let bytes = source::read_bytes(&request.root.join(&request.source)).ok().filter(|_| headers == self.headers)?;
        let dropped = lines.last().map_or(0, |last| last + 1);
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let has_lone_return = bytes.windows(2).any(|pair| pair[0] == b'\r' && pair[1] != b'\n');
        let rest = bytes.split_inclusive(|byte| *byte == b'\n').skip(dropped).flatten().copied().collect();
        (!has_lone_return).then_some((dropped, rest))
    }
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

/// Gives each candidate the longest prefix that enough others share.
pub fn assign(candidates: &[Option<Candidate>]) -> Vec<Option<Arc<Group>>> {
    let mut groups = vec![None; candidates.len()];
    let longest = candidates.iter().flatten().map(|candidate| candidate.headers.len()).max().unwrap_or(0);
    for length in (0..=longest).rev() {
        let mut sharing = HashMap::<_, Vec<usize>>::new();
        for (index, candidate) in candidates.iter().enumerate().filter(|(index, _)| groups[*index].is_none()) {
            if let Some(key) = candidate.as_ref().and_then(|test| Some((test.flags, test.headers.get(..length)?))) {
                sharing.entry(key).or_default().push(index);
            }
        }
        for ((_, headers), members) in
            sharing.into_iter().filter(|(_, members)| members.len() >= members_needed(length))
        {
            let (waiting, clang_header) = (AtomicUsize::new(members.len()), SharedHeader::default());
            let group = Arc::new(Group { id: members[0], headers: headers.into(), waiting, clang_header });
            members.into_iter().for_each(|member| groups[member] = Some(group.clone()));
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_needs_enough_tests_with_the_same_flags() {
        let test = |flags: u8, headers: &str| {
            Some(Candidate {
                flags: crate::cache::key(&flags),
                headers: headers.split(' ').map(String::from).collect(),
            })
        };
        let groups = assign(&[test(0, "a b"), test(0, "a c"), test(0, "a"), test(1, "a"), None]);
        let prefixes: Vec<_> = groups.iter().map(|group| group.as_ref().map(|group| group.headers.join(" "))).collect();
        assert_eq!(prefixes, [Some("a".into()), Some("a".into()), Some("a".into()), None, None]);
    }
}
