//! Reads the lines of preprocessed text.

/// Each line, with its ending.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let (ends, mut start) = (memchr::memchr_iter(b'\n', text).map(|at| at + 1), 0);
    let lines = ends.chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end)..end]);
    lines.filter(|line| !line.is_empty())
}

/// A line marker, `# LINE "FILE" FLAGS`, which says where the next line came from.
#[derive(Clone, Copy)]
pub struct Marker<'a> {
    pub line: usize,
    /// As it is spelled between the quotes. cudafe++ leaves it out where the file stays the same.
    pub file: Option<&'a [u8]>,
    flags: &'a [u8],
}

impl<'a> Marker<'a> {
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let rest = line.strip_prefix(b"# ")?;
        let (digits, rest) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let line = str::from_utf8(digits).ok()?.parse().ok()?;
        if rest.trim_ascii().is_empty() {
            return Some(Self { line, file: None, flags: b"" });
        }
        let rest = rest.strip_prefix(b" \"")?;
        let close = memchr::memrchr(b'"', rest)?;
        Some(Self { line, file: Some(&rest[..close]), flags: rest[close + 1..].trim_ascii() })
    }

    /// A marker with no flags.
    pub fn plain(line: usize, file: &'a [u8]) -> Self {
        Self { line, file: Some(file), flags: b"" }
    }

    /// The same flags at another place.
    pub fn moved_to(self, line: usize, file: &'a [u8]) -> Self {
        Self { line, file: Some(file), ..self }
    }

    pub fn names(&self, file: &[u8]) -> bool {
        self.file == Some(file)
    }

    /// Whether an `#include` of the file starts here.
    pub fn enters(&self) -> bool {
        self.flags.contains(&b'1')
    }

    /// Whether the file goes on here after an `#include` in it.
    pub fn returns(&self) -> bool {
        self.flags.contains(&b'2')
    }

    pub fn is_system_header(&self) -> bool {
        self.flags.contains(&b'3')
    }

    pub fn write_to(&self, text: &mut Vec<u8>) {
        text.extend(format!("# {}", self.line).bytes());
        if let Some(file) = self.file {
            text.extend([b" \"", file, b"\""].concat());
        }
        if !self.flags.is_empty() {
            text.extend([b" ", self.flags].concat());
        }
        text.push(b'\n');
    }
}

/// A directive's name and the rest of its line.
pub fn directive(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let rest = line.trim_ascii_start().strip_prefix(b"#")?.trim_ascii();
    let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
    Some((&rest[..length], rest[length..].trim_ascii_start()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_is_written_as_it_was_read() {
        for line in ["# 12 \"a \\\"3\\\".h\" 2 4\n", "# 0 \"<built-in>\"\n", "# 7\n"] {
            let (marker, mut written) = (Marker::parse(line.as_bytes()).unwrap(), Vec::new());
            marker.write_to(&mut written);
            assert_eq!(written, line.as_bytes());
            assert!(!marker.is_system_header() && !marker.enters());
        }
        assert!(
            ["# pragma once\n", "# 1 \"open\n", "# 1x\n"].iter().all(|line| Marker::parse(line.as_bytes()).is_none())
        );
    }
}
