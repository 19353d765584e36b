//! Which tests, and which of their cases, a run takes.

use std::collections::BTreeSet;

use cudatest_report::event::Mode;

use super::{Locator, Section, Session, TestJob};
use crate::cache::history::History;
use crate::execute::frameworks::Listed;
use crate::exit::Stop;
use crate::plan::selection::{Filter, case_name};

#[derive(Default)]
pub struct Selected {
    /// By section, then by test.
    pub jobs: Vec<TestJob>,
    /// Whether the filters let a test through by its name, though it may belong to another shard.
    pub any_by_name: bool,
    /// How many tests are taken only because one of their cases may match.
    pub to_search: usize,
    /// Whether the matrix row's own filter matches a test, or may match a case of one that this run leaves unlisted.
    pub row_may_have_tests: bool,
}

impl Session<'_> {
    pub(super) fn select(&self, names: &[Vec<&str>], histories: &[History]) -> Result<Selected, Stop> {
        let (settings, sections, mut selected) = (self.settings, self.supply.sections(), Selected::default());
        // A shard may have no test, and its archive then holds none.
        let is_an_archive = |section: &Section| matches!(section.locator, Locator::Archive { .. });
        selected.any_by_name = names.iter().all(Vec::is_empty) && sections.iter().any(is_an_archive);
        // A build cannot look for a case, and an archive of some of the files may lack the file that holds it.
        let may_miss_the_case = sections.iter().all(|section| section.mode == Mode::Build)
            || self.supply.build_selection().is_some_and(|built| built.is_a_shard || built.took_only_changes);
        for (index, section) in sections.iter().enumerate() {
            let mut own = BTreeSet::new();
            for (test, name) in names[index].iter().enumerate() {
                let job = TestJob { section: index, test };
                let may_hold_a_case =
                    |filter: &Filter| self.supply.may_have_cases(job) && filter.may_admit_a_case(&section.suite, name);
                let by_name = self.filters().all(|filter| filter.admits(&section.suite, name));
                let is_left_out = !(by_name || self.filters().all(may_hold_a_case))
                    || settings.only_failed && histories[index].last(name).failed_in.is_none();
                selected.row_may_have_tests = selected.row_may_have_tests
                    || settings.row_filter.admits(&section.suite, name)
                    || is_left_out && may_hold_a_case(&settings.row_filter);
                if is_left_out {
                    continue;
                }
                selected.any_by_name |= by_name || may_miss_the_case;
                if self.supply.is_unchanged(job) {
                    selected.any_by_name = true;
                    continue;
                }
                selected.to_search += usize::from(!by_name);
                // Every shard has its share of a program's cases.
                if self.is_open(job) && self.shards_cases() || self.is_in_shard(&section.suite, name) {
                    own.insert(test);
                }
            }
            self.add_fixtures(&mut own);
            selected.jobs.extend(own.into_iter().map(|test| TestJob { section: index, test }));
        }
        if !selected.any_by_name && selected.to_search == 0 {
            let found = names.iter().map(Vec::len).max().unwrap_or(0);
            return Err(nothing_selected(found, settings.only_failed, selected.row_may_have_tests));
        }
        Ok(selected)
    }

    fn add_fixtures(&self, tests: &mut BTreeSet<usize>) {
        let ties = self.supply.ties();
        let mut unseen: Vec<_> = tests.range(..ties.len()).copied().collect();
        while let Some(test) = unseen.pop() {
            unseen.extend(ties[test].brings.iter().filter(|brought| tests.insert(**brought)));
        }
    }

    /// Whether it is known only later which results the job gives: its own, or those of its cases.
    pub(super) fn is_open(&self, job: TestJob) -> bool {
        self.supply.sections()[job.section].mode == Mode::Run && self.supply.may_have_cases(job)
    }

    pub(super) fn is_in_shard(&self, suite: &str, name: &str) -> bool {
        self.settings.shard.is_none_or(|shard| shard.holds(suite, name))
    }

    /// Sharding the cases of files that were sharded already would leave most of them to no shard.
    pub(super) fn shards_cases(&self) -> bool {
        !self.supply.build_selection().is_some_and(|built| built.is_a_shard)
    }

    pub(super) fn filters(&self) -> impl Iterator<Item = &Filter> {
        [&self.settings.filter].into_iter().chain(self.supply.build_filter())
    }

    /// The cases of `test` that the filters let through, in any shard. Last failures come first, then the longest.
    pub(super) fn select_cases(&self, suite: &str, test: &str, cases: &[Listed], history: &History) -> Vec<Listed> {
        let last = |case: &Listed| history.last(&case_name(test, &case.name));
        // If none of them failed, the test as a whole did, as when it did not compile.
        let only_failed = self.settings.only_failed && cases.iter().any(|case| last(case).failed_in.is_some());
        let is_wanted = |case: &&Listed| {
            self.filters().all(|filter| filter.admits_case(suite, test, &case.name))
                && (!only_failed || last(case).failed_in.is_some())
        };
        let mut wanted: Vec<_> = cases.iter().filter(is_wanted).cloned().collect();
        wanted.sort_by_cached_key(|case| (last(case).failed_in.is_none(), -(last(case).seconds * 1000.0) as i64));
        wanted
    }
}

pub fn nothing_selected(found: usize, only_failed: bool, row_may_have_tests: bool) -> Stop {
    let message = match found {
        0 => "no test was found; a test's name ends in .pass.cpp, .fail.cpp or the like, or `tests` matches it".into(),
        _ if only_failed && row_may_have_tests => "no test is selected: none of these failed last time".into(),
        _ => format!("no test is selected: the filters leave none of {found}"),
    };
    if row_may_have_tests { Stop::AllLeftOut(message) } else { Stop::NothingSelected(message) }
}
