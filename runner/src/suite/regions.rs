//! The conditional regions of a test. Each runs from an `#if`, `#elif` or `#else` to the next such line or its
//! `#endif`, and is known by the number of the line that opens it.

use std::collections::BTreeSet;

use super::source;

/// What the copy from [`with_announcements`] prints, before a region's number.
const ANNOUNCEMENT: &str = "cudatest-region-";
/// Stands for the end of the file, which every pass that is not cut short reaches.
const END: usize = 0;

/// The innermost region around each line.
pub struct Regions(Vec<Option<usize>>);

impl Regions {
    pub fn of(text: &str) -> Self {
        let (mut around, mut open) = (Vec::new(), Vec::new());
        for (line, number) in source::without_comments(text).lines().zip(1..) {
            let rest = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
            let directive = rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
            if matches!(directive, "elif" | "elifdef" | "elifndef" | "else" | "endif") {
                open.pop();
            }
            around.push(open.last().copied());
            if matches!(directive, "if" | "ifdef" | "ifndef" | "elif" | "elifdef" | "elifndef" | "else") {
                open.push(number);
            }
        }
        Self(around)
    }

    pub fn around(&self, line: usize) -> Option<usize> {
        *self.0.get(line - 1)?
    }
}

/// A copy of the test in which each of `regions` draws a warning if it is compiled.
pub fn with_announcements(text: &str, regions: &BTreeSet<usize>) -> String {
    let (mut copy, mut pending) = (String::new(), None);
    for (line, number) in source::without_comments(text).lines().zip(1..) {
        copy.extend([line, "\n"]);
        pending = regions.get(&number).or(pending);
        if let Some(region) = pending.take_if(|_| !line.ends_with('\\')) {
            copy += &format!("#warning {ANNOUNCEMENT}{region}\n");
        }
    }
    copy + &format!("\n#warning {ANNOUNCEMENT}{END}\n")
}

/// Those of `regions` that the copy's `warnings` do not announce. If warnings were off or cut short, there are none.
pub fn unannounced<'a>(regions: &BTreeSet<usize>, warnings: impl Iterator<Item = &'a str>) -> BTreeSet<usize> {
    let number =
        |warning: &str| warning.split_once(ANNOUNCEMENT)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    let announced: BTreeSet<usize> = warnings.filter_map(number).collect();
    if announced.contains(&END) { regions - &announced } else { BTreeSet::new() }
}
