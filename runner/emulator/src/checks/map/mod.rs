//! An immutable map whose copies share their unchanged parts, so that a union costs only as much as two maps differ.
//!
//! It is a binary trie of 64-bit keys without one-way branches, also called a Patricia tree.

mod growing;

pub use growing::Growing;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How two values compare, and their union where neither includes the other.
pub enum Union<T> {
    Equal,
    First,
    Second,
    New(T),
}

pub trait Join: Clone {
    fn union(&self, other: &Self) -> Union<Self>;

    fn join(&mut self, other: &Self) {
        self.union(other).replace(self, other);
    }
}

/// The union of two pairs, given the unions of their parts.
#[inline(always)]
pub fn union_of_pairs<T: Clone>(first: [&T; 2], second: [&T; 2], parts: [Union<T>; 2]) -> Union<[T; 2]> {
    match parts {
        [Union::Equal, Union::Equal] => Union::Equal,
        [Union::Equal | Union::First, Union::Equal | Union::First] => Union::First,
        [Union::Equal | Union::Second, Union::Equal | Union::Second] => Union::Second,
        [low, high] => Union::New([low.value(first[0], second[0]), high.value(first[1], second[1])]),
    }
}

impl<T: Clone> Union<T> {
    /// Makes `first` the union.
    #[inline]
    fn replace(self, first: &mut T, second: &T) {
        match self {
            Union::First => {}
            // Taking over an equal value makes the two share memory, which speeds up their next union.
            Union::Equal | Union::Second => *first = second.clone(),
            Union::New(union) => *first = union,
        }
    }

    fn value(self, first: &T, second: &T) -> T {
        match self {
            Union::First => first.clone(),
            Union::Equal | Union::Second => second.clone(),
            Union::New(union) => union,
        }
    }

    #[inline(always)]
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Union<U> {
        match self {
            Union::Equal => Union::Equal,
            Union::First => Union::First,
            Union::Second => Union::Second,
            Union::New(union) => Union::New(convert(union)),
        }
    }
}

#[derive(Clone)]
enum Tree<V> {
    Leaf(Arc<(u64, V)>),
    Fork(Arc<Fork<V>>),
}

struct Fork<V> {
    /// The bits above `bit`, which all its keys share.
    prefix: u64,
    bit: u64,
    sides: [Tree<V>; 2],
    /// No other fork has had it.
    serial: u64,
    /// The serial numbers of the last forks that it was found to exceed. Large maps that grow side by side but differ in
    /// every leaf would otherwise be compared in full again and again.
    exceeds: [AtomicU64; 2],
    /// For `growing`.
    growth: AtomicU64,
}

fn above(bit: u64, key: u64) -> u64 {
    key & !(bit | bit.saturating_sub(1))
}

impl<V> Fork<V> {
    fn side_of(&self, key: u64) -> usize {
        usize::from(key & self.bit != 0)
    }

    fn with(&self, sides: [Tree<V>; 2]) -> Tree<V> {
        Tree::fork(self.prefix, self.bit, sides)
    }

    fn is_known_to_exceed(&self, other: &Fork<V>) -> bool {
        self.exceeds.iter().any(|serial| serial.load(Relaxed) == other.serial)
    }

    fn note_exceeding(&self, other: &Fork<V>) {
        self.exceeds[1].store(self.exceeds[0].load(Relaxed), Relaxed);
        self.exceeds[0].store(other.serial, Relaxed);
    }
}

impl<V> Tree<V> {
    #[inline(always)]
    fn is_same(&self, other: &Tree<V>) -> bool {
        match (self, other) {
            (Tree::Leaf(a), Tree::Leaf(b)) => Arc::ptr_eq(a, b),
            (Tree::Fork(a), Tree::Fork(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
    fn fork(prefix: u64, bit: u64, sides: [Tree<V>; 2]) -> Tree<V> {
        static SERIALS: AtomicU64 = AtomicU64::new(1);
        Tree::Fork(Arc::new(Fork {
            prefix,
            bit,
            sides,
            serial: SERIALS.fetch_add(1, Relaxed),
            exceeds: Default::default(),
            growth: AtomicU64::new(0),
        }))
    }
}

impl<V: Join> Tree<V> {
    /// The shared bits of its keys, and the highest bit in which they differ.
    fn extent(&self) -> (u64, u64) {
        match self {
            Tree::Leaf(leaf) => (leaf.0, 0),
            Tree::Fork(fork) => (fork.prefix, fork.bit),
        }
    }

    /// The side of this tree under which all of `other` belongs, if there is one.
    fn side_for(&self, other: &Tree<V>) -> Option<(&Fork<V>, usize)> {
        let (Tree::Fork(fork), (prefix, bit)) = (self, other.extent()) else { return None };
        (fork.bit > bit && above(fork.bit, prefix) == fork.prefix).then(|| (&**fork, fork.side_of(prefix)))
    }

    #[inline(always)]
    fn union(&self, other: &Tree<V>) -> Union<Tree<V>> {
        if self.is_same(other) { Union::Equal } else { self.union_with_another(other) }
    }

    fn union_with_another(&self, other: &Tree<V>) -> Union<Tree<V>> {
        let replacing = |fork: &Fork<V>, side: usize, tree: Tree<V>| {
            let kept = fork.sides[1 - side].clone();
            Union::New(fork.with(if side == 0 { [tree, kept] } else { [kept, tree] }))
        };
        match (self, other) {
            (Tree::Leaf(a), Tree::Leaf(b)) if a.0 == b.0 => {
                return a.1.union(&b.1).map(|value| Tree::Leaf(Arc::new((a.0, value))));
            }
            (Tree::Fork(a), Tree::Fork(b)) if (a.prefix, a.bit) == (b.prefix, b.bit) => {
                if let Some(is_later) = growing::is_later(a, b) {
                    return if is_later { Union::First } else { Union::Second };
                } else if a.is_known_to_exceed(b) {
                    return Union::First;
                } else if b.is_known_to_exceed(a) {
                    return Union::Second;
                }
                let parts = [a.sides[0].union(&b.sides[0]), a.sides[1].union(&b.sides[1])];
                let union = union_of_pairs(a.sides.each_ref(), b.sides.each_ref(), parts).map(|sides| a.with(sides));
                match &union {
                    Union::First => a.note_exceeding(b),
                    Union::Second => b.note_exceeding(a),
                    Union::New(Tree::Fork(new)) => [a, b].into_iter().for_each(|part| new.note_exceeding(part)),
                    _ => {}
                }
                return union;
            }
            _ => {}
        }
        if let Some((fork, side)) = self.side_for(other) {
            return match fork.sides[side].union(other) {
                Union::Equal | Union::First => Union::First,
                grown => replacing(fork, side, grown.value(&fork.sides[side], other)),
            };
        }
        if let Some((fork, side)) = other.side_for(self) {
            return match self.union(&fork.sides[side]) {
                Union::Equal | Union::Second => Union::Second,
                grown => replacing(fork, side, grown.value(self, &fork.sides[side])),
            };
        }
        let (first, second) = (self.extent().0, other.extent().0);
        let bit = 1 << (first ^ second).ilog2();
        let sides = if first & bit == 0 { [self.clone(), other.clone()] } else { [other.clone(), self.clone()] };
        Union::New(Tree::fork(above(bit, first), bit, sides))
    }

    fn without(&self, prefix: u64, bit: u64) -> Option<Tree<V>> {
        let (own_prefix, own_bit) = self.extent();
        match self {
            _ if own_bit <= bit => (above(bit, own_prefix) != prefix).then(|| self.clone()),
            Tree::Fork(fork) if above(fork.bit, prefix) == fork.prefix => {
                let side = fork.side_of(prefix);
                let other = fork.sides[1 - side].clone();
                Some(match fork.sides[side].without(prefix, bit) {
                    Some(rest) => fork.with(if side == 0 { [rest, other] } else { [other, rest] }),
                    None => other,
                })
            }
            _ => Some(self.clone()),
        }
    }
}

#[derive(Clone)]
pub struct Map<V>(Option<Tree<V>>);

impl<V> Default for Map<V> {
    fn default() -> Map<V> {
        Map(None)
    }
}

impl<V: Join> Map<V> {
    pub fn single(key: u64, value: V) -> Map<V> {
        Map(Some(Tree::Leaf(Arc::new((key, value)))))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether the two share their memory. Equal maps need not.
    #[inline(always)]
    pub fn is_same(&self, other: &Map<V>) -> bool {
        match (&self.0, &other.0) {
            (Some(own), Some(other)) => own.is_same(other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }

    pub fn join_at(&mut self, key: u64, value: &V) {
        self.join(&Map::single(key, value.clone()));
    }

    pub fn get(&self, key: u64) -> Option<&V> {
        let mut tree = self.0.as_ref()?;
        loop {
            match tree {
                Tree::Leaf(leaf) => return (leaf.0 == key).then_some(&leaf.1),
                Tree::Fork(fork) => tree = &fork.sides[fork.side_of(key)],
            }
        }
    }

    pub fn without(&self, key: u64) -> Map<V> {
        Map(self.0.as_ref().and_then(|tree| tree.without(key, 0)))
    }

    /// Leaves out the keys that differ from `key` only in so many low bits.
    pub fn without_range(&self, key: u64, low_bits: u32) -> Map<V> {
        let bit = 1 << (low_bits - 1);
        Map(self.0.as_ref().and_then(|tree| tree.without(above(bit, key), bit)))
    }
}

impl<V: Join> Join for Map<V> {
    #[inline]
    fn join(&mut self, other: &Map<V>) {
        match (&mut self.0, &other.0) {
            (_, None) => {}
            (Some(own), Some(other)) if own.is_same(other) => {}
            (Some(own), Some(other)) => own.union(other).replace(own, other),
            (own, other) => *own = other.clone(),
        }
    }
    #[inline]
    fn union(&self, other: &Map<V>) -> Union<Map<V>> {
        match (&self.0, &other.0) {
            (None, None) => Union::Equal,
            (_, None) => Union::First,
            (None, _) => Union::Second,
            (Some(first), Some(second)) => first.union(second).map(|tree| Map(Some(tree))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Growing, Join, Map, Union};
    use crate::random::Random;
    use std::collections::BTreeMap;

    impl Join for u8 {
        fn union(&self, other: &u8) -> Union<u8> {
            match self | other {
                _ if self == other => Union::Equal,
                union if union == *self => Union::First,
                union if union == *other => Union::Second,
                union => Union::New(union),
            }
        }
    }

    #[test]
    fn unions_and_removals_agree_with_an_ordinary_map() {
        let mut random = Random(5);
        let keys: Vec<u64> = (0..40).map(|_| random.draw() & 0x8000_0300_0000_0107).collect();
        let mut maps = vec![(Map::<u8>::default(), BTreeMap::<u64, u8>::new()); 6];
        let (mut growing, mut growing_model) = (Growing::default(), BTreeMap::<u64, u8>::new());
        for _ in 0..3000 {
            let (key, value) = (keys[random.below(keys.len())], 1 << random.below(8));
            let single = (Map::single(key, value), BTreeMap::from([(key, value)]));
            let (other, other_model) = if random.eighths(5) { single } else { maps[random.below(6)].clone() };
            let (map, model) = &mut maps[random.below(6)];
            map.join(&other);
            other_model.iter().for_each(|(&key, value)| *model.entry(key).or_default() |= value);
            if random.eighths(3) {
                *map = map.without_range(key, 40);
                model.retain(|other, _| other >> 40 != key >> 40);
            }
            if random.eighths(1) {
                *map = map.without(key);
                model.remove(&key);
            }
            if random.eighths(1) {
                model.iter().for_each(|(&key, value)| *growing_model.entry(key).or_default() |= value);
                (*map, *model) = (growing.add([&*map]), growing_model.clone());
            }
            if random.below(100) == 0 {
                (growing, growing_model) = Default::default();
                maps[1..].fill(Default::default());
            }
            let (map, model) = &maps[random.below(6)];
            assert!(keys.iter().all(|key| map.get(*key) == model.get(key)));
        }
    }
}
