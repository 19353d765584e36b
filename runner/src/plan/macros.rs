//! The last `-D` or `-U` of a macro wins, wherever it is written.
//!
//! A command line lists the options by kind and not as written. So a test's `-UNDEBUG` would come before its suite's
//! `-DNDEBUG` and have no effect, unless the earlier word is removed.

use crate::compile::request::Options;
use crate::suite::directives::takes_a_value;

pub fn add_definitions(options: &mut Options, definitions: &[String]) {
    for definition in definitions {
        forget(options, name_of(definition));
        options.defines.push(definition.clone());
    }
}

/// Hands each option in `flags` to `add`, after removing what it overrides.
pub fn add_flags(options: &mut Options, flags: &[String], add: impl Fn(&mut Options, &[String])) {
    for option in split_into_options(flags) {
        if let Some(name) = macro_of(option) {
            forget(options, name);
        }
        add(options, option);
    }
}

fn forget(options: &mut Options, name: &str) {
    options.defines.retain(|definition| name_of(definition) != name);
    for flags in [&mut options.flags, &mut options.host_flags] {
        *flags = split_into_options(flags).filter(|option| macro_of(option) != Some(name)).flatten().cloned().collect();
    }
}

/// Each flag together with its value, if that is a word of its own.
fn split_into_options(mut flags: &[String]) -> impl Iterator<Item = &[String]> {
    std::iter::from_fn(move || {
        let length = if takes_a_value(flags.first()?) { 2 } else { 1 };
        flags.split_off(..length.min(flags.len()))
    })
}

/// The macro that an option defines or undefines, if it does nothing else.
fn macro_of(option: &[String]) -> Option<&str> {
    let flag = match option {
        [flag, definition] if flag == "-D" || flag == "-U" => return Some(name_of(definition)),
        [flag, passed_on] if flag == "-Xcompiler" => passed_on,
        [flag] => flag.strip_prefix("-Xcompiler=").unwrap_or(flag),
        _ => return None,
    };
    let is_a_list = option[0].starts_with("-X") && flag.contains([',', ' ']);
    flag.strip_prefix("-D").or(flag.strip_prefix("-U")).filter(|_| !is_a_list).map(name_of)
}

fn name_of(definition: &str) -> &str {
    definition.split(['=', '(']).next().unwrap_or_default()
}
