//! The headers that preprocessed text starts with, written the same whichever test included them.

use memchr::memmem;

use super::snapshots::Place;
use crate::cache::Key;
use crate::compile::preprocessed::{Marker, lines};
use crate::compile::shortcut::{Declined, require};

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

/// The same code at the same lines, but without the test's name, and without its line numbers before its first token.
pub struct Anonymous<'a> {
    pub text: Vec<u8>,
    pub cuts: Vec<Cut>,
    /// The name that was taken out, as line markers spell it.
    pub test: &'a [u8],
}

impl<'a> Anonymous<'a> {
    /// The hash of each cut starts from `seed`.
    pub fn new(original: &'a [u8], seed: &Key) -> Result<Self, Declined> {
        // The text is preprocessed, so no macro can hide these names.
        let asks_for_the_file = ["__builtin_FILE", "__builtin_source_location"];
        let asks = asks_for_the_file.iter().any(|name| memmem::find(original, name.as_bytes()).is_some());
        require(!asks, "the code asks the compiler for the name of its file")?;
        let first_marker = lines(original).next().and_then(Marker::parse);
        let test = first_marker.and_then(|marker| marker.file).ok_or("the text does not start with a line marker")?;

        let mut anonymous = Self { text: Vec::with_capacity(original.len()), cuts: Vec::new(), test };
        let read = anonymous.copy_headers(original, seed);
        for line in lines(&original[read..]) {
            match Marker::parse(line).filter(|marker| marker.names(test)) {
                Some(marker) => marker.moved_to(marker.line, ANONYMOUS.as_bytes()).write_to(&mut anonymous.text),
                None => anonymous.text.extend(line),
            }
        }
        Ok(anonymous)
    }

    /// Copies all before the test's first token, and notes the cuts. Returns how many bytes of `original` that is.
    fn copy_headers(&mut self, original: &[u8], seed: &Key) -> usize {
        let (mut hasher, mut hashed) = (blake3::Hasher::new_keyed(seed.as_bytes()), 0);
        let (mut line_in_test, mut read) = (None, 0);
        for line in lines(original) {
            let marker = Marker::parse(line);
            let is_top_level = marker.is_some_and(|marker| marker.names(self.test));
            match (marker, line_in_test) {
                // The test's first token comes from a system header's macro.
                (Some(marker), _) if is_top_level && marker.is_system_header() => break,
                (Some(marker), _) if is_top_level => {
                    if line_in_test.replace(marker.line).is_none() {
                        marker.moved_to(1, ANONYMOUS.as_bytes()).write_to(&mut self.text);
                    }
                }
                (None, Some(number)) if line.trim_ascii().is_empty() => line_in_test = Some(number + 1),
                (None, Some(number)) => {
                    Marker::plain(number, ANONYMOUS.as_bytes()).write_to(&mut self.text);
                    break;
                }
                _ => {
                    self.text.extend(line);
                    line_in_test = None;
                }
            }
            let (at, has_ended_a_header) = (self.text.len(), marker.is_some_and(|marker| marker.returns()));
            if is_top_level && at > hashed || has_ended_a_header && at >= hashed + LEAST_BYTES {
                let start = hasher.update(&self.text[hashed..]).finalize();
                self.cuts.push(Cut { place: Place { at, start }, is_top_level });
                hashed = at;
            }
            read += line.len();
        }
        read
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str) -> (String, Key) {
        let Anonymous { text, cuts, .. } = Anonymous::new(text.as_bytes(), &blake3::hash(b"")).unwrap();
        (String::from_utf8(text).unwrap().replace(ANONYMOUS, "?"), cuts.last().unwrap().place.start)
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
