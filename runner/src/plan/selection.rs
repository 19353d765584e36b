//! Which of the tests found are wanted.

use std::fmt;
use std::str::FromStr;

use regex::Regex;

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
    pub keep: Option<Regex>,
    pub drop: Option<Regex>,
    /// That of a matrix row, which a test must match as well as `keep`.
    pub of_row: Option<Regex>,
}

/// A test's name as lit gives it.
pub fn full_name(suite: &str, test: &str) -> String {
    format!("{suite} :: {test}")
}

impl Filter {
    pub fn admits(&self, suite: &str, test: &str) -> bool {
        let matches = |pattern: &Regex| pattern.is_match(test) || pattern.is_match(&full_name(suite, test));
        self.keep.iter().chain(&self.of_row).all(matches) && !self.drop.as_ref().is_some_and(matches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
