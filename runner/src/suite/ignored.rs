//! Comments that were meant as directives or marks, and have no effect.

use std::sync::LazyLock;

use regex::Regex;

use super::directives::{self, FLAGS_KEYWORD, LIT_KEYWORDS, OWN_KEYWORDS, Style};
use super::marks::Marks;
use super::{Kind, likely_spelling};

pub struct Ignored {
    pub line: usize,
    pub complaint: String,
    /// It cannot be prose, and the test checks something else without it. Only `lint` reports the others.
    pub changes_the_test: bool,
}

pub fn find(text: &str, kind: Kind) -> Vec<Ignored> {
    let misspelt = |(line, number)| misspelt_directive(line, number).or_else(|| misspelt_mark(line, number, kind));
    text.lines().zip(1..).filter_map(misspelt).chain(unchecked_mark(text, kind)).collect()
}

fn misspelt_directive(line: &str, number: usize) -> Option<Ignored> {
    let comment = line.trim_start().strip_prefix(['/', '*'])?.trim_start_matches(['/', '*']).trim_start();
    let length = comment.find(|c: char| !c.is_ascii_alphabetic() && c != '_' && c != '-').unwrap_or(comment.len());
    let (word, rest) = comment.split_at(length);
    let end = [":", ".", ";", " :", " .", " ;"].into_iter().find(|end| rest.starts_with(end)).unwrap_or_default();
    let (value, is_capitalised) = (rest[end.len()..].trim(), !word.contains(|c: char| c.is_ascii_lowercase()));
    let is_a_command = value.trim_start_matches("not ").starts_with('%');
    let is_a_shape = value.starts_with("blocks=") || value.starts_with("threads=");
    let is_a_word = word.len() > 2 && (!end.is_empty() || rest.chars().next().is_none_or(char::is_whitespace));
    if !is_a_word || !(is_capitalised || end.ends_with(':') || is_a_command || is_a_shape) {
        return None;
    }

    let keywords = || LIT_KEYWORDS.into_iter().chain(OWN_KEYWORDS).chain([FLAGS_KEYWORD]);
    let stem = likely_spelling(&word.to_uppercase(), keywords().map(|keyword| keyword.trim_end_matches([':', '.'])))
        .or((word.starts_with("ADDITIONAL_") && end.ends_with(':')).then_some(FLAGS_KEYWORD))?;
    let changes_the_test = match stem {
        "RUN" => is_a_command || word == "RUN" && end == " :",
        "LAUNCH" => is_a_shape,
        "HARNESS" => value == "none",
        "FORCE_ALL_WARNINGS" => value.is_empty(),
        _ => stem.starts_with("ADDITIONAL_") && (end.ends_with(':') || value.starts_with('-')),
    };
    // The standard's own clauses say "Requires:", and prose says "timeout".
    let may_be_prose = ["RUN", "END"].contains(&stem)
        || stem == "ALLOW" && !end.ends_with(':')
        || !is_capitalised && (!end.ends_with(':') || !["UNSUPPORTED", "XFAIL"].contains(&stem));
    let is_read =
        || directives::scan(line.trim_end().trim_end_matches('\\'), Style::Lit).is_ok_and(|found| !found.is_empty());
    if may_be_prose && !changes_the_test || is_read() {
        return None;
    }
    let keyword = keywords().find(|keyword| keyword.trim_end_matches([':', '.']) == stem)?;
    let complaint = format!("`{word}{end}` is ignored; did you mean {keyword}?");
    Some(Ignored { line: number, complaint, changes_the_test })
}

fn misspelt_mark(line: &str, number: usize, kind: Kind) -> Option<Ignored> {
    static MARK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"//[ \t]*([A-Za-z]+[-_ ][A-Za-z]+)(?:-re)?(?:@[!-z]+)?[ \t0-9]*\{\{").unwrap());
    // Most tests have no such line, and need not pay for the pattern.
    let word = line.contains("{{").then(|| MARK.captures(line))??.get(1)?.as_str();
    let meant = likely_spelling(word, ["expected-error", "expected-warning", "expected-note"])
        .filter(|meant| !word.contains(meant))?;
    let changes_the_test = kind.checks_diagnostics() && meant != "expected-note";
    Some(Ignored { line: number, complaint: format!("`{word}` is ignored; did you mean {meant}?"), changes_the_test })
}

/// The first mark of a test whose kind checks none. A script may have clang check them.
fn unchecked_mark(text: &str, kind: Kind) -> Option<Ignored> {
    let line = (!kind.checks_diagnostics()).then(|| Marks::parse(text))?.marks.first()?.written_on;
    let has_wording = text.lines().nth(line - 1)?.contains("{{");
    let complaint = "only a .verify.cpp or .fail.cpp test has its marks checked".into();
    Some(Ignored { line, complaint, changes_the_test: has_wording && kind != Kind::Shell })
}
