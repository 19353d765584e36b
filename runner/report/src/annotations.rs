//! GitHub annotations: one for each problem and each cause, however many jobs they touch.

use std::path::Path;
use std::{env, io};

use crate::report::Report;
use crate::text;

/// GitHub shows no more errors than this for a step.
const LIMIT: usize = 10;

pub fn render(report: &Report) -> io::Result<String> {
    let problems = &report.ledger.problems.0;
    let total = problems.len() + report.causes.len();
    let room = if total > LIMIT { LIMIT - 1 } else { LIMIT };
    let mut lines = String::new();
    for problem in problems.iter().take(room) {
        let subjects = text::some_of(problem.subjects.iter().map(|subject| subject.describe()), 20);
        lines += &annotation("", &problem.what, &format!("{subjects}\n{}", text::clip(&problem.output, 2000)));
    }
    for failures in report.causes.iter().take(room.saturating_sub(problems.len())) {
        let cause = report.cause(failures)?;
        let place = place(&cause.log.diagnostic, &report.ledger.tests.all[failures[0].test].path).unwrap_or_default();
        let tests = text::some_of(cause.tests.iter().map(|&test| report.test_name(test)), 5);
        let diagnostic = text::clip(&cause.log.diagnostic, 2000);
        let parts = [&cause.extent, &tests, diagnostic.trim_end(), &cause.log.reproduce];
        lines += &annotation(&place, &cause.headline, &parts.join("\n"));
    }
    if total > room {
        lines += &annotation("", "cudatest", &format!("{} more causes and problems are in the summary", total - room));
    }
    Ok(lines)
}

/// The properties that pin an annotation to a line, where the diagnostic points into the test in this checkout.
fn place(diagnostic: &str, test: &str) -> Option<String> {
    let here = env::current_dir().ok()?;
    diagnostic.split_whitespace().find_map(|word| {
        let (path, rest) = word.split_at(word.find(test)? + test.len());
        let line: u32 = rest.strip_prefix(['(', ':'])?.split([')', ':']).next()?.parse().ok()?;
        let path = Path::new(path).strip_prefix(&here).unwrap_or(Path::new(path));
        (path.is_relative() && path.is_file())
            .then(|| format!("file={},line={line},", property(&path.to_string_lossy())))
    })
}

fn annotation(place: &str, title: &str, message: &str) -> String {
    format!("::error {place}title={}::{}\n", property(&text::shorten(title, 200)), data(message.trim_end()))
}

fn data(value: &str) -> String {
    text::inert(value).replace('%', "%25").replace('\n', "%0A")
}

fn property(value: &str) -> String {
    data(value).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_of_this_checkout_is_a_place() {
        assert_eq!(place("src/lib.rs(12): error: x", "lib.rs").as_deref(), Some("file=src/lib.rs,line=12,"));
        assert_eq!(place("elsewhere/lib.rs:12:3: error: x", "lib.rs"), None);
    }
}
