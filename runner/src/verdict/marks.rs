//! Which of a test's marks the compiler's diagnostics meet.
//!
//! Marks are written in clang's words and are often a line or two off, so a diagnostic meets one by its place or by its
//! text. So that one diagnostic cannot stand in for a missing neighbour, it serves the marks of one line only.

use std::collections::{BTreeMap, BTreeSet};

use crate::compile::diagnostics::Diagnostic;
use crate::suite::marks::{Mark, Severity};

/// How far from a mark a diagnostic may fall.
const REACH: usize = 2;

pub struct Tally<'a> {
    pub unmet: Vec<&'a Mark>,
    /// An error meets a mark that gives the test's reason for being rejected.
    pub explains_the_rejection: bool,
}

/// The diagnostics that come from one place by one route. Compilers repeat them for each pass, and add follow-ups.
struct Site<'a> {
    diagnostics: Vec<&'a Diagnostic<'a>>,
    /// The lines of the test in its place and its trace.
    lines: Vec<usize>,
    is_in_a_header: bool,
}

/// `test` is the test's path as the compiler was given it.
pub fn tally<'a>(marks: &'a [Mark], diagnostics: &[Diagnostic], test: &str) -> Tally<'a> {
    let of = |severity| marks.iter().filter(|mark| mark.severity == severity).collect::<Vec<_>>();
    let (error_marks, warning_marks) = (of(Severity::Error), of(Severity::Warning));
    let errors = sites(diagnostics.iter().filter(|found| found.severity == Severity::Error), test);
    // A test may mark the warnings that it has turned into errors, but an error cannot serve both kinds of mark.
    let is_on = |marks: &[&Mark], found: &Diagnostic| {
        found
            .place
            .as_ref()
            .is_some_and(|place| place.is_in(test) && marks.iter().any(|mark| mark.line == Some(place.line)))
    };
    let is_a_warning = |found: &&Diagnostic| {
        found.severity == Severity::Warning
            || error_marks.is_empty()
            || is_on(&warning_marks, found) && !is_on(&error_marks, found)
    };
    let warnings = sites(diagnostics.iter().filter(is_a_warning), test);
    let reasons = if error_marks.is_empty() { &warning_marks } else { &error_marks };
    let explains_the_rejection = unmet(reasons, &errors).len() < reasons.len();
    let mut unmet = [unmet(&error_marks, &errors), unmet(&warning_marks, &warnings)].concat();
    unmet.sort_by_key(|mark| mark.written_on);
    Tally { unmet, explains_the_rejection }
}

fn sites<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic<'a>>, test: &str) -> Vec<Site<'a>> {
    let mut by_route = BTreeMap::<_, Site>::new();
    for found in diagnostics {
        let in_test = found.place.iter().chain(&found.trace).filter(|place| place.is_in(test));
        let lines: Vec<_> = in_test.map(|place| place.line).collect();
        let header = found.place.as_ref().filter(|place| !place.is_in(test)).map(|place| (place.file, place.line));
        let is_in_a_header = header.is_some();
        let site =
            by_route.entry((lines.clone(), header)).or_insert(Site { diagnostics: Vec::new(), lines, is_in_a_header });
        site.diagnostics.push(found);
    }
    by_route.into_values().collect()
}

fn unmet<'a>(marks: &[&'a Mark], sites: &[Site]) -> Vec<&'a Mark> {
    let marked: BTreeSet<usize> = marks.iter().filter_map(|mark| mark.line).collect();
    let hit: BTreeSet<usize> = sites.iter().flat_map(|site| &site.lines).copied().collect();
    let has_text = |site: &Site, mark: &Mark| {
        mark.text.as_ref().is_some_and(|text| site.diagnostics.iter().any(|found| text.is_match(found.message)))
    };

    // A line that has a diagnostic of its own is met. The other marked lines share the diagnostics that are left.
    let missed: Vec<usize> = marked.difference(&hit).copied().collect();
    let spare: Vec<_> = sites.iter().filter(|site| site.lines.iter().all(|line| !marked.contains(line))).collect();
    let spare: Vec<_> = spare.chunk_by(|one, next| !one.lines.is_empty() && one.lines == next.lines).collect();
    let lines_met = pair_off(missed.len(), spare.len(), |line, group| {
        let on_the_line = || marks.iter().filter(|mark| mark.line == Some(missed[line]));
        spare[group].iter().any(|site| {
            site.lines.iter().any(|other| other.abs_diff(missed[line]) <= REACH)
                || on_the_line().any(|mark| has_text(site, mark))
        })
    });

    let elsewhere: Vec<_> = marks.iter().copied().filter(|mark| mark.line.is_none()).collect();
    let elsewhere_met = pair_off(elsewhere.len(), sites.len(), |mark, site| {
        let (site, mark) = (&sites[site], elsewhere[mark]);
        // A second error from one marked statement says nothing about another.
        let is_another_statements = mark.follows_code
            && !site.lines.contains(&mark.written_on)
            && marks.iter().any(|other| other.follows_code && site.lines.contains(&other.written_on));
        site.is_in_a_header && !is_another_statements || has_text(site, mark)
    });

    let unmet_lines: Vec<_> =
        missed.iter().zip(lines_met).filter(|(_, met)| !met).map(|(line, _)| Some(*line)).collect();
    let in_the_test = marks.iter().copied().filter(|mark| unmet_lines.contains(&mark.line));
    in_the_test.chain(elsewhere.into_iter().zip(elsewhere_met).filter(|(_, met)| !met).map(|(mark, _)| mark)).collect()
}

/// Gives as many takers as possible an offer of their own that fits, and says which got one.
fn pair_off(takers: usize, offers: usize, fits: impl Fn(usize, usize) -> bool) -> Vec<bool> {
    /// Finds `taker` a free offer, or one whose holder can move to another.
    fn seat(
        taker: usize,
        holders: &mut [Option<usize>],
        tried: &mut [bool],
        fits: &dyn Fn(usize, usize) -> bool,
    ) -> bool {
        for offer in 0..holders.len() {
            if !tried[offer] && fits(taker, offer) {
                tried[offer] = true;
                if holders[offer].is_none_or(|holder| seat(holder, holders, tried, fits)) {
                    holders[offer] = Some(taker);
                    return true;
                }
            }
        }
        false
    }
    let mut holders = vec![None; offers];
    (0..takers).map(|taker| seat(taker, &mut holders, &mut vec![false; offers], &fits)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compile::diagnostics;
    use crate::suite::marks::Marks;

    fn unmet_lines(text: &str, output: &str) -> Vec<usize> {
        let marks = Marks::parse(text).marks;
        tally(&marks, &diagnostics::parse(output), "t.cpp").unmet.iter().map(|mark| mark.written_on).collect()
    }

    #[test]
    fn one_diagnostic_does_not_meet_its_neighbours_mark() {
        let two = "a; // expected-error {{no}}\nb; // expected-error {{no}}\n";
        assert_eq!(unmet_lines(two, "t.cpp(1): error: no\nt.cpp(1): error: no, again\n"), [2]);
        assert_eq!(unmet_lines(two, "t.cpp(3): error: x\nt.cpp(3): error: y\n"), [2]);
        assert_eq!(unmet_lines(two, "t.cpp(3): error: x\nt.cpp(4): error: y\n"), [0; 0]);
    }

    #[test]
    fn marks_that_point_elsewhere_each_need_an_error() {
        let two = "// expected-error@*:* {{a}}\n// expected-error@*:* {{b}}\n";
        assert_eq!(unmet_lines(two, "h.h(9): error: x\nh.h(9): error: x\n"), [2]);
        assert_eq!(unmet_lines(two, "h.h(9): error: x\nh.h(10): error: y\n"), [0; 0]);
    }

    #[test]
    fn one_statements_errors_do_not_meet_anothers_mark() {
        let two = "a; // expected-error@*:* {{p}}\nb; // expected-error@*:* {{q}}\n";
        let from = |line, header_line| format!("t.cpp:{line}:1:   required from here\nh.h:{header_line}:1: error: x\n");
        assert_eq!(unmet_lines(two, &(from(1, 9) + &from(1, 10))), [2]);
        assert_eq!(unmet_lines(two, &(from(1, 9) + &from(2, 9))), [0; 0]);
    }
}
