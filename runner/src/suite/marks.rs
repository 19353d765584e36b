//! The `expected-error` and `expected-warning` marks in a test.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug)]
pub struct Mark {
    pub severity: Severity,
    /// The line of the test that it points at; `None` when it points into another file.
    pub line: Option<usize>,
    pub text: Option<Regex>,
}

#[derive(Debug, Default)]
pub struct Marks {
    pub marks: Vec<Mark>,
    pub no_diagnostics: bool,
}

impl Marks {
    pub fn parse(text: &str) -> Self {
        static MARK: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"expected-(error|warning)(-re)?(?:@([^\s{]+))?[ \t]*([0-9][0-9+-]*|\+)?[ \t]*(\{\{)?").unwrap()
        });
        let mut marks = Vec::new();
        for (index, line) in text.lines().enumerate().filter(|(_, line)| line.contains("expected-")) {
            for found in MARK.captures_iter(line).filter(|found| found.get(4).is_none_or(|n| n.as_str() != "0")) {
                let is_pattern = found.get(2).is_some();
                marks.push(Mark {
                    severity: if &found[1] == "error" { Severity::Error } else { Severity::Warning },
                    line: found.get(3).map_or(Some(index + 1), |place| pointed_line(text, place.as_str(), index + 1)),
                    text: found.get(5).and_then(|open| wording(&line[open.end()..], is_pattern)),
                });
            }
        }
        Self { marks, no_diagnostics: text.contains("expected-no-diagnostics") }
    }

    pub fn has(&self, severity: Severity) -> bool {
        self.marks.iter().any(|mark| mark.severity == severity)
    }

    /// Whether a `.verify.cpp` test with these marks must compile.
    pub fn allow_success(&self) -> bool {
        !self.has(Severity::Error) && (self.no_diagnostics || self.has(Severity::Warning))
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
