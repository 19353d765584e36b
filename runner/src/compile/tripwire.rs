//! Finds out whether code uses a built-in macro such as `__TIME__`.
//!
//! Searching the text is not enough, since `##` can put the name together. So a header redefines the macro as a wrong call
//! of another, which is an error wherever it is expanded, in `#if` and under `#` too. The plain command then runs.

use super::shortcut::OWN_MARK;

pub const CLOCK: [&str; 3] = ["__DATE__", "__TIME__", "__TIMESTAMP__"];
/// These tell a test's own file from an included one.
pub const NESTING: [&str; 2] = ["__INCLUDE_LEVEL__", "__BASE_FILE__"];

pub const READS_THE_CLOCK: &str = "it reads the clock";

/// The header, for gcc or clang. They allow a system header to redefine their own macros.
pub fn header(macros: &[&str]) -> String {
    let mut header = format!("#pragma GCC system_header\n#define {OWN_MARK}_tripwire(one, two)\n");
    header.extend(macros.iter().map(|name| format!("#undef {name}\n#define {name} {OWN_MARK}_tripwire(one)\n")));
    header
}

pub fn was_tripped(output: &str) -> bool {
    output.contains(&format!("{OWN_MARK}_tripwire"))
}
