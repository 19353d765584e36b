//! The directives in a test's comments.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::allow::{Allowance, Allowed};
use super::expression::Expression;
use super::{Kind, source};

/// As under lit, these count anywhere in a line, except that `END.` must open a comment. None counts inside a word.
pub const LIT_KEYWORDS: [&str; 12] = [
    "UNSUPPORTED:",
    "REQUIRES:",
    "XFAIL:",
    "ALLOW_RETRIES:",
    "RUN:",
    "END.",
    "ADDITIONAL_COMPILE_DEFINITIONS:",
    "ADDITIONAL_COMPILE_OPTIONS_HOST:",
    "ADDITIONAL_COMPILE_OPTIONS_CUDA:",
    "CONSTEXPR_STEPS:",
    "FLAKY_TEST.",
    "FORCE_ALL_WARNINGS.",
];
/// These must open a comment, since code such as `case TIMEOUT:` could spell them.
pub const OWN_KEYWORDS: [&str; 5] = ["LAUNCH:", "TIMEOUT:", "HARNESS:", "KNOWN-DEFECT:", "ALLOW:"];
pub const FLAGS_KEYWORD: &str = "ADDITIONAL_COMPILE_FLAGS";

const MAX_THREADS_IN_BLOCK: u32 = 1024;
const MAX_THREADS: u64 = 1 << 24;
pub const MAX_TIMEOUT_SECONDS: f64 = 1e6;

#[derive(Debug, Default)]
pub struct Directives {
    pub unsupported: Vec<Expression>,
    pub requires: Vec<Expression>,
    pub xfail: Vec<Expression>,
    pub defects: Vec<KnownDefect>,
    pub retries: Option<u32>,
    pub run_lines: Vec<String>,
    pub definitions: Vec<String>,
    pub host_options: Vec<String>,
    pub cuda_options: Vec<String>,
    /// Each list applies where its condition, if any, holds.
    pub flags: Vec<(Option<Expression>, Vec<String>)>,
    pub constexpr_steps: Option<u64>,
    pub force_all_warnings: bool,
    pub launch: Launch,
    pub timeout: Option<f64>,
    pub harness: Option<Harness>,
    pub allow: Allowed,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Harness {
    #[default]
    Default,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// A test with one of lit's suffixes.
    Lit,
    /// An ordinary CUDA program. It has no harness unless it asks for one, and since it was not written with lit in
    /// mind, a directive counts only where it opens a comment.
    Program,
}

/// What is unset is left to the test's own `cuda_thread_count` and its kin.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Launch {
    pub blocks: Option<u32>,
    pub threads: Option<u32>,
    pub cluster: Option<u32>,
    pub shared_bytes: Option<u32>,
}

#[derive(Debug)]
pub struct KnownDefect {
    pub id: String,
    pub mode: Symptom,
    pub when: Expression,
}

/// How a failure shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Symptom {
    Compile,
    Ptx,
    Run,
    Hang,
}

impl Symptom {
    const ALL: [Symptom; 4] = [Symptom::Compile, Symptom::Ptx, Symptom::Run, Symptom::Hang];

    pub fn name(self) -> &'static str {
        match self {
            Symptom::Compile => "compile",
            Symptom::Ptx => "ptx",
            Symptom::Run => "run",
            Symptom::Hang => "hang",
        }
    }
}

/// One directive as written, continuation lines joined.
pub struct Written<'a> {
    pub line: usize,
    pub keyword: &'a str,
    pub value: String,
}

#[derive(Debug, PartialEq)]
pub struct Mistake {
    pub line: usize,
    pub cause: String,
}

pub fn scan(text: &str, style: Style) -> Result<Vec<Written<'_>>, Mistake> {
    static KEYWORD: LazyLock<Regex> = LazyLock::new(|| {
        let keywords: Vec<_> = LIT_KEYWORDS.iter().chain(&OWN_KEYWORDS).map(|keyword| regex::escape(keyword)).collect();
        Regex::new(&format!(r"{}|{FLAGS_KEYWORD}(?:\([^\n]*?\))?:", keywords.join("|"))).unwrap()
    });
    let (mut written, mut line, mut counted, mut from) = (Vec::<Written>::new(), 1, 0, 0);
    let mut continues = false;
    let unfinished = |last: &Written| Mistake {
        line: last.line,
        cause: format!("{} ends in a backslash, but no such line follows", last.keyword),
    };
    while let Some(found) = KEYWORD.find_at(text, from) {
        let keyword = found.as_str();
        from = found.end();
        let before = text[..found.start()].rsplit('\n').next().unwrap_or_default();
        let must_open_a_comment = style == Style::Program || OWN_KEYWORDS.contains(&keyword) || keyword == "END.";
        if before.ends_with(|c: char| c.is_alphanumeric() || c == '_')
            || must_open_a_comment && !opens_a_comment(text, found.start(), before)
        {
            continue;
        }
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..from]).count();
        counted = from;
        let rest = text[from..].split('\n').next().unwrap_or_default();
        let rest = match keyword {
            "END." if rest.trim().is_empty() => break,
            "END." => continue,
            // These take no value, so another directive may follow on their line.
            "FLAKY_TEST." | "FORCE_ALL_WARNINGS." => "",
            _ => {
                from += rest.len();
                let is_in_a_block = must_open_a_comment && !before.contains("//");
                if is_in_a_block { rest.split("*/").next().unwrap_or_default().trim() } else { rest.trim() }
            }
        };
        let value = rest.strip_suffix('\\');
        match written.last_mut() {
            Some(last) if continues && last.keyword == keyword => last.value += value.unwrap_or(rest),
            Some(last) if continues => return Err(unfinished(last)),
            _ => written.push(Written { line, keyword, value: value.unwrap_or(rest).into() }),
        }
        continues = value.is_some();
    }
    match written.last() {
        Some(last) if continues => Err(unfinished(last)),
        _ => Ok(written),
    }
}

/// Whether the word at `at` is the first of a comment, or of a line in a block comment. `before` is its line up to there.
fn opens_a_comment(text: &str, at: usize, before: &str) -> bool {
    let before = before.trim();
    if before.is_empty() {
        let line = text[..at].matches('\n').count();
        let is_code = |code: &str| code.split_whitespace().next().is_some_and(|word| text[at..].starts_with(word));
        return !source::without_comments(text).lines().nth(line).is_some_and(is_code);
    }
    let opener = &before[before.trim_end_matches(['/', '*', '!']).len()..];
    opener == before || opener.contains("//") || opener.contains("/*")
}

/// Refuses a list of flags that ends in one whose value is missing, since it would swallow the next argument.
pub fn check_flags(flags: &[String]) -> Result<(), String> {
    let last = flags.last().filter(|flag| takes_a_value(flag));
    last.map_or(Ok(()), |flag| Err(format!("`{flag}` has no value")))
}

/// Whether the next word belongs to this flag.
pub fn takes_a_value(flag: &str) -> bool {
    ["-D", "-U", "-I", "-include", "-isystem", "-mllvm"].contains(&flag)
        || flag.starts_with("-X") && flag[2..].chars().all(|c| c.is_ascii_alphabetic() || c == '_' || c == '-')
}

impl Directives {
    pub fn parse(text: &str, kind: Kind, style: Style) -> Result<Self, Mistake> {
        let mut directives = Self::default();
        for Written { line, keyword, value } in scan(text, style)? {
            let added = match keyword {
                "RUN:" if kind != Kind::Shell => Err("only a .sh.cpp test runs these lines; rename the test".into()),
                _ => directives.add(keyword, &value),
            };
            added.map_err(|cause| Mistake { line, cause: format!("{keyword} {cause}") })?;
        }
        if kind == Kind::Shell && directives.run_lines.is_empty() {
            return Err(Mistake { line: 1, cause: "a .sh.cpp test needs a RUN: line".into() });
        }
        Ok(directives)
    }

    /// Every feature expression in the test.
    pub fn conditions(&self) -> impl Iterator<Item = &Expression> {
        let of_flags = self.flags.iter().filter_map(|(condition, _)| condition.as_ref());
        let of_defects = self.defects.iter().map(|defect| &defect.when);
        self.requires.iter().chain(&self.unsupported).chain(&self.xfail).chain(of_defects).chain(of_flags)
    }

    fn add(&mut self, keyword: &str, value: &str) -> Result<(), String> {
        match keyword {
            "UNSUPPORTED:" => self.unsupported.extend(expressions(value, false)?),
            "REQUIRES:" => self.requires.extend(expressions(value, false)?),
            "XFAIL:" => self.xfail.extend(expressions(value, true)?),
            "KNOWN-DEFECT:" => self.defects.extend(known_defects(value)?),
            "ALLOW:" => self.allow.extend(Allowance::parse_list(value)?),
            "ALLOW_RETRIES:" => set_once(&mut self.retries, number(value)?)?,
            "FLAKY_TEST." => self.retries = self.retries.or(Some(2)),
            "FORCE_ALL_WARNINGS." => self.force_all_warnings = true,
            "RUN:" => self.run_lines.push(value.into()),
            "ADDITIONAL_COMPILE_DEFINITIONS:" => self.definitions.extend(definitions(value)?),
            "ADDITIONAL_COMPILE_OPTIONS_HOST:" => self.host_options.extend(words(value)?),
            "ADDITIONAL_COMPILE_OPTIONS_CUDA:" => self.cuda_options.extend(words(value)?),
            "CONSTEXPR_STEPS:" => set_once(&mut self.constexpr_steps, number(value)?)?,
            "LAUNCH:" if self.launch != Launch::default() => return Err("is given twice".into()),
            "LAUNCH:" => self.launch = launch(value)?,
            "TIMEOUT:" => set_once(&mut self.timeout, seconds(value)?)?,
            "HARNESS:" if value == "none" => set_once(&mut self.harness, Harness::None)?,
            "HARNESS:" if value == "default" => set_once(&mut self.harness, Harness::Default)?,
            "HARNESS:" => return Err(format!("expected `none` or `default`, not `{value:.30}`")),
            _ => self.flags.push((flags_condition(keyword)?, words(value)?)),
        }
        Ok(())
    }
}

fn set_once<T>(slot: &mut Option<T>, value: T) -> Result<(), String> {
    slot.replace(value).map_or(Ok(()), |_| Err("is given twice".into()))
}

fn list(value: &str) -> impl Iterator<Item = &str> {
    value.split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// A compiler would read `A B` as one definition of `A`, and leave `B` undefined.
fn definitions(value: &str) -> Result<Vec<String>, String> {
    static LACKS_A_COMMA: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"^\w+\s|^\w+=[^\s"]*\s+[A-Z_][A-Z0-9_]*=\w"#).unwrap());
    let check = |item: &str| match item.contains(char::is_whitespace) && LACKS_A_COMMA.is_match(item) {
        true => Err(format!("separate the definitions in `{item:.40}` with commas")),
        false => Ok(item.into()),
    };
    list(value).map(check).collect()
}

/// Flags are separated by blanks, or by commas as in libcu++. `-Wl,x` and `arch=a,code=b` stay whole.
fn words(value: &str) -> Result<Vec<String>, String> {
    let words = shlex::split(value).ok_or("has an unclosed quote")?;
    let mut flags = Vec::new();
    for word in words.iter().map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty()) {
        let forwards = ["-Wl,", "-Wp,", "-Wa,", "-X"].iter().any(|prefix| word.starts_with(prefix));
        let separated = if forwards { word.into() } else { word.replace(",-", "\0-") };
        flags.extend(separated.split('\0').map(String::from));
    }
    check_flags(&flags)?;
    Ok(flags)
}

fn expressions(value: &str, star_allowed: bool) -> Result<Vec<Expression>, String> {
    let parse = |item| match item {
        "*" if star_allowed => "true".parse(),
        "*" => Err("does not take `*`; write `true`".into()),
        _ => item.parse(),
    };
    list(value).map(parse).collect()
}

fn flags_condition(keyword: &str) -> Result<Option<Expression>, String> {
    let Some(text) = keyword[FLAGS_KEYWORD.len()..].strip_prefix('(').and_then(|rest| rest.strip_suffix("):")) else {
        return Ok(None);
    };
    build_condition(text.parse()?).map(Some)
}

/// Refuses a condition on a build that only a run could settle.
pub fn build_condition(condition: Expression) -> Result<Expression, String> {
    if condition.depends_on_device() {
        return Err("cannot depend on `gpu` or `emulator`: one build serves both".into());
    }
    Ok(condition)
}

fn number<T: std::str::FromStr>(value: &str) -> Result<T, String> {
    value.parse().map_err(|_| format!("expected a whole number, not `{value:.30}`"))
}

pub fn seconds(value: &str) -> Result<f64, String> {
    let seconds = value.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= MAX_TIMEOUT_SECONDS);
    seconds.ok_or_else(|| format!("expected seconds above 0 and up to {MAX_TIMEOUT_SECONDS}, not `{value:.30}`"))
}

fn launch(value: &str) -> Result<Launch, String> {
    let mut launch = Launch::default();
    for setting in value.split([' ', '\t', ',']).filter(|setting| !setting.is_empty()) {
        match setting.split_once('=') {
            Some(("blocks", count)) => set_once(&mut launch.blocks, number(count)?)?,
            Some(("threads", count)) => set_once(&mut launch.threads, number(count)?)?,
            _ => return Err(format!("expected `blocks=N` or `threads=N`, not `{setting:.30}`")),
        }
    }
    let (blocks, threads) = (launch.blocks.unwrap_or(1), launch.threads.unwrap_or(1));
    let total = u64::from(blocks) * u64::from(threads);
    if launch == Launch::default() || threads > MAX_THREADS_IN_BLOCK || !(1..=MAX_THREADS).contains(&total) {
        return Err(format!("needs 1 to {MAX_THREADS_IN_BLOCK} threads in a block, and 1 to {MAX_THREADS} in all"));
    }
    Ok(launch)
}

fn known_defects(value: &str) -> Result<Vec<KnownDefect>, String> {
    let form = || "expected `ID MODE EXPRESSION`, where MODE is compile, ptx, run or hang".to_string();
    let (id, rest) = value.split_once(char::is_whitespace).ok_or_else(form)?;
    let (mode, conditions) = rest.trim_start().split_once(char::is_whitespace).ok_or_else(form)?;
    let mode = Symptom::ALL.into_iter().find(|symptom| symptom.name() == mode).ok_or_else(form)?;
    Ok(expressions(conditions, true)?.into_iter().map(|when| KnownDefect { id: id.into(), mode, when }).collect())
}

/// Text in which `{{...}}` is a regular expression and any run of blanks matches any other, as one regular expression.
pub fn braced_pattern(text: &str) -> Result<String, String> {
    static BLANKS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[ \t]+").unwrap());
    let literal = |text: &str| BLANKS.replace_all(&regex::escape(text), r"[ \t]+").into_owned();
    let (mut pattern, mut rest) = (String::new(), text.trim());
    while let Some((before, inside)) = rest.split_once("{{") {
        let end = inside.find("}}").ok_or("`{{` has no `}}`")?;
        // In `{{a{2}}}` the last two braces close.
        let end = inside.len() - inside[end..].trim_start_matches('}').len() - 2;
        pattern += &format!("{}(?:{})", literal(before), &inside[..end]);
        rest = &inside[end + 2..];
    }
    Ok(pattern + &literal(rest))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str) -> Result<Directives, Mistake> {
        Directives::parse(text, Kind::Pass, Style::Lit)
    }

    #[test]
    fn a_programs_own_words_are_no_directives() {
        let text = "puts(\"UNSUPPORTED: true\"); // before the RUN: step\n// XFAIL: gcc";
        let directives = Directives::parse(text, Kind::Pass, Style::Program).unwrap();
        assert!(directives.unsupported.is_empty() && directives.xfail.len() == 1);
    }

    #[test]
    fn continued_lines_join_and_end_stops() {
        let directives = parse("// REQUIRES: a && \\\n// REQUIRES: b, c\n// END.\n// REQUIRES: d").unwrap();
        assert_eq!(directives.requires.iter().map(ToString::to_string).collect::<Vec<_>>(), ["a && b", "c"]);
    }

    #[test]
    fn code_does_not_spell_our_directives() {
        assert_eq!(parse("case TIMEOUT: break;\n  TIMEOUT: return;\n//\tTIMEOUT: 3").unwrap().timeout, Some(3.0));
    }

    #[test]
    fn prose_neither_ends_the_directives_nor_spells_one() {
        for prose in
            ["// Checks APPEND.", "// Runs to the END.", "// PREREQUIRES: x", "x = Mode::END.", "// FLAKY_TEST. \\"]
        {
            let directives = parse(&format!("{prose}\n// TIMEOUT: 3")).unwrap();
            assert!(directives.timeout == Some(3.0) && directives.requires.is_empty(), "{prose}");
        }
    }

    #[test]
    fn any_comment_can_hold_our_directives() {
        for text in [
            "/* TIMEOUT: 3 */",
            "/*\n * TIMEOUT: 3\n */",
            "/*\n  TIMEOUT: 3\n*/",
            "int a; /* TIMEOUT: 3 */",
            "//! TIMEOUT: 3",
            "// FLAKY_TEST. // TIMEOUT: 3",
        ] {
            assert_eq!(parse(text).unwrap().timeout, Some(3.0), "{text}");
        }
    }

    #[test]
    fn flags_split_on_blanks_and_list_commas() {
        let directives = parse("// ADDITIONAL_COMPILE_FLAGS(gcc): -a, -b,-c -Wl,-z '-DX=a b'").unwrap();
        assert_eq!(directives.flags[0].1, ["-a", "-b", "-c", "-Wl,-z", "-DX=a b"]);
    }

    #[test]
    fn mistakes_give_the_line_and_cause() {
        for (directive, cause) in [
            ("LAUNCH: threads=2048", "1 to 1024 threads"),
            ("LAUNCH: blocks=0", "1 to 1024 threads"),
            ("LAUNCH: warps=2", "expected `blocks=N`"),
            ("TIMEOUT: nan", "expected seconds"),
            ("KNOWN-DEFECT: id crash true", "MODE is compile"),
            ("ALLOW: races", "expected `partial` or `race`"),
            ("ADDITIONAL_COMPILE_FLAGS: -O1 -D", "`-D` has no value"),
            ("RUN: true", "only a .sh.cpp"),
            ("XFAIL: gcc \\", "ends in a backslash"),
            ("ADDITIONAL_COMPILE_FLAGS(gpu): -O0", "one build serves both"),
        ] {
            let mistake = parse(&format!("\n\n// {directive}\n")).unwrap_err();
            assert!(mistake.line == 3 && mistake.cause.contains(cause), "{directive}: {mistake:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn prose_around_directives_changes_nothing(
            lines in prop::collection::vec(("[a-z ,:/é{}\t]{0,30}", "[a-z][a-z0-9+.-]{0,8}"), 0..8),
        ) {
            let text: String = lines.iter().map(|(prose, name)| format!("{prose}\n//\tXFAIL:  {name} \n")).collect();
            let found: Vec<_> = parse(&text).unwrap().xfail.iter().map(ToString::to_string).collect();
            prop_assert_eq!(found, lines.into_iter().map(|(_, name)| name).collect::<Vec<_>>());
        }

        #[test]
        fn any_value_parses_or_is_refused_on_its_own_line(
            keyword in prop::sample::select([&LIT_KEYWORDS[..], &OWN_KEYWORDS].concat()),
            value in "\\PC{0,24}",
        ) {
            let line = parse(&format!("\n// {keyword} {value}\n")).err().map(|mistake| mistake.line);
            prop_assert!(matches!(line, None | Some(2)));
        }
    }
}
