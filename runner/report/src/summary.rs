//! The end of the terminal output: failures, problems, known defects, counts and the verdict.

use std::io;

use crate::comparison::Comparison;
use crate::event::{ChangeKind, Status};
use crate::outputs::{Outputs, Verbosity};
use crate::report::{Entry, Report};
use crate::screen::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, Screen};
use crate::text;

const CAUSES_SHOWN: usize = 100;
const SLOWEST_SHOWN: usize = 20;
const CHANGES_SHOWN: usize = 20;
const QUOTE_LIMIT: usize = 4000;

/// `per_cause` failures of each cause are shown in full; `-v` shows them all.
pub fn print(report: &Report, outputs: &Outputs, per_cause: usize, notes: &[String]) -> io::Result<()> {
    let mut screen = Screen::new(outputs.color);
    let verbose = outputs.verbosity >= Verbosity::Verbose;
    let (causes, per_cause) = if verbose { (usize::MAX, usize::MAX) } else { (CAUSES_SHOWN, per_cause) };
    if outputs.time_tests {
        slowest(&mut screen, report);
    }
    if !report.causes.is_empty() {
        heading(&mut screen, "Failures");
    }
    for failures in report.causes.iter().take(causes) {
        cause(&mut screen, report, failures, per_cause)?;
    }
    if report.causes.len() > causes {
        let more = text::count(report.causes.len() - causes, "more cause");
        screen.end_line().plain(&format!("  ... and {more}; -v shows all")).end_line();
    }
    problems(&mut screen, report);
    if let Some(comparison) = &report.comparison {
        changes(&mut screen, report, comparison, if verbose { usize::MAX } else { CHANGES_SHOWN });
    }
    if outputs.verbosity > Verbosity::Quiet {
        defects(&mut screen, report);
        configurations(&mut screen, report);
        screen.end_line();
        if let Some(cache) = report.cache() {
            screen.put(STRONG, "Cache: ").plain(&cache).end_line();
        }
    }
    if report.totals.incomplete > 0 {
        let tests = text::count(report.totals.incomplete, "test");
        screen
            .put(BAD, &format!("{tests} could not be finished on the device; `--allow partial` accepts that"))
            .end_line();
    }
    for note in notes {
        screen.plain(note).end_line();
    }
    if let Some(comparison) = &report.comparison {
        for gap in &comparison.gaps {
            screen.put(DOUBTFUL, "Not compared: ").plain(gap).end_line();
        }
        screen.put(STRONG, "Since the baseline: ").plain(&comparison.tally()).end_line();
    }
    let style = if report.exit_code() == 0 { GOOD } else { BAD };
    screen.put(style, &format!("{}: ", report.verdict())).plain(&report.tally()).end_line().flush()
}

fn heading(screen: &mut Screen, words: &str) {
    screen.end_line().put(STRONG, words).end_line();
}

fn cause(screen: &mut Screen, report: &Report, failures: &[Entry], limit: usize) -> io::Result<()> {
    screen.end_line();
    if failures.len() > 1 || report.columns.len() > 1 {
        let cause = report.cause(failures)?;
        screen.plain("  * ").put(STRONG, &cause.headline).end_line();
        screen.plain("    ").put(DOUBTFUL, &cause.extent).end_line();
    }
    let mut last_diagnostic = String::new();
    for &Entry { column, test, cell } in failures.iter().take(limit) {
        let log = report.ledger.logs.load(cell.log)?;
        screen.plain("  ").status(cell.status, true, 0).plain(" ").put(STRONG, &report.test_name(test));
        screen.put(FAINT, &format!("  {}", report.column_name(column))).end_line();
        if !report.message(cell).is_empty() {
            screen.plain("    ").plain(report.message(cell)).end_line();
        }
        if log.diagnostic != last_diagnostic {
            screen.quote(&text::clip(&log.diagnostic, QUOTE_LIMIT));
        }
        if !log.reproduce.is_empty() {
            screen.put(FAINT, "    $ ").plain(&log.reproduce).end_line();
        }
        last_diagnostic = log.diagnostic;
        screen.flush()?;
    }
    if failures.len() > limit {
        screen.plain(&format!("  ... and {} more like this; -v shows all", failures.len() - limit)).end_line();
    }
    Ok(())
}

fn changes(screen: &mut Screen, report: &Report, comparison: &Comparison, limit: usize) {
    for kind in ChangeKind::ALL {
        let lines = comparison.lines(kind, report);
        if !lines.is_empty() {
            heading(screen, kind.heading());
        }
        for line in lines.iter().take(limit) {
            screen.plain(&format!("  {}  ({})", line.test, line.detail));
            screen.put(FAINT, &format!("  {}", line.place())).end_line();
        }
        if lines.len() > limit {
            screen.plain(&format!("  ... and {} more; -v shows all", lines.len() - limit)).end_line();
        }
    }
}

fn problems(screen: &mut Screen, report: &Report) {
    if !report.ledger.problems.0.is_empty() {
        heading(screen, "Problems");
    }
    for problem in &report.ledger.problems.0 {
        for (index, line) in problem.what.lines().enumerate() {
            screen.plain(if index == 0 { "  * " } else { "    " }).put(BAD, line).end_line();
        }
        for subject in &problem.subjects {
            screen.plain("    - ").plain(&subject.describe()).end_line();
        }
        screen.quote(&text::clip(&problem.output, QUOTE_LIMIT));
    }
}

fn defects(screen: &mut Screen, report: &Report) {
    let defects = report.defects();
    if !defects.is_empty() {
        heading(screen, "Known defects seen");
    }
    let width = defects.iter().map(|defect| defect.id.len()).max().unwrap_or_default().min(80);
    for defect in defects {
        let tests = text::some_of(defect.tests.iter().map(|&test| report.test_name(test)), 2);
        let place = if report.columns.len() > 1 { defect.extent } else { tests };
        screen.plain("  ").put(DOUBTFUL, &format!("{:width$}  ", defect.id)).plain(&place).end_line();
        if !defect.description.is_empty() {
            screen.plain("    ").put(FAINT, defect.description).end_line();
        }
    }
}

fn configurations(screen: &mut Screen, report: &Report) {
    if !report.columns.is_empty() {
        heading(screen, "Configurations");
    }
    let name_width = report.columns.iter().map(|shown| shown.name.len()).max().unwrap_or_default().min(120);
    let place_width = report.columns.iter().map(|shown| shown.column.place().len()).max().unwrap_or_default().min(80);
    for shown in &report.columns {
        screen.plain("  ").plain(&format!("{:name_width$}  {:place_width$}  ", shown.name, shown.column.place()));
        screen.put(if shown.counts.bad > 0 { BAD } else { GOOD }, &shown.counts.describe()).end_line();
    }
    if report.totals.of(Status::Partial) > 0 {
        screen.put(DOUBTFUL, "  partial: the device half did not run, so this is not a pass").end_line();
    }
}

fn slowest(screen: &mut Screen, report: &Report) {
    heading(screen, "Slowest tests");
    for Entry { column, test, cell } in report.slowest(SLOWEST_SHOWN) {
        screen.plain(&format!("  {:>7}  {}", text::duration(cell.seconds.into()), report.test_name(test)));
        screen.put(FAINT, &format!("  {}", report.column_name(column))).end_line();
    }
}
