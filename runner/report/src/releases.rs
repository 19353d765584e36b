//! Finds the release of libcu++ with which a failure begins, when a run covers several.

use crate::ledger::Column;

/// The release that `--library` named, as numbers that sort and as it was written.
fn release(column: &Column) -> Option<(Vec<u32>, &str)> {
    let name = column.axes.as_ref()?.library.as_deref()?;
    let numbers = name.split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    Some((numbers, name))
}

/// `hit` are the configurations with the failure, and `spared` those that tried the same tests and do not have it.
pub fn first_to_fail(hit: &[&Column], spared: &[&Column]) -> Option<String> {
    let failing: Vec<_> = hit.iter().filter_map(|column| release(column)).collect();
    let clean = || spared.iter().filter_map(|column| release(column)).filter(|release| !failing.contains(release));
    let (first, last) = (failing.iter().min()?, failing.iter().max()?);
    if first == last && clean().next().is_none() {
        return None;
    }
    let before = match clean().filter(|release| release < first).max() {
        Some((_, name)) => format!("after {name}"),
        None => "the oldest tried".to_owned(),
    };
    let end = clean().filter(|release| release > last).min().map(|(_, name)| format!(", and no longer in {name}"));
    Some(format!("first fails in libcu++ {}, {before}{}", first.1, end.unwrap_or_default()))
}
