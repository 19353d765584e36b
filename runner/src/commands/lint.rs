//! `cudatest lint`: what silently loses coverage in a suite.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::setup;
use crate::cli::Tests;
use crate::scratch::Scratch;
use crate::session::from_here;
use crate::suite::marks::Marks;
use crate::suite::survey::is_cuda;
use crate::suite::vocabulary::Vocabulary;
use crate::suite::{self, Kind, Origin, Search, Suite, Test, directives, ignored, likely_spelling, source};
use crate::verdict::parse_checks;

const UNMARKED: &str = ": any rejection passes it; mark the line that must fail with `// expected-error`";

pub fn lint(tests: &Tests) -> Result<u8> {
    let scratch = Scratch::new(None)?;
    let suites = suite::discover(&Search {
        paths: &tests.paths,
        suite_file: tests.suite_file.as_deref(),
        uses_a_matrix: false,
        scratch: scratch.path(),
    })?;
    let (catalog, mut count) = (setup::catalog()?, 0);
    let mut out = io::BufWriter::new(io::stdout().lock());
    for suite in &suites {
        let vocabulary = Vocabulary::new(&catalog, suite);
        let findings = suite.tests.par_iter().flat_map_iter(|test| in_test(suite, test, &vocabulary));
        // An old tree can have hundreds of these, which would bury the rest.
        let (unmarked, mut findings): (Vec<_>, Vec<_>) = findings.partition(|finding| finding.ends_with(UNMARKED));
        findings.extend(undefined_features(suite, &vocabulary));
        findings.extend(undescribed_defects(suite));
        findings.par_extend(suite.other_files.par_iter().filter_map(|file| undiscovered(suite, file)));
        findings.extend(
            suite.lit_configurations().map(|file| format!("{}: lit's configuration is not honoured", file.display())),
        );
        findings.sort();
        // Each variant of a test repeats them.
        findings.dedup();
        let folder = if matches!(suite.origin, Origin::BuiltIn) {
            suite.manifest.name.clone().into()
        } else {
            from_here(&suite.root)
        };
        let from_root = |text: &str| {
            let path = if folder == Path::new(".") { text.into() } else { folder.join(text) };
            path.to_string_lossy().replace(char::is_control, "?")
        };
        findings.iter().try_for_each(|finding| writeln!(out, "{}", from_root(finding)))?;
        if let [only] = &unmarked[..] {
            writeln!(out, "{}", from_root(only))?;
        } else if !unmarked.is_empty() {
            writeln!(out, "for each of these {} tests{UNMARKED}", unmarked.len())?;
            unmarked
                .iter()
                .try_for_each(|finding| writeln!(out, "  {}", from_root(finding.trim_end_matches(UNMARKED))))?;
        }
        count += findings.len() + unmarked.len();
    }
    writeln!(out, "{count} findings in {} tests", suites.iter().map(|suite| suite.tests.len()).sum::<usize>())?;
    out.flush()?;
    Ok((count > 0).into())
}

fn in_test(suite: &Suite, test: &Test, vocabulary: &Vocabulary) -> Vec<String> {
    let (name, text) = (suite::name::of(&test.path), source::read(&suite.root.join(&test.path)).unwrap_or_default());
    let mut findings: Vec<_> = ignored::find(&text, test.kind)
        .iter()
        .map(|found| format!("{name}:{}: {}", found.line, found.complaint))
        .collect();
    match &test.directives {
        Err(mistake) => findings.push(mistake.clone()),
        Ok(directives) if !vocabulary.can_ever_run(directives) => {
            findings.push(format!("{}: no configuration can run it", test.name))
        }
        Ok(_) => {}
    }
    let marks = Marks::parse(&text);
    if marks.expect_rejection(test.kind) && marks.marks.is_empty() {
        findings.push(format!("{name}{UNMARKED}"));
    }
    if test.kind == Kind::Ptx {
        findings.extend(parse_checks(&text).err().map(|cause| format!("{name}: {cause}")));
    }
    findings
}

/// One finding for each name, at its first use.
fn undefined_features(suite: &Suite, vocabulary: &Vocabulary) -> Vec<String> {
    let mut users = BTreeMap::<&str, Vec<Option<&Test>>>::new();
    let of_tests = suite.tests.iter().filter_map(|test| Some((test, test.directives.as_ref().ok()?)));
    let of_tests =
        of_tests.flat_map(|(test, directives)| directives.conditions().map(move |condition| (Some(test), condition)));
    for (user, condition) in
        suite.manifest.rules.iter().filter_map(|rule| Some((None, rule.when.as_ref()?))).chain(of_tests)
    {
        let unknown = condition
            .names()
            .into_iter()
            .filter(|name| !vocabulary.defines(name) && !Vocabulary::is_another_platforms(name));
        unknown.for_each(|name| users.entry(name).or_default().push(user));
    }
    let describe = |(name, users): (&str, Vec<Option<&Test>>)| {
        let place = users[0].map_or(suite::manifest::FILE_NAME.into(), |test| {
            let text = source::read(&suite.root.join(&test.path)).unwrap_or_default();
            let line = directives::scan(&text, test.style)
                .unwrap_or_default()
                .iter()
                .find(|written| written.value.contains(name) || written.keyword.contains(name))
                .map_or(1, |written| written.line);
            format!("{}:{line}", suite::name::of(&test.path))
        });
        let others = if users.len() > 1 { format!(" (used {} times)", users.len()) } else { String::new() };
        let hint = likely_spelling(name, vocabulary.names()).map(|meant| format!("; did you mean {meant}?"));
        format!("{place}: no configuration defines `{name}`{others}{}", hint.unwrap_or_default())
    };
    users.into_iter().map(describe).collect()
}

/// One finding for each id, at its first use.
fn undescribed_defects(suite: &Suite) -> Vec<String> {
    let mut first_users = BTreeMap::new();
    for test in &suite.tests {
        let named = test.directives.iter().flat_map(|directives| &directives.defects);
        for defect in named.filter(|defect| !suite.manifest.defects.contains_key(&defect.id)) {
            first_users.entry(&defect.id).or_insert(&test.name);
        }
    }
    let describe =
        |(id, test)| format!("{test}: the defect `{id}` has no description; add one under [defects] in suite.toml");
    first_users.into_iter().map(describe).collect()
}

fn undiscovered(suite: &Suite, file: &Path) -> Option<String> {
    let cure =
        if is_cuda(file) { "add it to `tests`, `sources` or `exclude`" } else { "its name ends in no test suffix" };
    suite.leaves_out(file).then(|| format!("{}: it looks like a test, but never runs; {cure}", file.display()))
}
