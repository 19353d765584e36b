//! `%PARAM%` lines, which make several tests of one file.
//!
//! `// %PARAM% TEST_LAUNCH lid 0:1` gives the variants `lid_0` and `lid_1`, each with its value of the macro.
//! `// %PARAM% KEY,VALUE types small=char,int:big=long,long` sets several macros together. Several lines multiply.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::directives::Mistake;

const MAX_VARIANTS: usize = 1024;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Variant {
    /// One for each line, such as `lid_0`. Each is also a feature that holds for this variant.
    pub labels: Vec<String>,
    pub definitions: Vec<String>,
}

impl Variant {
    /// The name of this variant of the test `file`.
    pub fn name(&self, file: &str) -> String {
        if self.labels.is_empty() { file.into() } else { format!("{file}[{}]", self.labels.join(".")) }
    }

    fn with(&self, more: &Variant) -> Self {
        Self {
            labels: [&self.labels[..], &more.labels].concat(),
            definitions: [&self.definitions[..], &more.definitions].concat(),
        }
    }
}

/// A file with no such line has one variant, which is empty.
pub fn read(text: &str) -> Result<Vec<Variant>, Mistake> {
    static LINE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:/[/*]+|^[ \t]*\*?)[ \t]*%PARAM%(.*?)(?:\*/|[ \t]/[/*]|$)").unwrap());
    let mut variants = vec![Variant::default()];
    // Few tests have one, and the others need not pay for the pattern.
    if !text.contains("%PARAM%") {
        return Ok(variants);
    }
    for (line, number) in text.lines().zip(1..) {
        let Some(found) = LINE.captures(line) else { continue };
        let mistake = |cause| Mistake { line: number, cause: format!("%PARAM% {cause}") };
        let choices = choices(&found[1]).map_err(mistake)?;
        if variants.len() * choices.len() > MAX_VARIANTS {
            return Err(mistake(format!("lines make more than the limit of {MAX_VARIANTS} variants")));
        }
        variants = variants.iter().flat_map(|earlier| choices.iter().map(|choice| earlier.with(choice))).collect();
    }
    Ok(variants)
}

fn choices(value: &str) -> Result<Vec<Variant>, String> {
    let form = || "expected `MACRO LABEL VALUE:VALUE`".to_string();
    let (macros, rest) = value.trim().split_once(char::is_whitespace).ok_or_else(form)?;
    let (label, values) = rest.trim_start().split_once(char::is_whitespace).ok_or_else(form)?;
    let macros: Vec<_> = macros.split(',').collect();
    let is_a_name = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !macros.iter().all(is_a_name) {
        return Err(form());
    }
    let mut seen = HashSet::new();
    let choice = |choice: &str| {
        let (name, values) = match choice.trim().split_once('=') {
            _ if macros.len() == 1 => (choice.trim(), vec![choice.trim()]),
            Some((name, values)) => (name, values.split(',').collect()),
            None => return Err(format!("expected `NAME=VALUE,VALUE`, not `{choice:.30}`")),
        };
        if name.is_empty() {
            return Err("has an empty value; a colon separates values, so none can hold one".into());
        }
        if values.len() != macros.len() {
            return Err(format!("`{choice:.30}` has {} values for {} macros", values.len(), macros.len()));
        }
        if !seen.insert(name.to_string()) {
            return Err(format!("gives `{name:.30}` twice"));
        }
        let definitions = macros.iter().zip(values).map(|(name, value)| format!("{name}={value}")).collect();
        Ok(Variant { labels: vec![format!("{label}_{name}")], definitions })
    };
    values.split(':').map(choice).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_multiply() {
        let variants = read("// %PARAM% A lid 0:1 \n//%PARAM%\tK,V  t  s=char,int:b=long,long\n").unwrap();
        let names: Vec<_> = variants.iter().map(|variant| variant.name("x.cu")).collect();
        assert_eq!(names, ["x.cu[lid_0.t_s]", "x.cu[lid_0.t_b]", "x.cu[lid_1.t_s]", "x.cu[lid_1.t_b]"]);
        assert_eq!(variants[2].definitions, ["A=1", "K=char", "V=int"]);
    }

    #[test]
    fn any_comment_holds_one_and_another_may_follow_it() {
        for text in ["/* %PARAM% A n 1:2 */", "/*\n * %PARAM% A n 1:2\n */", "// %PARAM% A n 1:2  // sizes: two"] {
            let names: Vec<_> = read(text).unwrap().iter().map(|variant| variant.name("")).collect();
            assert_eq!(names, ["[n_1]", "[n_2]"], "{text}");
        }
    }

    #[test]
    fn a_mistake_gives_its_line_and_cause() {
        for (value, cause) in [
            ("A 0:1", "expected `MACRO LABEL"),
            ("A t std::byte", "an empty value"),
            ("A t 1:1", "twice"),
            ("A,B t x=1", "1 values for 2 macros"),
            ("A,B t 1,2", "expected `NAME=VALUE"),
        ] {
            let mistake = read(&format!("\n// %PARAM% {value}")).unwrap_err();
            assert!(mistake.line == 2 && mistake.cause.contains(cause), "{value}: {mistake:?}");
        }
        assert!(read(&"// %PARAM% A a 0:1\n".repeat(11)).unwrap_err().cause.contains("limit of 1024"));
    }
}
