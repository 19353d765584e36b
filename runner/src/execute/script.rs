//! Turns the `RUN:` lines of a `.sh.cpp` test into a shell script.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::compile::CommandParts;
use crate::process::quote;

/// Opens the line that the script prints when a command fails.
pub const FAILED: &str = "cudatest: this RUN line failed: ";

/// lit's `not`: succeeds when the command fails without crashing, or with `--crash` when it crashes.
const PRELUDE: &str = r#"set -o pipefail
not() {
  local crash=0 status=0
  if [ "$1" = --crash ]; then crash=1; shift; fi
  "$@" || status=$?
  if [ $crash = 1 ]; then [ $status -gt 128 ]; else [ $status -gt 0 ] && [ $status -lt 126 ]; fi
}
"#;

/// Whether a line calls the compiler and starts no program of the test's.
pub fn only_compiles(line: &str) -> bool {
    let uses = |names: &[&str]| SUBSTITUTION.captures_iter(line).any(|found| names.contains(&name(&found)));
    uses(&["cxx", "compile", "link", "build"]) && !uses(&["run", "exec"]) && !line.contains(['&', ';', '|'])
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
        let complaint = quote(format!("{FAILED}{line}"));
        format!(
            "{{ :\n{}\n}} || {{ status=$?; printf '\\n%s\\n' {complaint}; exit $status; }}\n",
            SUBSTITUTION.replace_all(line, |found: &Captures| value(found).unwrap_or_default())
        )
    };
    Ok(lines.iter().map(command).fold(PRELUDE.into(), |script: String, command| script + &command))
}
