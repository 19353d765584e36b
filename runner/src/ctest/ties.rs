//! What ties a test to others: dependencies, fixtures and locks. Tests are given by their place in the listing.

use std::collections::HashMap;

use super::Entry;

#[derive(Default)]
pub struct Ties {
    /// It starts once those of these that are selected have ended.
    pub after: Vec<usize>,
    /// The set-up tests that must succeed for it to run.
    pub setups: Vec<usize>,
    /// The set-up and clean-up tests that are selected with it.
    pub brings: Vec<usize>,
    /// No two tests with the same lock run at once.
    pub locks: Vec<String>,
    pub runs_alone: bool,
}

struct Index<'a>(HashMap<&'a str, Vec<usize>>);

impl<'a> Index<'a> {
    /// A disabled test takes no part.
    fn by(entries: &'a [Entry], keys: impl Fn(&'a Entry) -> &'a [String]) -> Self {
        let mut index = HashMap::<_, Vec<_>>::new();
        for (place, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.is_disabled) {
            keys(entry).iter().for_each(|key| index.entry(key.as_str()).or_default().push(place));
        }
        Self(index)
    }

    fn of(&self, keys: &[String]) -> Vec<usize> {
        keys.iter().filter_map(|key| self.0.get(key.as_str())).flatten().copied().collect()
    }
}

/// The error names a test that would wait for ever.
pub fn of(entries: &[Entry]) -> Result<Vec<Ties>, String> {
    let named = Index::by(entries, |entry| std::slice::from_ref(&entry.name));
    let setups = Index::by(entries, |entry| &entry.fixtures.sets_up);
    let users = Index::by(entries, |entry| &entry.fixtures.requires);
    let cleanups = Index::by(entries, |entry| &entry.fixtures.cleans_up);
    let tie = |(place, entry): (usize, &Entry)| {
        if entry.is_disabled {
            return Ties::default();
        }
        let (requires, cleans_up) = (&entry.fixtures.requires, &entry.fixtures.cleans_up);
        let mut after =
            [named.of(&entry.depends), setups.of(requires), setups.of(cleans_up), users.of(cleans_up)].concat();
        after.retain(|other| *other != place);
        Ties {
            after,
            setups: setups.of(requires),
            brings: [setups.of(requires), cleanups.of(requires)].concat(),
            locks: entry.locks.clone(),
            runs_alone: entry.runs_alone,
        }
    };
    let ties: Vec<_> = entries.iter().enumerate().map(tie).collect();
    match first_that_cannot_start(&ties) {
        Some(place) => Err(format!("`{}` waits for tests that wait for each other", entries[place].name)),
        None => Ok(ties),
    }
}

fn first_that_cannot_start(ties: &[Ties]) -> Option<usize> {
    let mut waiters = vec![Vec::new(); ties.len()];
    for (place, tie) in ties.iter().enumerate() {
        tie.after.iter().for_each(|earlier| waiters[*earlier].push(place));
    }
    let mut awaited: Vec<_> = ties.iter().map(|tie| tie.after.len()).collect();
    let mut ready: Vec<_> = (0..ties.len()).filter(|place| awaited[*place] == 0).collect();
    while let Some(ended) = ready.pop() {
        for &waiter in &waiters[ended] {
            awaited[waiter] -= 1;
            ready.extend((awaited[waiter] == 0).then_some(waiter));
        }
    }
    awaited.iter().position(|count| *count > 0)
}
