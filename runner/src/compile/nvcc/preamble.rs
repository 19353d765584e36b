//! The headers that preprocessed text starts with, written the same whichever test included them.

use memchr::memmem;

use super::snapshots::Place;
use crate::cache::Key;

/// Less text than this is parsed faster than a snapshot of it is taken.
pub const LEAST_BYTES: usize = 48 << 10;

/// Stands for the test in line markers. The front ends give some warnings only in the file that the first marker names.
pub const ANONYMOUS: &str = "cudatest-anonymous.cpp";

/// A place where a header has just ended.
pub struct Cut {
    pub place: Place,
    /// Whether the test's own file goes on here.
    pub is_top_level: bool,
}

/// A line marker: `# LINE "FILE" FLAGS`.
pub struct Marker<'a> {
    pub line: usize,
    /// With its quotes.
    pub file: &'a [u8],
    pub flags: &'a [u8],
}

impl<'a> Marker<'a> {
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let rest = line.strip_prefix(b"# ")?;
        let (open, close) = (memchr::memchr(b'"', rest)?, memchr::memrchr(b'"', rest)?);
        (open < close).then_some(())?;
        let line = str::from_utf8(&rest[..open]).ok()?.trim().parse().ok()?;
        Some(Self { line, file: &rest[open..=close], flags: rest[close + 1..].trim_ascii() })
    }
}

pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let (ends, mut start) = (memchr::memchr_iter(b'\n', text).map(|at| at + 1), 0);
    let lines = ends.chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end)..end]);
    lines.filter(|line| !line.is_empty())
}

/// The same code at the same lines, but without the test's name, and without its line numbers before its first token.
/// `None` if the code could tell.
pub fn anonymous(text: &[u8], seed: &Key) -> Option<(Vec<u8>, Vec<Cut>)> {
    let asks_for_the_file = ["__builtin_FILE", "__builtin_source_location"];
    if asks_for_the_file.iter().any(|name| memmem::find(text, name.as_bytes()).is_some()) {
        return None;
    }
    let test = Marker::parse(lines(text).next()?)?.file;
    let marker_at =
        |line: usize, flags: &[u8]| [format!("# {line} \"{ANONYMOUS}\" ").as_bytes(), flags, b"\n"].concat();
    let (mut result, mut cuts) = (Vec::with_capacity(text.len()), Vec::new());
    let (mut hasher, mut hashed) = (blake3::Hasher::new_keyed(seed.as_bytes()), 0);
    let (mut line_in_test, mut read) = (None, 0);
    for line in lines(text) {
        let marker = Marker::parse(line);
        let is_top_level = marker.as_ref().is_some_and(|marker| marker.file == test);
        match (&marker, line_in_test) {
            // The test's first token comes from a system header's macro.
            (Some(marker), _) if is_top_level && marker.flags.contains(&b'3') => break,
            (Some(marker), _) if is_top_level => {
                if line_in_test.replace(marker.line).is_none() {
                    result.extend(marker_at(1, marker.flags));
                }
            }
            (None, Some(number)) if line.trim_ascii().is_empty() => line_in_test = Some(number + 1),
            (None, Some(number)) => {
                result.extend(marker_at(number, b""));
                break;
            }
            _ => {
                result.extend(line);
                line_in_test = None;
            }
        }
        let has_ended_a_header = marker.is_some_and(|marker| marker.flags.starts_with(b"2"));
        if is_top_level && result.len() > hashed || has_ended_a_header && result.len() >= hashed + LEAST_BYTES {
            cuts.push(Cut {
                place: Place { at: result.len(), start: hasher.update(&result[hashed..]).finalize() },
                is_top_level,
            });
            hashed = result.len();
        }
        read += line.len();
    }
    for line in lines(&text[read..]) {
        match Marker::parse(line).filter(|marker| marker.file == test) {
            Some(marker) => result.extend(marker_at(marker.line, marker.flags)),
            None => result.extend(line),
        }
    }
    Some((result, cuts))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str) -> (String, Key) {
        let (text, cuts) = anonymous(text.as_bytes(), &blake3::hash(b"")).unwrap();
        (
            String::from_utf8(text).unwrap().replace(ANONYMOUS, "?").replace(" \n", "\n"),
            cuts.last().unwrap().place.start,
        )
    }

    #[test]
    fn tests_with_the_same_headers_start_alike_and_keep_their_places() {
        let first = rewritten("# 0 \"a\"\n\n# 1 \"h\" 1\nint h;\n# 3 \"a\" 2\n\n\nint a;\n# 9 \"a\"\n");
        let second = rewritten("# 0 \"b\"\n# 20 \"b\"\n# 1 \"h\" 1\nint h;\n# 21 \"b\" 2\n# 40 \"?\"\nint b;");
        assert_eq!(first.1, second.1);
        assert!(first.0.ends_with(" 2\n# 5 \"?\"\nint a;\n# 9 \"?\"\n"), "{}", first.0);
        assert!(second.0.ends_with(" 2\n# 40 \"?\"\nint b;"), "{}", second.0);
        assert_ne!(first.1, rewritten("# 0 \"a\"\n# 1 \"h\" 1\nint i;\n# 3 \"a\" 2\nint a;\n").1);
    }

    #[test]
    fn a_first_token_from_a_system_macro_stays_one() {
        assert!(rewritten("# 0 \"a\"\n# 4 \"a\" 3 4\nint a;\n").0.ends_with("# 4 \"?\" 3 4\nint a;\n"));
    }
}
