//! The `expected-error` and `expected-warning` marks in a test.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::Kind;
use super::regions::Regions;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone)]
pub struct Mark {
    pub severity: Severity,
    pub written_on: usize,
    /// Its line starts with code, and not with a comment.
    pub follows_code: bool,
    /// The conditional region that it is written in, by the line that opens it.
    region: Option<usize>,
    /// The line of the test that it points at; `None` when it points into another file.
    pub line: Option<usize>,
    pub text: Option<Regex>,
}

#[derive(Debug, Default)]
pub struct Marks {
    pub marks: Vec<Mark>,
    /// The region of each `expected-no-diagnostics`.
    no_diagnostics: Vec<Option<usize>>,
}

impl Marks {
    pub fn parse(text: &str) -> Self {
        static MARK: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"expected-(error|warning)(-re)?(?:@([^\s{]+))?[ \t]*([0-9][0-9+-]*|\+)?[ \t]*(\{\{)?").unwrap()
        });
        let (mut all, regions) = (Self::default(), LazyCell::new(|| Regions::of(text)));
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| line.contains("expected-")) {
            let region = regions.around(number);
            all.no_diagnostics.extend(line.contains("expected-no-diagnostics").then_some(region));
            // A count of `0`, `0+` or `0-1` asks for nothing.
            let is_owed = |found: &regex::Captures| found.get(4).is_none_or(|count| !count.as_str().starts_with('0'));
            for found in MARK.captures_iter(line).filter(is_owed) {
                let is_pattern = found.get(2).is_some();
                all.marks.push(Mark {
                    severity: if &found[1] == "error" { Severity::Error } else { Severity::Warning },
                    written_on: number,
                    follows_code: !line.trim_start().starts_with(['/', '*']),
                    region,
                    line: found.get(3).map_or(Some(number), |place| pointed_line(text, place.as_str(), number)),
                    text: found.get(5).and_then(|open| wording(&line[open.end()..], is_pattern)),
                });
            }
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.no_diagnostics.is_empty()
    }

    /// The conditional regions that hold a mark.
    pub fn regions(&self) -> BTreeSet<usize> {
        self.marks.iter().map(|mark| &mark.region).chain(&self.no_diagnostics).flatten().copied().collect()
    }

    /// The marks that are in none of these regions.
    pub fn outside(&self, regions: &BTreeSet<usize>) -> Self {
        let is_outside = |region: &Option<usize>| region.is_none_or(|region| !regions.contains(&region));
        Self {
            marks: self.marks.iter().filter(|mark| is_outside(&mark.region)).cloned().collect(),
            no_diagnostics: self.no_diagnostics.iter().copied().filter(is_outside).collect(),
        }
    }

    /// Whether a test of this kind with these marks must fail to compile.
    pub fn expect_rejection(&self, kind: Kind) -> bool {
        let has_error = self.marks.iter().any(|mark| mark.severity == Severity::Error);
        kind == Kind::Fail || kind == Kind::Verify && (has_error || self.is_empty())
    }
}

fn pointed_line(text: &str, place: &str, own_line: usize) -> Option<usize> {
    match place.chars().next()? {
        '+' | '-' => own_line.checked_add_signed(place.parse().ok()?),
        '#' => text.lines().position(|line| line.contains(&format!("// {place}"))).map(|index| index + 1),
        _ => place.parse().ok(),
    }
}

/// What follows a mark's opening braces, as a pattern.
fn wording(rest: &str, is_pattern: bool) -> Option<Regex> {
    let (inside, _) = if is_pattern { rest.rsplit_once("}}")? } else { rest.split_once("}}")? };
    let pattern =
        if is_pattern { super::directives::braced_pattern(inside).ok()? } else { regex::escape(inside.trim()) };
    // Wording that any message carries checks nothing.
    Regex::new(&pattern).ok().filter(|text| !text.is_match(""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_point_at_lines_or_elsewhere() {
        let text =
            "a; // expected-error {{x.}}\n// expected-warning@-1 2 {{y}}\n// expected-error-re@*:* {{n{{[0-9]+}}.}}";
        let marks = Marks::parse(text).marks;
        assert_eq!(marks.iter().map(|mark| mark.line).collect::<Vec<_>>(), [Some(1), Some(1), None]);
        assert!(!marks[0].text.as_ref().unwrap().is_match("xy"));
        assert!(marks[2].text.as_ref().unwrap().is_match("an42."));
    }

    #[test]
    fn empty_wording_matches_nothing() {
        assert!(Marks::parse("// expected-error {{}}").marks[0].text.is_none());
    }
}
