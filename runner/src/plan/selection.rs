//! Which of the tests found are wanted.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use regex::Regex;
use regex_automata::hybrid::dfa::DFA;
use regex_automata::util::syntax;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub fn new(index: u64, count: u64) -> Result<Self, String> {
        let fits = (1..=count).contains(&index);
        fits.then_some(Self { index, count })
            .ok_or_else(|| format!("there is no shard {index} of {count}; they count from 1"))
    }

    /// Depends on the names alone, so that adding a test moves no other, and every machine agrees.
    pub fn holds(&self, suite: &str, test: &str) -> bool {
        let hash = blake3::hash(format!("{suite}\0{test}").as_bytes());
        u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes")) % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        numbers
            .ok_or_else(|| "expected K/N, such as 1/4".to_string())
            .and_then(|(index, count)| Self::new(index, count))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

#[derive(Default)]
pub struct Filter {
    /// A test must match all of these: the command's pattern, and that of a matrix row.
    pub keep: Vec<Keep>,
    pub drop: Option<Regex>,
}

/// A pattern that ignores case.
pub struct Keep {
    pattern: Regex,
    /// The same in a form that can tell when no longer text could match.
    automaton: OnceLock<Option<DFA>>,
}

pub fn case_name(test: &str, case: &str) -> String {
    format!("{test}::{case}")
}

/// A test's name as lit gives it.
pub fn full_name(suite: &str, test: &str) -> String {
    format!("{suite} :: {test}")
}

impl Filter {
    pub fn admits(&self, suite: &str, test: &str) -> bool {
        self.admits_by(|pattern| matches(pattern, suite, test))
    }

    /// A pattern that matches a test matches all of its cases.
    pub fn admits_case(&self, suite: &str, test: &str, case: &str) -> bool {
        self.admits_by(|pattern| matches(pattern, suite, test) || matches(pattern, suite, &case_name(test, case)))
    }

    fn admits_by(&self, matches: impl Fn(&Regex) -> bool) -> bool {
        self.keep.iter().all(|keep| matches(&keep.pattern)) && !self.drop.as_ref().is_some_and(matches)
    }

    /// Each pattern in words.
    pub fn describe(&self) -> impl Iterator<Item = String> {
        let kept = self.keep.iter().map(|keep| format!("matches `{}`", keep.pattern));
        kept.chain(self.drop.iter().map(|pattern| format!("does not match `{pattern}`")))
    }

    /// False only if no case of the test could be admitted, whatever its name. That spares building it.
    pub fn may_admit_a_case(&self, suite: &str, test: &str) -> bool {
        let start = case_name(test, "");
        let may_keep = |keep: &Keep| {
            matches(&keep.pattern, suite, test)
                || keep.may_match_from(&start)
                || keep.may_match_from(&full_name(suite, &start))
        };
        self.keep.iter().all(may_keep) && !self.drop.as_ref().is_some_and(|pattern| matches(pattern, suite, test))
    }
}

/// What a build's options selected. Its archive keeps that, because only a run can apply it to cases.
#[derive(Default, Serialize, Deserialize)]
pub struct BuildSelection {
    keep: Vec<String>,
    drop: Option<String>,
    /// The build took some of the files, so a run takes all the cases of each file that it takes.
    pub is_a_shard: bool,
    /// The build was given `--changed-since`.
    #[serde(default)]
    pub took_only_changes: bool,
}

impl BuildSelection {
    pub fn new(filter: &Filter, shard: Option<Shard>, took_only_changes: bool) -> Self {
        let keep = filter.keep.iter().map(|keep| keep.pattern.to_string()).collect();
        Self { keep, drop: filter.drop.as_ref().map(Regex::to_string), is_a_shard: shard.is_some(), took_only_changes }
    }

    pub fn filter(&self) -> Result<Filter, regex::Error> {
        let keep = self.keep.iter().map(|text| pattern(text).map(Keep::from)).collect::<Result<_, _>>()?;
        Ok(Filter { keep, drop: self.drop.as_deref().map(pattern).transpose()? })
    }
}

pub fn pattern(text: &str) -> Result<Regex, regex::Error> {
    regex::RegexBuilder::new(text).case_insensitive(true).build()
}

impl From<Regex> for Keep {
    fn from(pattern: Regex) -> Self {
        Self { pattern, automaton: OnceLock::new() }
    }
}

impl Keep {
    fn may_match_from(&self, start: &str) -> bool {
        let build =
            || DFA::builder().syntax(syntax::Config::new().case_insensitive(true)).build(self.pattern.as_str()).ok();
        self.automaton.get_or_init(build).as_ref().and_then(|automaton| can_go_on(automaton, start)) != Some(false)
    }
}

fn matches(pattern: &Regex, suite: &str, test: &str) -> bool {
    pattern.is_match(test) || pattern.is_match(&full_name(suite, test))
}

/// Whether a text that begins with `start` can match. `None` if the automaton gives up.
fn can_go_on(automaton: &DFA, start: &str) -> Option<bool> {
    let mut cache = automaton.create_cache();
    let mut state = automaton.start_state_forward(&mut cache, &start.into()).ok()?;
    for byte in start.bytes() {
        state = automaton.next_state(&mut cache, state, byte).ok()?;
        if state.is_match() {
            return Some(true);
        }
    }
    Some(!state.is_dead())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_pattern_with_a_fixed_start_rules_out_a_tests_cases() {
        let may_admit = |pattern: &str| {
            Filter { keep: vec![Regex::new(pattern).unwrap().into()], drop: None }.may_admit_a_case("suite", "sort.cu")
        };
        assert!(
            ["adds", r"\badds", "^SORT.cu::a$", "^suite :: so", "^scan|x$", "^sort.cu:"].into_iter().all(may_admit)
        );
        assert!(!["^scan", "^(scan|reduce).cu::a", r"^sort\.cu\[lid_0\]"].into_iter().any(may_admit));
    }

    #[test]
    fn shards_partition_the_tests_about_evenly() {
        let mut sizes = [0; 4];
        for test in (0..1000).map(|number| format!("{number}.pass.cpp")) {
            let holders: Vec<_> =
                (1..=4).filter(|index| Shard::new(*index, 4).unwrap().holds("suite", &test)).collect();
            assert_eq!(holders.len(), 1);
            sizes[holders[0] as usize - 1] += 1;
        }
        assert!(sizes.iter().all(|size| (200..300).contains(size)), "{sizes:?}");
    }
}
