//! What the cache needs to know of one source file. Every doubt is settled toward a rebuild.

use std::sync::LazyLock;

use memchr::memmem;
use regex::bytes::Regex;

use super::Key;

pub struct Scan {
    pub content: Key,
    /// The same, blind to the wording of whole-line comments.
    pub code: Key,
    /// Whether it spells out `__DATE__`, `__TIME__` or `__TIMESTAMP__`.
    pub names_the_clock: bool,
    /// Whether it spells out `__INCLUDE_LEVEL__` or `__BASE_FILE__`.
    pub names_its_nesting: bool,
    /// Whether it may take in a file as data. That file could also be a header, whose comments then count.
    pub embeds: bool,
}

pub fn scan(bytes: &[u8]) -> Scan {
    static NOTABLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)__(?:DATE|TIME|TIMESTAMP|INCLUDE_LEVEL|BASE_FILE)__|#[ \t]*embed|incbin|INCBIN").unwrap()
    });
    let content = blake3::hash(bytes);
    let mut scan = Scan { content, code: content, names_the_clock: false, names_its_nesting: false, embeds: false };
    // Libraries and objects are large, and have no comments.
    if bytes.starts_with(b"\x7fELF") || bytes.starts_with(b"!<arch>") {
        return scan;
    }
    let code = without_line_comments(bytes);
    scan.code = blake3::hash(code.trim_ascii_end());
    for found in NOTABLE.find_iter(&code) {
        match found.as_bytes() {
            b"__DATE__" | b"__TIME__" | b"__TIMESTAMP__" => scan.names_the_clock = true,
            b"__INCLUDE_LEVEL__" | b"__BASE_FILE__" => scan.names_its_nesting = true,
            _ => scan.embeds = true,
        }
    }
    scan
}

/// The text with an empty line for each line that is surely nothing but a `//` comment.
fn without_line_comments(bytes: &[u8]) -> Vec<u8> {
    if has_raw_string(bytes) {
        return bytes.into();
    }
    let (mut code, mut continued) = (Vec::with_capacity(bytes.len()), false);
    for line in bytes.split_inclusive(|byte| *byte == b'\n') {
        let text = line.trim_ascii();
        let continues = text.ends_with(b"\\") || text.ends_with(b"??/");
        let is_comment = text.starts_with(b"//") && !continued && !continues && is_inert(text);
        code.extend(if is_comment { b"\n" } else { line });
        continued = continues;
    }
    code
}

/// Whether a line that starts with `//` can do nothing else: end a block comment, hide a line, or draw a warning.
fn is_inert(comment: &[u8]) -> bool {
    let touches_a_block = comment.windows(2).any(|pair| pair == b"*/" || pair == b"/*");
    !touches_a_block && comment.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\t'))
}

/// Inside a raw string, what looks like a comment or a blank line is data.
fn has_raw_string(bytes: &[u8]) -> bool {
    raw_string_starts(bytes).next().is_some()
}

/// Where each raw string's delimiter may start. Some may lie within other strings.
pub fn raw_string_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let is_prefix = |at: &usize| {
        let word = bytes[..*at].rsplit(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').next();
        matches!(word, None | Some(b"" | b"u8" | b"u" | b"U" | b"L"))
    };
    memmem::find_iter(bytes, b"R\"").filter(is_prefix).map(|at| at + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same_code(a: &str, b: &str) -> bool {
        scan(a.as_bytes()).code == scan(b.as_bytes()).code
    }

    #[test]
    fn only_a_true_comment_is_ignored() {
        assert!(same_code("a;\n  // one\nb;\n", "a;\n// two\nb;\n// three\n"));
        assert!(!same_code("a;\nb;\n", "a;\n// moves b\nb;\n"));
        assert!(!same_code("/*\n// */ a;\n", "/*\n// */ b;\n"));
        assert!(!same_code("R\"(\n// a\n)\"", "R\"(\n// b\n)\""));
        assert!(!same_code("\"x\\\n// a\"", "\"x\\\n// b\""));
        assert!(!same_code("// a\nb;", "// a\\\nb;"));
        assert!(!same_code("// a\rb;\n", "// a\rc;\n"));
    }
}
