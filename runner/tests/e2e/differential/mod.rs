//! On generated suites, the default build gives the diagnostics, host code and device code of the plain one.
//!
//! `CUDATEST_SEEDS=1..40 cargo test --test e2e differential` tries more suites than the one that CI does.

pub mod generate;
pub mod products;
mod snippets;

use std::collections::BTreeSet;
use std::ops::Range;

use generate::{Generated, SLOW_TO_OPTIMISE};
use products::Products;

use crate::optimisers;
use crate::workspace::{CLANG, NVCC, NVRTC};

fn seeds() -> Range<u64> {
    let range = std::env::var("CUDATEST_SEEDS").unwrap_or("0..1".into());
    let (first, end) = range.split_once("..").expect("CUDATEST_SEEDS has the form FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Builds each suite cold, after edits, and unchanged. Each of `shortcuts` must be used for each.
fn compare(axes: &str, shortcuts: &[&str], seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        let mut suite = Generated::new(seed, axes);
        let build = |suite: &Generated, options: &str| Products::build(&suite.workspace, &format!("{axes} {options}"));
        let cold = build(&suite, "-j 2");
        cold.assert_same_as(&build(&suite, "--no-shortcuts"), &format!("seed {seed}, cold"));
        let used: BTreeSet<_> = cold.shortcuts().filter_map(|answer| answer.strip_suffix(": used")).collect();
        for shortcut in shortcuts {
            assert!(used.contains(shortcut), "seed {seed}: {:#?}", BTreeSet::from_iter(cold.shortcuts()));
        }

        let edits = suite.edit();
        let plain = build(&suite, "--no-shortcuts");
        build(&suite, "-j 2").assert_same_as(&plain, &format!("seed {seed}, after {edits:?}"));
        let unchanged = build(&suite, "");
        unchanged.assert_same_as(&plain, &format!("seed {seed}, unchanged"));
        assert!(unchanged.outcome.results.keys().any(|test| unchanged.outcome.cached(test)), "seed {seed}: no hit");

        if axes == NVCC {
            suite.add_unused_code();
            let slow_tests = format!("--filter '{SLOW_TO_OPTIMISE}.pass'");
            let fast = build(&suite, &slow_tests);
            fast.assert_same_as(
                &build(&suite, &format!("{slow_tests} --no-shortcuts")),
                &format!("seed {seed}, unused code"),
            );
            let answers = BTreeSet::from_iter(fast.shortcuts());
            assert!(answers.contains(optimisers::USED), "seed {seed}: {answers:#?}");
        }
    }
}

#[test]
fn under_nvcc() {
    compare(
        NVCC,
        &["replayed steps", "preprocessor snapshot", "front-end snapshot", "precompiled host header"],
        seeds(),
    );
}

#[test]
fn under_clang_cuda() {
    // This seed has an error inside a precompiled header, whose place clang spells in its own way.
    compare(CLANG, &["precompiled header"], seeds().chain([9]));
}

#[test]
fn under_nvrtc() {
    compare(NVRTC, &["precompiled header"], seeds());
}
