//! Decides whether clang's precompiled header holds all the state that the headers in it leave behind.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;

use crate::compile::attempt::LIMITS;
use crate::compile::pragmas::{Depths, Pragma, not_handled};
use crate::compile::preprocessed::{Marker, lines};
use crate::compile::shortcut::{Declined, OWN_MARK, require};
use crate::process::Invocation;
use crate::scratch::Folder;
use crate::suite::source;

/// The pragmas that the preprocessor acts on and does not print, and whose state is not kept.
static UNPRINTED: LazyLock<Regex> = LazyLock::new(|| {
    let pushed_name = r#"\s*\(\s*\\?"(\w+)\\?"\s*\)"#;
    Regex::new(&format!(r"push_macro(?:{pushed_name})?|clang\s+(?:deprecated|restrict_expansion|final)")).unwrap()
});

/// The names of the macros that `headers` may push.
pub fn pushed_macros(root: &Path, headers: &[String]) -> Result<BTreeSet<String>, Declined> {
    let mut names = BTreeSet::new();
    for header in BTreeSet::from_iter(headers) {
        let text = String::from_utf8_lossy(&fs::read(root.join(header))?).into_owned();
        // Removing comments is slow, and few headers need it.
        let code = if UNPRINTED.is_match(&text) { source::without_comments(&text) } else { "".into() };
        for found in UNPRINTED.captures_iter(&code) {
            let name = found.get(1).ok_or_else(|| format!("{} in {header}", not_handled(found[0].as_bytes())))?;
            names.insert(name.as_str().to_string());
        }
    }
    Ok(names)
}

/// Preprocesses `includes` with `command`, and succeeds if every pragma is known and every push is popped.
pub fn check(command: Invocation, includes: &str, pushed: &BTreeSet<String>, folder: &Folder) -> Result<(), Declined> {
    // A pop changes the macro only if a push is left.
    let probe = |name| {
        format!(
            "#undef {name}\n#define {name} 48611\n#pragma pop_macro(\"{name}\")\n#if {name} != 48611\n#error\n#endif\n#undef {name}\n"
        )
    };
    let (source, output) = (folder.join(format!("{OWN_MARK}_check.h")), folder.join("check.ii"));
    fs::write(&source, includes.to_string() + &pushed.iter().map(probe).collect::<String>())?;
    let finished = command.args(["-E", "-w"]).arg(&source).arg("-o").arg(&output).run(&LIMITS)?;
    require(finished.succeeded(), "the shared headers leave a `#pragma push_macro` open")?;
    let text = fs::read(&output)?;
    fs::remove_file(output)?;

    let (mut depths, own_name) = (Depths::default(), memmem::Finder::new(OWN_MARK));
    for line in lines(&text).filter(|line| Marker::parse(line).is_none()) {
        match Pragma::parse(line) {
            Some(Pragma::Unknown) => return Err(not_handled(line).into()),
            Some(pragma) => depths.follow(pragma),
            None => require(own_name.find(line).is_none(), "a shared header uses the name of the main file")?,
        }
    }
    require(depths.are_all_zero(), "the shared headers leave a pragma's push open")
}
