//! A summary in GitHub's Markdown. Whatever came from a test stands in a code span or a code block.

use std::io;

use crate::comparison::Comparison;
use crate::event::ChangeKind;
use crate::problem::Problem;
use crate::report::{Entry, Report};
use crate::text;

/// GitHub drops a step summary of over 1 MiB; nine sections share that.
const SECTION_BYTES: usize = 110_000;
const CAUSES_SHOWN: usize = 50;
const BLOCK_LIMIT: usize = 3000;

pub fn render(report: &Report) -> io::Result<String> {
    let mut page = format!("## cudatest: {}\n\n{}.\n", report.verdict(), report.tally());
    if let Some(cache) = report.cache() {
        page += &format!("Cache: {cache}.\n");
    }
    if let Some(comparison) = &report.comparison {
        changes(&mut page, report, comparison);
    }
    let problems = &report.ledger.problems.0;
    section(&mut page, "### Problems\n\n", problems.iter().map(problem), problems.len());

    let causes = report.causes.iter().take(CAUSES_SHOWN).map(|failures| cause(report, failures));
    section(&mut page, "### Failures by cause\n", causes.collect::<io::Result<Vec<_>>>()?, report.causes.len());

    let defects = report.defects();
    let rows = defects.iter().map(|defect| {
        let tests = text::some_of(defect.tests.iter().map(|&test| table_code(&report.test_name(test))), 3);
        let description = if defect.description.is_empty() { String::new() } else { table_code(defect.description) };
        format!("| {} | {description} | {} | {tests} |\n", table_code(defect.id), table_code(&defect.extent))
    });
    let head = "### Known defects seen\n\n| Defect | What is wrong | Where | Tests |\n|---|---|---|---|\n";
    section(&mut page, head, rows, defects.len());

    configurations(&mut page, report);
    Ok(page)
}

/// Adds as many of the `total` items as fit.
fn section(page: &mut String, head: &str, items: impl IntoIterator<Item = String>, total: usize) {
    if total == 0 {
        return;
    }
    page.extend(["\n", head]);
    let (limit, mut shown) = (page.len() + SECTION_BYTES, 0);
    for item in items {
        if page.len() + item.len() > limit {
            break;
        }
        *page += &item;
        shown += 1;
    }
    if shown < total {
        *page += &format!("\nAnd {} more; see the HTML report.\n", total - shown);
    }
}

fn changes(page: &mut String, report: &Report, comparison: &Comparison) {
    *page += &format!("\nSince the baseline: {}.\n", comparison.tally());
    let gaps = comparison.gaps.iter().map(|gap| format!("- {}\n", code(gap)));
    section(page, "### Not compared\n\n", gaps, comparison.gaps.len());
    for kind in ChangeKind::ALL {
        let lines = comparison.lines(kind, report);
        let head = format!("### {}\n\n| Test | Change | Where |\n|---|---|---|\n", kind.heading());
        let rows = lines
            .iter()
            .map(|line| format!("| {} | {} | {} |\n", table_code(&line.test), line.detail, table_code(&line.place())));
        section(page, &head, rows, lines.len());
    }
}

fn problem(problem: &Problem) -> String {
    let subjects = text::some_of(problem.subjects.iter().map(|subject| code(&subject.describe())), 50);
    format!("- **{}**: {subjects}\n{}", code(&problem.what), block(&problem.output, "text"))
}

fn cause(report: &Report, failures: &[Entry]) -> io::Result<String> {
    let cause = report.cause(failures)?;
    Ok(format!(
        "\n#### {}: {}\n\n{}\n\n{}\n{}{}",
        failures[0].cell.status.name(),
        code(&cause.headline),
        code(&cause.extent),
        text::some_of(cause.tests.iter().map(|&test| code(&report.test_name(test))), 10),
        block(&cause.log.diagnostic, "text"),
        block(&cause.log.reproduce, "sh"),
    ))
}

fn configurations(page: &mut String, report: &Report) {
    let statuses: Vec<_> = report.totals.present().collect();
    let names: String = statuses.iter().map(|status| format!(" {} |", status.name())).collect();
    let rule = "--:|".repeat(statuses.len());
    let head = format!("### Configurations\n\n| | Configuration | Where |{names}\n|---|---|---|{rule}\n");
    let mut columns: Vec<_> = report.columns.iter().collect();
    columns.sort_by_key(|shown| shown.counts.bad == 0);
    let rows = columns.into_iter().map(|shown| {
        let mark = if shown.counts.bad > 0 { "❌" } else { "✅" };
        let counts: String = statuses.iter().map(|&status| format!(" {} |", shown.counts.of(status))).collect();
        format!("| {mark} | {} | {} |{counts}\n", table_code(&shown.name), table_code(&shown.column.place()))
    });
    section(page, &head, rows, report.columns.len());
}

/// More backticks than any run of them in `text`.
fn fence(text: &str, at_least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(at_least.max(longest + 1))
}

fn code(words: &str) -> String {
    let words = text::line(&text::shorten(words, 500));
    let fence = fence(&words, 1);
    let pad = if fence.len() > 1 || words.is_empty() { " " } else { "" };
    format!("{fence}{pad}{words}{pad}{fence}")
}

/// Markdown splits a table row at each `|`, even inside a code span, so that is escaped.
fn table_code(words: &str) -> String {
    code(words).replace('|', "\\|")
}

fn block(lines: &str, language: &str) -> String {
    let lines = text::inert(text::clip(lines, BLOCK_LIMIT).trim_end());
    let fence = fence(&lines, 3);
    if lines.is_empty() { lines } else { format!("\n{fence}{language}\n{lines}\n{fence}\n") }
}
