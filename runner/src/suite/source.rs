//! A test's text, and the facts that are read from its code.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::regions::Regions;

pub const MAX_BYTES: u64 = 4 << 20;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(8192);
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read the file: {error}"))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20));
    }
    // Every compiler would reject it, which must not pass a test that expects a rejection.
    if memchr::memchr(0, &bytes).is_some() {
        return Err("the file holds NUL bytes; save it as UTF-8".into());
    }
    Ok(bytes)
}

/// The text without a byte order mark, and with `\n` for each line ending.
pub fn read(path: &Path) -> Result<String, String> {
    let bytes = read_bytes(path)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The text with each comment blanked; lines keep their numbers.
pub fn without_comments(text: &str) -> Cow<'_, str> {
    static COMMENT_OR_LITERAL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"//(?:\\\n|[^\n])*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#).unwrap()
    });
    COMMENT_OR_LITERAL.replace_all(text, |found: &Captures| match &found[0] {
        comment if comment.starts_with('/') => " ".to_string() + &"\n".repeat(comment.matches('\n').count()),
        literal => literal.to_string(),
    })
}

pub const UNUSUAL_MAIN: &str = "the harness needs `int main(int, char**)` or `int main()`, with no `auto`, `noexcept`, \
                                `#undef main` or parentheses around the name";

/// Whether main has a form that the harness's macro would turn into a compile error.
pub fn has_unusual_main(text: &str) -> bool {
    static UNUSUAL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u:\b)(?:auto\s+main\s*\(|int[\s(]+main\s*\)|main\s*\([^()]*\)\s*(?:noexcept|throw))").unwrap()
    });
    UNUSUAL.is_match(text) && UNUSUAL.is_match(&without_comments(text))
}

/// Whether the test defines main under no condition.
pub fn surely_defines_main(text: &str) -> bool {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^int\s+main\s*\([^()]*\)\s*\{").unwrap());
    if !DEFINITION.is_match(text) {
        return false;
    }
    let (code, regions) = (without_comments(text), Regions::of(text));
    DEFINITION.find_iter(&code).any(|found| regions.around(code[..found.end()].lines().count()).is_none())
}

pub struct MainBody {
    /// The line of its closing brace.
    pub last_line: usize,
    pub has_return: bool,
}

/// Each definition of `main` whose braces can be matched without preprocessing.
pub fn main_bodies(text: &str) -> Vec<MainBody> {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u:\b)main\s*\([^()]*\)\s*\{").unwrap());
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"[{}]|(?-u:\b)return(?-u:\b)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#).unwrap());
    let code = without_comments(text);
    let body = |opening: regex::Match| {
        let (mut depth, mut has_return) = (1, false);
        let closing = TOKEN.find_iter(&code[opening.end()..]).find(|token| {
            match token.as_str() {
                "{" => depth += 1,
                "}" => depth -= 1,
                word => has_return |= word == "return",
            }
            depth == 0
        })?;
        Some(MainBody { last_line: code[..opening.end() + closing.end()].lines().count(), has_return })
    };
    OPENING.find_iter(&code).filter_map(body).collect()
}

/// The variables through which a test's host half shapes its kernel.
pub const LAUNCH_VARIABLES: [&str; 3] = ["cuda_thread_count", "cuda_cluster_size", "cuda_block_shmem_size"];

/// The literal that the code assigns to `variable`, for NVRTC, where no host half runs to set it.
pub fn assigned_literal(code: &str, variable: &str) -> Result<Option<u32>, String> {
    let mut value = None;
    for (at, _) in code.match_indices(variable) {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let (before, after) = (&code[..at], &code[at + variable.len()..]);
        if before.ends_with(is_word) || after.starts_with(is_word) {
            continue;
        }
        let (before, after) = (before.trim_end(), after.trim_start());
        let operator = after.trim_start_matches(|c| "+-*/%&|^".contains(c));
        let operator = after.strip_prefix("<<").or(after.strip_prefix(">>")).unwrap_or(operator);
        let assigns = operator.starts_with('=') && !operator.starts_with("==");
        let steps = ["++", "--"].iter().any(|step| after.starts_with(step) || before.ends_with(step));
        let escapes = before.ends_with('&') && !before.ends_with("&&");
        if !(assigns || steps || escapes || after.starts_with(['{', '('])) {
            continue;
        }
        let literal = after.strip_prefix('=').and_then(|rest| rest.split(';').next()).map(str::trim);
        let literal = literal.filter(|digits| *digits == "0" || !digits.starts_with('0'));
        let line = code[..at].matches('\n').count() + 1;
        match literal.and_then(|digits| digits.parse().ok()) {
            Some(number) if value.is_none_or(|earlier| earlier == number) => value = Some(number),
            Some(_) => return Err(format!("line {line}: under NVRTC `{variable}` can take only one value")),
            None => return Err(format!("line {line}: under NVRTC write `{variable} = N;` with a decimal literal")),
        }
    }
    Ok(value)
}

pub struct Include {
    /// With its brackets or quotes.
    pub header: String,
    /// Counted from 0.
    pub line: usize,
}

/// The includes that stand before any other code. Each is alone on its line, so that the line can be dropped.
pub fn leading_includes(text: &str) -> Vec<Include> {
    static INCLUDE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"^\s*#\s*include\s*(<[^<>]+>|"[^"]+")\s*(?://.*[^\\])?$"#).unwrap());
    let code = without_comments(text);
    let lines = code.lines().zip(text.lines()).enumerate().filter(|(_, (code, _))| !code.trim().is_empty());
    lines.map_while(|(line, (_, raw))| Some(Include { header: INCLUDE.captures(raw)?[1].to_string(), line })).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_literal_sets_a_launch_variable() {
        let read = |text| assigned_literal(&without_comments(text), "count");
        assert_eq!(read("// count = 2;\nf((count = 64;)); if (count == 3) my_count = 1;"), Ok(Some(64)));
        assert_eq!(read("use(count - 1);"), Ok(None));
        for other_form in
            ["count = 2 * 32;", "count *= 2;", "count = n;", "++count;", "f(&count);", "count = 010;", "int count{4};"]
        {
            assert!(read(other_form).is_err(), "{other_form}");
        }
        assert!(read("count = 1;\ncount = 2;").unwrap_err().starts_with("line 2"));
    }

    #[test]
    fn leading_includes_end_at_any_other_code() {
        let text = "/* #include <no>\n*/\n#include <a> // why\n\n#include \"b.h\"\n#define X\n#include <c>\n";
        let found: Vec<_> = leading_includes(text).into_iter().map(|include| (include.header, include.line)).collect();
        assert_eq!(found, [("<a>".to_string(), 2), ("\"b.h\"".to_string(), 4)]);
    }
}
