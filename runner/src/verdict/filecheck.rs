//! Matches PTX against a test's `CHECK` lines, by FileCheck's rules.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::suite::directives::braced_pattern;

const CHECK_KEYWORDS: [&str; 5] = ["CHECK:", "CHECK-LABEL:", "CHECK-NEXT:", "CHECK-SAME:", "CHECK-NOT:"];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Rule {
    Plain,
    Label,
    Next,
    Same,
    Not,
}

#[derive(Debug)]
pub struct Check<'a> {
    rule: Rule,
    pattern: Regex,
    line: usize,
    written: &'a str,
}

#[derive(Debug)]
pub struct Mismatch {
    pub message: String,
    pub excerpt: String,
}

pub fn parse(text: &str) -> Result<Vec<Check<'_>>, String> {
    static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:^|[^\w-])((CHECK(?:[-_][\w-]+)?(?:\{\w+\})? *:)(.*))|^\s*// *((CHECK-[A-Z]+) ([^:]*))$")
            .unwrap()
    });
    // Tests repeat a few patterns many times, and compiling one costs more than matching it.
    let mut compiled = std::collections::HashMap::<&str, Regex>::new();
    let mut checks = Vec::<Check>::new();
    for (index, found) in text.lines().enumerate().filter_map(|(index, line)| Some((index, DIRECTIVE.captures(line)?)))
    {
        let (_, [written, keyword, pattern]) = found.extract();
        let mistake = |cause: &str| format!("line {}: {keyword} {cause}", index + 1);
        let position = CHECK_KEYWORDS.iter().position(|known| *known == keyword);
        let rule = [Rule::Plain, Rule::Label, Rule::Next, Rule::Same, Rule::Not]
            [position.ok_or_else(|| mistake(&format!("is not one of {}", CHECK_KEYWORDS.join(" "))))?];
        if pattern.trim().is_empty() {
            return Err(mistake("has no pattern"));
        }
        if pattern.split("}}").filter_map(|part| part.split("{{").next()).any(|literal| literal.contains("[[")) {
            return Err(mistake("uses a [[variable]], which is not supported; write {{regex}}"));
        }
        if matches!(rule, Rule::Next | Rule::Same) && checks.iter().all(|check| check.rule == Rule::Not) {
            return Err(mistake("needs a CHECK before it"));
        }
        let compile = || {
            Regex::new(&format!("(?m){}", braced_pattern(pattern)?))
                .map_err(|_| "holds an invalid regular expression".to_string())
        };
        let regex = compiled.get(pattern).cloned().map_or_else(compile, Ok).map_err(|cause| mistake(&cause))?;
        compiled.insert(pattern, regex.clone());
        checks.push(Check { rule, pattern: regex, line: index + 1, written });
    }
    if checks.is_empty() { Err("a .ptx.cpp test needs a CHECK line".into()) } else { Ok(checks) }
}

pub fn check(checks: &[Check], ptx: &str) -> Result<(), Mismatch> {
    static BLANKS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[ \t]{2,}|\t").unwrap());
    let ptx = BLANKS.replace_all(ptx, " ");
    // Each label is found first, and bounds the checks before it.
    let mut from = 0;
    for block in checks.split_inclusive(|check| check.rule == Rule::Label) {
        let label = block.last().filter(|check| check.rule == Rule::Label);
        let end = label.map(|label| label.require(&ptx, from..ptx.len())).transpose()?.unwrap_or(ptx.len()..ptx.len());
        check_block(&block[..block.len() - usize::from(label.is_some())], &ptx, from..end.start)?;
        from = end.end;
    }
    Ok(())
}

fn check_block(checks: &[Check], ptx: &str, region: Range<usize>) -> Result<(), Mismatch> {
    let (mut from, mut forbidden) = (region.start, Vec::new());
    for check in checks {
        if check.rule == Rule::Not {
            forbidden.push(check);
            continue;
        }
        let found = check.require(ptx, from..region.end)?;
        match (check.rule, ptx[from..found.start].matches('\n').count()) {
            (Rule::Next, 0 | 2..) | (Rule::Same, 1..) => {
                return Err(check.mismatch("matches on another line", ptx, from..found.end));
            }
            _ => forbidden.drain(..).try_for_each(|check| check.forbid(ptx, from..found.start))?,
        }
        from = found.end;
    }
    forbidden.iter().try_for_each(|check| check.forbid(ptx, from..region.end))
}

impl Check<'_> {
    fn find(&self, ptx: &str, region: Range<usize>) -> Option<Range<usize>> {
        self.pattern.find_at(&ptx[..region.end], region.start).map(|found| found.range())
    }

    fn require(&self, ptx: &str, region: Range<usize>) -> Result<Range<usize>, Mismatch> {
        self.find(ptx, region.clone()).ok_or_else(|| self.mismatch("matches nothing", ptx, region))
    }

    fn forbid(&self, ptx: &str, region: Range<usize>) -> Result<(), Mismatch> {
        self.find(ptx, region).map_or(Ok(()), |found| Err(self.mismatch("matches", ptx, found.start..found.end)))
    }

    fn mismatch(&self, how: &str, ptx: &str, region: Range<usize>) -> Mismatch {
        let start = ptx[..region.start].rfind('\n').map_or(0, |newline| newline + 1);
        let end = ptx[region.end..].find('\n').map_or(ptx.len(), |newline| region.end + newline);
        let code = ptx[start..end].lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("//"));
        let excerpt: Vec<_> = code.take(24).map(|line| format!("{line:.200}")).collect();
        Mismatch {
            message: format!("line {}: `{:.200}` {how}", self.line, self.written.trim()),
            excerpt: excerpt.join("\n"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(checks: &str) -> bool {
        check(
            &parse(&checks.replace(';', "\n")).unwrap(),
            "f:\n\tld.acquire.gpu  %r1\n\tret\ng:\n\tfence.sc\n\tst %r22\n",
        )
        .is_ok()
    }

    #[test]
    fn checks_match_in_order_within_their_label() {
        assert!(holds(
            "CHECK-LABEL: f:;CHECK-NEXT: ld.{{acquire|sc}}.gpu %r1;CHECK-NOT: fence;CHECK-LABEL: g:;CHECK: %r{{2{2}}}"
        ));
        assert!(!holds("CHECK-LABEL: f:;CHECK: fence;CHECK-LABEL: g:"));
        assert!(!holds("CHECK: st %r;CHECK: fence"));
        assert!(!holds("CHECK: f:;CHECK-NEXT: ret"));
        assert!(!holds("CHECK: ld;CHECK-SAME: ret"));
        assert!(!holds("CHECK: g:;CHECK-NOT: fence;CHECK: st"));
        assert!(!holds("CHECK: g:;CHECK-NOT: st"));
    }

    #[test]
    fn a_check_that_could_not_fail_is_refused() {
        for text in [
            "no checks",
            "CHECK:",
            "CHECK-DAG: x",
            "CHECK_NOT: x",
            "CHECK: a\n// CHECK-NOT : x",
            "CHECK: a\n// CHECK-NOT x",
            "CHECK: a\n// CHECK-NOT{LITERAL}: x",
            "CHECK-NEXT: x",
            "CHECK-NOT: {{a}} [[R]]",
            "CHECK: {{(}}",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
