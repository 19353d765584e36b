//! A map that only grows, and that very many maps are added to, as all `fence.sc` operations add to one clock.
//!
//! It marks the parts that it has taken in and never looks at them again. It also numbers its states, so that the union
//! of two of them is simply the later.

use super::{Fork, Join, Map, Tree};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// What a fork has to do with a growing map: that map's number, and above 0 the number of the state that the fork is.
/// The fork is a part of any state to come.
fn mark<V>(fork: &Fork<V>) -> (u32, u32) {
    let mark = fork.growth.load(Relaxed);
    ((mark >> 32) as u32, mark as u32)
}

/// If the two are states of one growing map: whether the first is the later.
pub(super) fn is_later<V>(first: &Fork<V>, second: &Fork<V>) -> Option<bool> {
    let ((first_map, first_state), (second_map, second_state)) = (mark(first), mark(second));
    (first_map == second_map && first_state.min(second_state) > 0).then_some(first_state > second_state)
}

pub struct Growing<V> {
    map: Map<V>,
    /// No other has had it, and it is not 0.
    number: u32,
    states: u32,
}

impl<V> Default for Growing<V> {
    fn default() -> Growing<V> {
        static NUMBERS: AtomicU32 = AtomicU32::new(1);
        Growing { map: Map::default(), number: NUMBERS.fetch_add(1, Relaxed), states: 0 }
    }
}

impl<V: Join> Growing<V> {
    fn set_mark(&self, fork: &Fork<V>, state: u32) {
        fork.growth.store(u64::from(self.number) << 32 | u64::from(state), Relaxed);
    }

    fn add_tree(&mut self, tree: &Tree<V>) {
        match tree {
            Tree::Leaf(_) => self.map.join(&Map(Some(tree.clone()))),
            Tree::Fork(fork) if mark(fork).0 == self.number => {}
            Tree::Fork(fork) => {
                fork.sides.iter().for_each(|side| self.add_tree(side));
                self.set_mark(fork, 0);
            }
        }
    }

    /// Adds the maps, and returns its new state.
    pub fn add<'a>(&mut self, maps: impl IntoIterator<Item = &'a Map<V>>) -> Map<V>
    where
        V: 'a,
    {
        maps.into_iter().filter_map(|map| map.0.as_ref()).for_each(|tree| self.add_tree(tree));
        if let (Some(Tree::Fork(root)), Some(state)) = (&self.map.0, self.states.checked_add(1)) {
            self.set_mark(root, state);
            self.states = state;
        }
        self.map.clone()
    }
}
