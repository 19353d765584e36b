//! Turns the `RUN:` lines of a `.sh.cpp` test into a shell script.

use std::ffi::OsString;
use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::notes::Expect;
use crate::compile::CommandParts;
use crate::process::quote;

/// lit's `not`: succeeds when the command fails without crashing, or with `--crash` when it crashes.
const PRELUDE: &str = r#"set -o pipefail
cudatest_note() { printf '%s %s\n' "$1" "$2" >> "$CUDATEST_REPORT"; }
not() {
  local crash=0 status=0
  if [ "$1" = --crash ]; then crash=1; shift; fi
  cudatest_note expect failure
  "$@" || status=$?
  cudatest_note expect "$cudatest_expect"
  if [ $crash = 1 ]; then [ $status -gt 128 ]; else [ $status -gt 0 ] && [ $status -lt 126 ]; fi
}
"#;

/// The files in a script's folder to which gcc and clang append the headers that they read.
const GCC_HEADERS: &str = "cudatest-gcc-headers";
const CLANG_HEADERS: &str = "cudatest-clang-headers";

/// Makes every compiler that the script starts list its headers, whatever flags it is given.
pub fn header_listing(folder: &Path) -> [(OsString, OsString); 3] {
    [
        ("SUNPRO_DEPENDENCIES".into(), folder.join(GCC_HEADERS).into()),
        ("CC_PRINT_HEADERS".into(), "1".into()),
        ("CC_PRINT_HEADERS_FILE".into(), folder.join(CLANG_HEADERS).into()),
    ]
}

/// What [`header_listing`] collected.
pub fn headers_read(folder: &Path) -> Vec<String> {
    let read = |name| String::from_utf8_lossy(&std::fs::read(folder.join(name)).unwrap_or_default()).into_owned();
    // gcc writes rules for make, in which a backslash protects a blank.
    let rules = read(GCC_HEADERS).replace("\\ ", "\0");
    let of_gcc = rules.split_whitespace().map(|word| word.replace('\0', " "));
    of_gcc.chain(read(CLANG_HEADERS).lines().map(String::from)).collect()
}

/// What a line asks of the programs that it starts outside `not`.
fn expectation(line: &str) -> Expect {
    static NEGATES: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?:^|[;&|({])\s*!\s").unwrap());
    static INSPECTS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\|\||\$\?|PIPESTATUS|(?:^|[;&|({])\s*(?:if|while|until)\s").unwrap());
    match line {
        _ if NEGATES.is_match(line) => Expect::Failure,
        _ if INSPECTS.is_match(line) => Expect::AnyStatus,
        _ => Expect::Success,
    }
}

/// Whether a line calls the compiler and starts no program of the test's.
pub fn only_compiles(line: &str) -> bool {
    uses(line, &["cxx", "compile", "link", "build"]) && !uses(line, &["run", "exec"]) && !line.contains(['&', ';', '|'])
}

fn runs_a_program_in_the_background(line: &str) -> bool {
    static LONE_AMPERSAND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[^&|<>]&(?:[^&>]|$)").unwrap());
    (uses(line, &["run", "exec"]) || line.contains(".exe")) && LONE_AMPERSAND.is_match(line)
}

fn uses(line: &str, substitutions: &[&str]) -> bool {
    SUBSTITUTION.captures_iter(line).any(|found| substitutions.contains(&name(&found)))
}

static SUBSTITUTION: LazyLock<Regex> = LazyLock::new(|| {
    let bare = r"%|basename_t|(?:compile|link|all)_flags|flags|cxx|compile|link|build|run|verify|if |\(line|/?[sSptT]";
    Regex::new(&format!(r"%(?:\{{([^}}\s]+)\}}|({bare}))")).unwrap()
});

fn name<'a>(found: &Captures<'a>) -> &'a str {
    found.get(1).or(found.get(2)).map_or("", |name| name.as_str().trim_start_matches('/'))
}

/// `source` is the test's real path and `folder` is where its temporary files go.
pub fn script(lines: &[String], parts: &CommandParts, source: &Path, folder: &Path) -> Result<String, String> {
    let words = |words: &[String]| words.iter().map(quote).collect::<Vec<_>>().join(" ");
    let (flags, compile_flags, link_flags) =
        (words(&parts.flags), words(&parts.compile_flags), words(&parts.link_flags));
    let (compiler, input, temporary) = (quote(&parts.compiler), quote(&parts.source), quote(folder.join("test.tmp")));
    let value = |found: &Captures| {
        Some(match name(found) {
            "%" => "%".into(),
            "s" => input.clone(),
            "S" | "p" => quote(source.parent().unwrap_or(source)),
            "t" => temporary.clone(),
            "T" | "temp" => quote(folder),
            "basename_t" => "test".into(),
            "pathsep" => ":".into(),
            "exec" => String::new(),
            "cxx" => compiler.clone(),
            "flags" => flags.clone(),
            "compile_flags" => compile_flags.clone(),
            "link_flags" => link_flags.clone(),
            "all_flags" => format!("{flags} {compile_flags} {link_flags}"),
            "compile" => format!("{compiler} {flags} {compile_flags} {input} -c -o {temporary}.o"),
            "link" => format!("{compiler} {flags} {temporary}.o {link_flags} -o {temporary}.exe"),
            "build" => format!("{compiler} {flags} {compile_flags} {input} {link_flags} -o {temporary}.exe"),
            "run" => format!("{temporary}.exe"),
            _ => return None,
        })
    };
    if let Some(unknown) =
        lines.iter().flat_map(|line| SUBSTITUTION.captures_iter(line)).find(|found| value(found).is_none())
    {
        return Err(format!("RUN: `{}` is not a known substitution; `%%` gives a percent sign", unknown[0].trim()));
    }
    let command = |line: &String| {
        let (expect, written) = (expectation(line).name(), quote(line));
        let expanded = SUBSTITUTION.replace_all(line, |found: &Captures| value(found).unwrap_or_default());
        format!(
            "cudatest_expect={expect}; cudatest_note expect {expect}\n\
             {{ :\n{expanded}\n}} || {{ status=$?; cudatest_note failed-line {written}; exit $status; }}\n"
        )
    };
    let mut commands: Vec<_> = lines.iter().map(command).collect();
    commands.insert(lines.len().saturating_sub(1), "cudatest_note last-line\n".into());
    // The script's end would kill the program, perhaps before its first note.
    commands.extend(lines.iter().any(|line| runs_a_program_in_the_background(line)).then(|| "wait\n".into()));
    Ok(PRELUDE.to_string() + &commands.concat())
}
