//! Turns the ranges that `--library` takes, such as `2.4..3.0`, into the releases of libcu++ that exist.

use crate::library::Source;
use crate::store::{self, Recipe};
use crate::{Catalog, Dropped, Error, Options, Version, install};
use std::cell::OnceCell;

const KIND: &str = "libcudacxx";

/// Both ends count, and either may be left out.
pub(crate) struct Range {
    oldest: Version,
    newest: Version,
}

impl Range {
    pub fn parse(spec: &str) -> Option<Range> {
        let (from, to) = spec.split_once("..").filter(|_| spec != "..")?;
        let oldest = if from.is_empty() { Version::new(0, 0, 0) } else { from.parse().ok()? };
        Some(Range { oldest, newest: last_under(to)? })
    }

    fn holds(&self, release: Version) -> bool {
        (self.oldest..=self.newest).contains(&release)
    }
}

/// The highest version that starts with `prefix`: `2.8` takes in 2.8.2.
fn last_under(prefix: &str) -> Option<Version> {
    let parts = if prefix.is_empty() { Vec::new() } else { prefix.split('.').map(|part| part.parse().ok()).collect() };
    let part = |index: usize| parts.get(index).copied().unwrap_or(Some(u32::MAX));
    Some(Version::new(part(0)?, part(1)?, part(2)?)).filter(|_| parts.len() <= 3)
}

/// Replaces each range by its releases, and drops each release that was never published.
pub(crate) fn expand(
    catalog: &Catalog,
    specs: &[String],
    options: &Options,
) -> Result<(Vec<String>, Vec<Dropped>), Error> {
    let listing = OnceCell::new();
    let existing = || listing.get_or_init(|| existing_releases(catalog, options)).clone();
    let (mut libraries, mut dropped) = (Vec::new(), Vec::new());
    for spec in specs {
        if let Some(range) = Range::parse(spec) {
            let releases = existing()?;
            let within: Vec<_> = releases.iter().filter(|release| range.holds(**release)).collect();
            if within.is_empty() {
                let choice = describe(&releases, options);
                return Err(Error::Usage(format!("--library {spec} holds no release of libcu++; {choice}")));
            }
            if options.offline {
                eprintln!("warning: with --offline, --library {spec} holds only the releases that are installed");
            }
            libraries.extend(within.into_iter().map(Version::to_string));
            continue;
        }
        let needs_download = || !options.offline && Recipe::new(catalog, KIND, spec, None).installed().is_none();
        if let Source::Release(oldest) = Source::of(catalog, spec)?
            && let Some(newest) = last_under(spec).filter(|_| needs_download())
        {
            let releases = existing()?;
            if !releases.iter().any(|release| Range { oldest, newest }.holds(*release)) {
                let reason = format!("there is no such release; {}", describe(&releases, options));
                dropped.push(Dropped { combination: format!("libcu++ {spec}"), reason });
                continue;
            }
        }
        libraries.push(spec.clone());
    }
    match dropped.first() {
        Some(only_choice) if libraries.is_empty() => Err(Error::Usage(only_choice.to_string())),
        _ => Ok((libraries, dropped)),
    }
}

/// Oldest first.
fn existing_releases(catalog: &Catalog, options: &Options) -> Result<Vec<Version>, Error> {
    let mut releases = if options.offline {
        let is_usable =
            |release: &Version| Recipe::new(catalog, KIND, &release.to_string(), None).installed().is_some();
        store::installed_versions(KIND)?.into_iter().filter(is_usable).collect()
    } else {
        install::published_versions(&Recipe::new(catalog, KIND, "0", None), &store::downloads()?)?
    };
    releases.sort();
    releases.dedup();
    Ok(releases)
}

fn describe(releases: &[Version], options: &Options) -> String {
    let names: Vec<_> = releases.iter().map(Version::to_string).collect();
    let source = if options.offline { "installed" } else { "published" };
    if names.is_empty() { format!("none is {source}") } else { format!("these are {source}: {}", names.join(", ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_takes_in_both_ends_and_their_patch_releases() {
        let holds = |spec, release: &str| Range::parse(spec).unwrap().holds(release.parse().unwrap());
        assert!(holds("2.4..2.8", "2.4.0") && holds("2.4..2.8", "2.8.2") && !holds("2.4..2.8", "3.0.0"));
        assert!(holds("..2", "2.8.2") && holds("2.8.1..", "3.1.0") && !holds("2.8.1..", "2.8.0"));
        for path in ["..", "../cccl", "a..b", "2..3..4", "2...3"] {
            assert!(Range::parse(path).is_none(), "{path}");
        }
    }
}
