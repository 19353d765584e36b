//! CMake's regular expressions, which differ from the usual kind.
//!
//! They have only `^ $ . [ ] * + ? | ( )`. A backslash makes the next character plain, so `\d` is the letter d, and
//! within brackets it is itself plain. A dot matches a line break too, and `^` and `$` are the ends of the whole output.

use regex::Regex;

#[derive(Clone)]
pub struct Pattern {
    pub written: String,
    regex: Regex,
}

impl Pattern {
    pub fn new(written: &str) -> Result<Self, String> {
        let regex = translate(written).and_then(|pattern| Regex::new(&pattern).ok());
        let regex = regex.ok_or_else(|| format!("`{written:.60}` is not a regular expression"))?;
        Ok(Self { written: written.into(), regex })
    }

    pub fn is_in(&self, output: &str) -> bool {
        self.regex.is_match(output)
    }
}

fn translate(written: &str) -> Option<String> {
    let plain = |c: char| format!(r"\x{{{:x}}}", u32::from(c));
    let (mut pattern, mut rest) = (String::from("(?s)"), written.chars().peekable());
    while let Some(c) = rest.next() {
        match c {
            '\\' => pattern += &plain(rest.next()?),
            '(' if rest.peek() == Some(&'?') => return None,
            '^' | '$' | '.' | '*' | '+' | '?' | '|' | '(' | ')' => pattern.push(c),
            '[' => {
                pattern.push('[');
                pattern.extend(rest.next_if_eq(&'^'));
                // The first member is plain even if it is `]` or `-`.
                pattern += &plain(rest.next()?);
                while rest.next_if_eq(&']').is_none() {
                    match rest.next()? {
                        '-' if rest.peek() != Some(&']') => pattern.push('-'),
                        member => pattern += &plain(member),
                    }
                }
                pattern.push(']');
            }
            _ => pattern += &plain(c),
        }
    }
    Some(pattern)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_they_do_in_cmake() {
        for (pattern, matches, differs) in [
            (r"\d", "d", "1"),
            ("a{2}", "a{2}", "aa"),
            ("^a.b$", "a\nb", "x\na-b"),
            (r"[\]", r"\", "]"),
            ("[]a-c-]", "-", "d"),
            ("[^0-9]+ (ok|fine)", "all fine", "1 ok"),
            (r"\[  SKIPPED \]", "[  SKIPPED ]", "S"),
        ] {
            let pattern = Pattern::new(pattern).unwrap();
            assert!(pattern.is_in(matches) && !pattern.is_in(differs), "{}", pattern.written);
        }
        assert!(["(", "[a", "a\\", "(?i)a"].iter().all(|pattern| Pattern::new(pattern).is_err()));
    }
}
