//! JUnit XML, within the limits of the dashboards that read it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use junit_report::{Duration, OffsetDateTime, TestCase, TestResult, TestSuite};

use crate::event::{Change, ChangeKind, Mode, Status};
use crate::outputs::{self, Output};
use crate::report::{Entry, Report};
use crate::text;

/// Buildkite's limit for a file.
pub const MAX_CASES: usize = 5000;
/// GitLab takes 30 MB a file; the rest is room for markup.
const MAX_BYTES: usize = 25_000_000;
/// What all logs share. Each is cut to its part of this, within `LOG_LIMITS`.
const LOG_BUDGET: usize = 16_000_000;
const LOG_LIMITS: (usize, usize) = (1000, 64 << 10);

/// Writes one file, or more where one would be too big, and returns how many.
pub fn write(report: &Report, output: Output, max_cases: usize) -> io::Result<usize> {
    let started = OffsetDateTime::from_unix_timestamp(report.started().max(0.0) as i64);
    let mut parts = Parts {
        path: output.path,
        first: Some(output.file),
        written: 0,
        max_cases,
        timestamp: started.unwrap_or(OffsetDateTime::UNIX_EPOCH),
        suites: Vec::new(),
        cases: 0,
        bytes: 0,
    };
    for problem in &report.ledger.problems.0 {
        for subject in &problem.subjects {
            let (name, message) = (attribute(&format!("{}: {}", subject.name, problem.what)), attribute(&problem.what));
            let details = cdata(&format!("{}\n{}", subject.describe(), text::clip(&problem.output, 8000)));
            let mut case = TestCase::success(&name, Duration::ZERO);
            case.set_classname("cudatest.problems");
            let bytes = details.len() + escaped_size(&name) + escaped_size(&message);
            case.result = TestResult::Error { type_: "problem".to_owned(), message, cause: Some(details) };
            parts.add("cudatest", case, bytes)?;
        }
    }
    let logs = report.entries().filter(|entry| entry.cell.log.is_some()).count();
    let log_limit = (LOG_BUDGET / logs.max(1)).clamp(LOG_LIMITS.0, LOG_LIMITS.1);
    let suites: Vec<String> = (0..report.columns.len()).map(|column| attribute(&report.column_name(column))).collect();
    let classes: Vec<String> = suites.iter().map(|suite| class_name(suite)).collect();
    // The bad results go first, so a reader that takes only the named file still sees red.
    for bad in [true, false] {
        for entry in report.entries().filter(|entry| entry.cell.bad == bad) {
            let (case, bytes) = case(report, entry, &classes[entry.column], log_limit)?;
            parts.add(&suites[entry.column], case, bytes)?;
        }
    }
    let changes = report.comparison.iter().flat_map(|comparison| &comparison.changes);
    for change in changes.filter(|change| change.now.is_none()) {
        let suite = attribute(&format!("{} ({})", change.config, change.place));
        let case = vanished_case(change, &class_name(&suite));
        let bytes = escaped_size(&case.name) + 2 * escaped_size(&suite) + escaped_size(&change.suite);
        parts.add(&suite, case, bytes)?;
    }
    parts.finish()
}

fn vanished_case(change: &Change, class: &str) -> TestCase {
    let mut case = TestCase::success(&attribute(&change.test), Duration::ZERO);
    case.set_classname(&format!("{}.{class}", attribute(&change.suite)));
    case.result = TestResult::SkippedWithCause { type_: "vanished".into(), message: describe(change), cause: None };
    case
}

fn describe(change: &Change) -> String {
    let kind = match change.change {
        ChangeKind::NewFailure => "new failure",
        ChangeKind::Vanished => "vanished",
        ChangeKind::Fixed => "fixed",
        ChangeKind::OldFailure => "old failure",
    };
    format!("{kind} ({})", change.detail())
}

/// Jenkins splits a class name at its last dot, so none may stand in the configuration.
fn class_name(column: &str) -> String {
    column.replace(['(', ')'], "").replace(['.', ' '], "_")
}

/// The case, and at least the bytes that its texts take in the file.
fn case(report: &Report, entry: Entry, class: &str, log_limit: usize) -> io::Result<(TestCase, usize)> {
    let (cell, test) = (entry.cell, &report.ledger.tests.all[entry.test]);
    let build = cell.status == Status::Built || report.columns[entry.column].column.key.mode == Mode::Build;
    let name = attribute(&test.path) + if build { " (build)" } else { "" };
    let class = format!("{}.{class}", attribute(&test.suite));
    let log = report.ledger.logs.load(cell.log)?;

    let mut message = report.message(cell).to_owned();
    let defect = report.ledger.phrases.get(cell.defect);
    if !message.contains(defect) {
        message = format!("known defect {defect}: {message}");
    }
    let description = report.ledger.describe_defect(defect);
    if !description.is_empty() {
        message += &format!(" ({description})");
    }
    let mut output = log.attempts(log_limit);
    match report.change(entry) {
        // A case that passed has no message.
        Some(change) if change.change == ChangeKind::Fixed => output.insert_str(0, &(describe(&change) + "\n")),
        Some(change) => message = format!("{}: {message}", describe(&change)),
        None => {}
    }
    let message = attribute(if message.is_empty() { cell.status.name() } else { &message });
    let mut details = text::clip(log.diagnostic.trim_end(), log_limit.min(8000)).into_owned();
    if !log.reproduce.is_empty() {
        details += &format!("\n\nReproduce: {}", text::shorten(&log.reproduce, 8000));
    }
    let (details, output) = (cdata(details.trim_start_matches('\n')), cdata(&output));
    let bytes = details.len() + output.len() + [&name, &class, &message].map(|a| escaped_size(a)).iter().sum::<usize>();

    let (type_, cause) = (cell.status.name().to_owned(), Some(details).filter(|details| !details.is_empty()));
    let result = match cell.status {
        _ if cell.is_old => TestResult::SkippedWithCause { type_, message, cause },
        Status::Pass | Status::Flaky | Status::Built => TestResult::Success,
        Status::Partial if cell.bad => TestResult::Error { type_, message, cause },
        Status::Xfail | Status::Unsupported | Status::Partial => TestResult::SkippedWithCause { type_, message, cause },
        Status::Fail | Status::Timeout | Status::Xpass => TestResult::Failure { type_, message, cause },
        Status::Error | Status::Cancelled => TestResult::Error { type_, message, cause },
    };
    let time = Duration::milliseconds((f64::from(cell.seconds).clamp(0.0, 1e9) * 1000.0).round() as i64);
    let system_out = Some(output).filter(|output| !output.is_empty());
    Ok((TestCase { name, time, result, classname: Some(class), filepath: None, system_out, system_err: None }, bytes))
}

fn attribute(value: &str) -> String {
    text::printable(&text::shorten(value, 4096)).replace('\n', "\\n")
}

fn escaped_size(attribute: &str) -> usize {
    attribute.len() + "quot;".len() * attribute.bytes().filter(|byte| b"<>&'\"\t".contains(byte)).count()
}

/// `junit-report` writes CDATA as it is given, so its end mark is split over two sections here.
fn cdata(value: &str) -> String {
    text::printable(value).replace("]]>", "]]]]><![CDATA[>")
}

/// The files `junit.xml`, `junit.part2.xml` and so on. Only one is in memory at a time.
struct Parts {
    path: PathBuf,
    first: Option<File>,
    written: usize,
    max_cases: usize,
    timestamp: OffsetDateTime,
    suites: Vec<TestSuite>,
    cases: usize,
    bytes: usize,
}

impl Parts {
    fn add(&mut self, suite: &str, case: TestCase, text_bytes: usize) -> io::Result<()> {
        const MARKUP: usize = 200;
        let bytes = text_bytes + MARKUP;
        if self.cases >= self.max_cases || self.bytes + bytes > MAX_BYTES {
            self.flush()?;
        }
        let index = self.suites.iter().rposition(|open| open.name == suite).unwrap_or_else(|| {
            self.suites.push(TestSuite { timestamp: self.timestamp, ..TestSuite::new(suite) });
            self.bytes += 2 * escaped_size(suite) + MARKUP;
            self.suites.len() - 1
        });
        self.suites[index].add_testcase(case);
        self.cases += 1;
        self.bytes += bytes;
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.written += 1;
        let file = match self.first.take() {
            Some(file) => file,
            None => outputs::create(&part_path(&self.path, self.written))?.file,
        };
        let mut document = junit_report::Report::new();
        document.add_testsuites(self.suites.drain(..));
        (self.cases, self.bytes) = (0, 0);
        let mut sink = BufWriter::with_capacity(1 << 16, file);
        document.write_xml(&mut sink).map_err(io::Error::other)?;
        sink.flush()
    }

    fn finish(mut self) -> io::Result<usize> {
        self.flush()?;
        // A dashboard would take the parts of an earlier, longer report for results of this one.
        let mut stale = self.written + 1;
        while fs::remove_file(part_path(&self.path, stale)).is_ok() {
            stale += 1;
        }
        Ok(self.written)
    }
}

pub fn part_path(path: &Path, part: usize) -> PathBuf {
    path.with_extension(format!("part{part}.xml"))
}
