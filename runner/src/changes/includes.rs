//! The files that a source file may include, read from its text. Every branch of an `#if` counts.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Default)]
pub struct Includes {
    pub named: Vec<Include>,
    /// It takes in a file whose name is not written out, as with `#include MACRO`.
    pub has_unnamed: bool,
}

pub struct Include {
    pub name: String,
    /// In quotes, so that the including file's own folder is searched too.
    pub is_quoted: bool,
    /// `#include_next`, which passes over the first file of that name.
    pub is_next: bool,
}

impl Includes {
    pub fn read(bytes: &[u8]) -> Self {
        const DIRECTIVE: &str = r"(?:#|%:)(?:[ \t]|/\*.*?\*/)*(?:include_next|include|import|embed)";
        // Libraries wrap `__has_include` in macros such as `_CCCL_HAS_INCLUDE`.
        const QUESTION: &str = r"(?i:has_(?:include_next|include|embed))\w*[ \t]*\(";
        static NAMED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(&format!(r#"({DIRECTIVE}|{QUESTION})[ \t]*(<[^>\n]+>|"[^"\n]+")"#)).unwrap());
        static UNNAMED: LazyLock<Regex> = LazyLock::new(|| {
            let directive = format!(r#"^(?:.*\*/)?[ \t]*{DIRECTIVE}(?:[ \t]+[^\s<"]|/)"#);
            let question = format!(r"^[ \t]*#[ \t]*(?:el)?if\b.*{QUESTION}[ \t]*\w");
            Regex::new(&format!(r"(?m){directive}|{question}|\.incbin\b")).unwrap()
        });
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace("\\\n", "");
        let include = |found: regex::Captures| Include {
            name: found[2][1..found[2].len() - 1].to_owned(),
            is_quoted: found[2].starts_with('"'),
            is_next: found[1].to_lowercase().contains("_next"),
        };
        Self { named: NAMED.captures_iter(&text).map(include).collect(), has_unnamed: UNNAMED.is_match(&text) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_an_include_is_found() {
        let text = "\u{feff}#include<a>\r\n/* x */ #  include \\\r\n\"b\"\r\n#if HAS_INCLUDE(<c>)\n#include_next <d>\n#embed \"e\"";
        let includes = Includes::read(text.as_bytes());
        assert_eq!(includes.named.iter().map(|include| &include.name).collect::<Vec<_>>(), ["a", "b", "c", "d", "e"]);
        assert!(!includes.has_unnamed);
    }

    #[test]
    fn a_name_that_is_not_written_out_is_noticed() {
        let has_unnamed = |text: &str| Includes::read(text.as_bytes()).has_unnamed;
        for text in ["#include HEADER", "#include /* why */ <a>", "#if __has_include(HEADER)", "asm(\".incbin x\");"] {
            assert!(has_unnamed(text), "{text}");
        }
        assert!(!has_unnamed("#define HAS_INCLUDE(x) __has_include(x)\n// #include something"));
    }
}
