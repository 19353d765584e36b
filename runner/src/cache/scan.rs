//! What the cache needs to know of one source file. Every doubt is settled toward a rebuild.

use std::sync::LazyLock;

use memchr::memmem;
use regex::bytes::Regex;

use super::Key;

pub struct Scan {
    pub content: Key,
    /// The same, blind to the wording of whole-line comments.
    pub code: Key,
    /// All that its directives might look up, through `#include`, `__has_include` or a macro for either.
    pub header_names: Vec<String>,
    /// Those that it plainly includes.
    pub includes: Vec<String>,
    pub is_unpredictable: bool,
    /// Whether it can tell how deep it is included, or from which main file.
    pub sees_nesting: bool,
    /// About how much of it is C++, which is what takes time, and not directives or comments.
    pub code_bytes: usize,
}

pub fn scan(bytes: &[u8]) -> Scan {
    let comments_are_certain = !has_raw_string(bytes);
    let (mut code, mut header_names, mut includes) = (Vec::with_capacity(bytes.len()), Vec::new(), Vec::new());
    let (mut continued, mut in_directive, mut code_bytes) = (false, false, 0);
    for line in bytes.split_inclusive(|byte| *byte == b'\n') {
        let text = line.trim_ascii();
        let continues = text.ends_with(b"\\") || text.ends_with(b"??/");
        let is_comment = text.starts_with(b"//") && !continued && !continues && comments_are_certain && is_inert(text);
        code.extend(if is_comment { b"\n" } else { line });
        in_directive = continued && in_directive || memchr::memchr(b'#', text).is_some();
        if in_directive && !is_comment {
            header_names.extend(names_in(text));
            let is_include =
                text.strip_prefix(b"#").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"include"));
            includes.extend(names_in(text).take(is_include.into()));
        }
        if !in_directive && !text.starts_with(b"/") && !text.starts_with(b"*") {
            code_bytes += text.len();
        }
        continued = continues;
    }
    Scan {
        content: blake3::hash(bytes),
        code: blake3::hash(code.trim_ascii_end()),
        header_names,
        includes,
        is_unpredictable: is_unpredictable(&code),
        sees_nesting: ["__INCLUDE_LEVEL__", "__BASE_FILE__"]
            .iter()
            .any(|name| memmem::find(&code, name.as_bytes()).is_some()),
        code_bytes,
    }
}

/// Whether code depends on the time, or has a macro that looks for a header beside whichever file uses it.
pub fn is_unpredictable(code: &[u8]) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u)__(?:DATE|TIME|TIMESTAMP)__|define[ \t][^\n]*__has_include[ \t]*\([ \t]*""#).unwrap()
    });
    SIGNS.is_match(code)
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

/// Each `<name>` and `"name"` in `text`.
pub fn names_in(text: &[u8]) -> impl Iterator<Item = String> {
    memchr::memchr2_iter(b'<', b'"', text).filter_map(|open| {
        let rest = &text[open + 1..];
        let name = &rest[..memchr::memchr(if text[open] == b'<' { b'>' } else { b'"' }, rest)?];
        (!name.is_empty() && name.len() < 1024).then(|| String::from_utf8_lossy(name).into_owned())
    })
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

    #[test]
    fn finds_names_behind_macros_and_continuations() {
        let names = scan(b"#if A < 2 && \\\n HAS(<x/y.h>)\n#define H \"z.h\"\nv<int> w;\n").header_names;
        assert!(names.contains(&"x/y.h".into()) && names.contains(&"z.h".into()) && !names.contains(&"int".into()));
    }
}
