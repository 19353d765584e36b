//! Keeps what tests print from acting as anything but text.

use std::borrow::Cow;
use std::fmt::Write;

/// Spells out the characters that drive a terminal, reorder a line or are forbidden in XML.
pub fn printable(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\r' if chars.peek() == Some(&'\n') => {}
            '\n' | '\t' => clean.push(c),
            _ if c.is_control() => _ = write!(clean, "\\x{:02x}", u32::from(c)),
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                clean.extend(c.escape_unicode());
            }
            _ => clean.push(c),
        }
    }
    clean
}

/// Printable text in which no CI engine finds a command.
///
/// GitHub obeys `::` at the start of a line and `##[` anywhere; Azure and TeamCity have their own forms of the latter.
pub fn inert(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for line in printable(text).split_inclusive('\n') {
        let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
        clean.extend([indent, if rest.starts_with("::") { "\\" } else { "" }, rest]);
    }
    for command in ["##[", "##vso[", "##teamcity["] {
        if clean.contains(command) {
            clean = clean.replace(command, &command.replacen("##", "##\\", 1));
        }
    }
    clean
}

/// Inert text on one line.
pub fn line(text: &str) -> String {
    inert(text.trim_end()).replace('\n', "\\n")
}

/// At most about `limit` bytes: the head and the tail, where a log's cause and its verdict are.
pub fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return text.into();
    }
    let head = text.floor_char_boundary(limit / 2);
    let tail = text.ceil_char_boundary(text.len() - limit / 2);
    format!("{}\n[{} bytes left out]\n{}", &text[..head], tail - head, &text[tail..]).into()
}

/// At most about `limit` bytes from the start.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit { text.into() } else { format!("{}...", &text[..text.floor_char_boundary(limit)]).into() }
}

/// `1 test`, `2 tests`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first `limit` items, and how many more there are.
pub fn some_of(items: impl ExactSizeIterator<Item = String>, limit: usize) -> String {
    let more = items.len().saturating_sub(limit);
    let shown = items.take(limit).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}

pub fn duration(seconds: f64) -> String {
    let whole = seconds.round() as u64;
    match whole {
        0..60 => format!("{seconds:.2}s"),
        60..3600 => format!("{}m {:02}s", whole / 60, whole % 60),
        _ => format!("{}h {:02}m", whole / 3600, whole / 60 % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\r\nb\rc\u{9b}\u{ffff}\té"), "a\\x1b[2J\nb\\x0dc\\x9b\\u{ffff}\té");
    }

    #[test]
    fn ci_commands_are_broken_and_scope_operators_are_not() {
        assert_eq!(inert(" ::error::x\nstd::atomic ###[group]"), " \\::error::x\nstd::atomic ###\\[group]");
    }

    #[test]
    fn clipping_keeps_both_ends_and_whole_characters() {
        assert_eq!(clip("aéééééz", 4), "a\n[10 bytes left out]\nz");
    }
}
