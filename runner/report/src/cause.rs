//! Tells which failures have one cause.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use regex::Regex;

use crate::event::{Status, TestResult};
use crate::text;

const HEADLINE_LIMIT: usize = 300;

/// A compiler's error without its place, which differs from test to test.
fn compiler_error(line: &str) -> Option<&str> {
    let start = ["error: ", "error #", "error   : ", "fatal   : ", "undefined reference to"]
        .into_iter()
        .filter_map(|mark| line.find(mark))
        .min()?;
    Some(&line[start..])
}

/// The one line that says best why a test failed.
pub fn headline(message: &str, diagnostic: &str) -> String {
    let lines = || diagnostic.lines().map(str::trim).filter(|line| !line.is_empty());
    let line = lines().find_map(compiler_error).or_else(|| lines().find(|line| line.contains("Assertion")));
    text::shorten(line.unwrap_or(message), HEADLINE_LIMIT).into_owned()
}

/// Equal for two failures that differ only in numbers, folders and the style of quotes.
pub fn signature(result: &TestResult) -> u64 {
    let mut hasher = DefaultHasher::new();
    result.status.hash(&mut hasher);
    let headline = headline(&result.message, &result.diagnostic);
    let names = headline.split_whitespace().filter_map(|word| word.rsplit('/').next());
    let words = names.flat_map(|name| name.split(|c: char| c.is_whitespace() || "()[],:'\"`‘’".contains(c)));
    for word in words.filter(|word| !word.is_empty() && !word.starts_with(|c: char| c.is_ascii_digit())) {
        word.hash(&mut hasher);
    }
    // Two tests that merely both "returned 1" have nothing in common.
    if result.status == Status::Fail && headline == result.message {
        (&result.suite, &result.test).hash(&mut hasher);
    }
    hasher.finish()
}

/// Equal for two results of one test that fail in the same way. It is stricter than [`signature`]: every compiler error
/// counts, and so does a number such as the value that `main` returned.
pub fn symptom(result: &TestResult) -> u64 {
    /// What changes from one checkout, edit or run to the next while the failure stays the same.
    static INCIDENTAL: LazyLock<Regex> = LazyLock::new(|| {
        // A relative folder stands before a file's name, which tells it from a division.
        let folders = r#"(?:^|[\s`'"‘(])/[^\s`'"‘(]*/|[^\s`'"‘(]*/(?<file>[\w+-]+\.\w+)"#;
        let lines = r"(?::\d+)+|\(\d+\):|\blines? \d+";
        let threads = r"\[\d+,\d+,\d+\]|\b(?:thread|block) \d+|\d+ of \d+ threads";
        let others = r"0x[[:xdigit:]]+|after [\d.]+ s|tmpxft_\w+";
        Regex::new(&[folders, lines, threads, others].join("|")).expect("a fixed pattern")
    });
    /// A failed assertion of a test framework, or a failure that came after the one in the message.
    static FURTHER_FAILURE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(?:\S+:\d+|Also): ").expect("a fixed pattern"));
    // A frame of a call stack tells apart two races on one variable.
    let is_a_frame = |line: &str| line.trim_start().starts_with("at ");
    let is_decisive = |line: &&str| {
        compiler_error(line).is_some()
            || ["Assertion", "FAILED"].iter().any(|word| line.contains(word))
            || is_a_frame(line)
            || FURTHER_FAILURE.is_match(line)
    };
    let lines = result.diagnostic.lines().filter(is_decisive).chain([result.message.as_str()]);
    let lines: BTreeSet<_> = lines.map(|line| INCIDENTAL.replace_all(line.trim(), " $file").replace(' ', "")).collect();
    let mut hasher = DefaultHasher::new();
    (result.status, &result.defect, lines).hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(test: &str, message: &str, diagnostic: &str) -> u64 {
        let (test, message, diagnostic) = (test.into(), message.into(), diagnostic.into());
        signature(&TestResult { test, message, diagnostic, status: Status::Fail, ..TestResult::default() })
    }

    #[test]
    fn a_symptom_ignores_folders_and_lines_but_no_failure() {
        let symptom =
            |diagnostic: &str| symptom(&TestResult { diagnostic: diagnostic.into(), ..TestResult::default() });
        assert_eq!(symptom("/x/y/a.cu:3: CHECK(a) failed"), symptom("z/a.cu:9: CHECK(a) failed"));
        assert_eq!(symptom("/x/cuda/atomic(3): error: no"), symptom("/y/cuda/atomic(4): error: no"));
        assert_ne!(symptom("a.cu:3: CHECK(total/n == 3) failed"), symptom("a.cu:3: CHECK(sum/n == 3) failed"));
        assert_ne!(symptom("a.cu:3: one\na.cu:4: two"), symptom("a.cu:3: one\na.cu:4: three"));
        assert_ne!(symptom("at a.cu:3"), symptom("at a.cu:3\nAlso: the device half returned 7"));
    }

    #[test]
    fn one_error_in_two_tests_is_one_cause() {
        let first = of("a.cpp", "", "/x/a.cpp(3): error: identifier \"v1\" is undefined");
        assert_eq!(first, of("b.cpp", "", "In file b.cpp:\n/y/b.cpp:70:2: error: identifier ‘v1’ is undefined"));
        assert_ne!(first, of("a.cpp", "", "/x/a.cpp(3): error: identifier \"v2\" is undefined"));
    }

    #[test]
    fn an_assertion_is_known_by_its_file_and_not_its_thread() {
        let at = |test, file, thread| of(test, "", &format!("{file}:9: thread: [{thread},0,0] Assertion `ok` failed."));
        assert_eq!(at("a.cpp", "/x/support.h", 0), at("b.cpp", "/y/support.h", 31));
        assert_ne!(at("a.cpp", "a.cpp", 0), at("b.cpp", "b.cpp", 0));
    }

    #[test]
    fn a_bare_exit_code_joins_only_results_of_one_test() {
        assert_eq!(of("a.cpp", "thread 3 returned 1", ""), of("a.cpp", "thread 7 returned 1", ""));
        assert_ne!(of("a.cpp", "thread 3 returned 1", ""), of("b.cpp", "thread 3 returned 1", ""));
    }
}
