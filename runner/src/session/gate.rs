//! Holds back a test until those before it have ended and its locks are free.

use std::collections::HashSet;
use std::sync::Mutex;

use crate::ctest::Ties;

/// Tests are given by their place in `ties`. Where that is empty, every test may start at once.
pub struct Gate<'a> {
    ties: &'a [Ties],
    state: Mutex<State<'a>>,
}

#[derive(Default)]
struct State<'a> {
    /// How many pieces of work each test has left: itself, or its cases.
    unfinished: Vec<usize>,
    failed: HashSet<usize>,
    running: usize,
    one_runs_alone: bool,
    held_locks: HashSet<&'a str>,
}

impl<'a> Gate<'a> {
    pub fn new(ties: &'a [Ties], selected: impl Iterator<Item = usize>) -> Self {
        let mut unfinished = vec![0; ties.len()];
        selected.filter(|test| *test < ties.len()).for_each(|test| unfinished[test] = 1);
        Self { ties, state: Mutex::new(State { unfinished, ..State::default() }) }
    }

    /// Whether the test, or one of its cases, may start now. If so, it counts as running.
    pub fn enter(&self, test: usize) -> bool {
        let Some(ties) = self.ties.get(test) else { return true };
        let state = &mut *self.state.lock().unwrap();
        let must_wait = state.one_runs_alone
            || ties.runs_alone && state.running > 0
            || ties.after.iter().any(|earlier| state.unfinished[*earlier] > 0)
            || ties.locks.iter().any(|lock| state.held_locks.contains(lock.as_str()));
        if !must_wait {
            (state.running, state.one_runs_alone) = (state.running + 1, ties.runs_alone);
            state.held_locks.extend(ties.locks.iter().map(String::as_str));
        }
        !must_wait
    }

    /// `cases` is how many more pieces of work the test now has.
    pub fn leave(&self, test: usize, has_failed: bool, cases: usize) {
        let Some(ties) = self.ties.get(test) else { return };
        let state = &mut *self.state.lock().unwrap();
        (state.running, state.one_runs_alone) = (state.running - 1, false);
        state.unfinished[test] = state.unfinished[test] + cases - 1;
        state.held_locks.retain(|held| !ties.locks.iter().any(|lock| lock == held));
        state.failed.extend(has_failed.then_some(test));
    }

    /// A set-up test that this one needs, and that has failed.
    pub fn failed_setup(&self, test: usize) -> Option<usize> {
        let setups = &self.ties.get(test)?.setups;
        let state = self.state.lock().unwrap();
        setups.iter().copied().find(|setup| state.failed.contains(setup))
    }
}
