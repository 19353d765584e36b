//! The dotted words after an opcode. A decoder takes each one that it honours.

use crate::arithmetic::float::Style;
use crate::code::access::{Order, Ordering, Scope, Space};
use crate::float::{Format, Round};
use crate::ptx::Type;

pub struct Modifiers<'m> {
    words: &'m [&'m str],
    /// One bit a word.
    taken: u64,
}

impl<'m> Modifiers<'m> {
    pub fn new(words: &'m [&'m str]) -> Modifiers<'m> {
        Modifiers { words, taken: 0 }
    }

    pub fn is_spent(&self) -> bool {
        self.taken.count_ones() as usize == self.words.len()
    }

    /// Takes the first word that has a meaning.
    pub fn find<T>(&mut self, meaning: impl Fn(&'m str) -> Option<T>) -> Option<T> {
        let mut left = self.words.iter().zip(0..64).filter(|(_, index)| self.taken >> index & 1 == 0);
        let (index, found) = left.find_map(|(word, index)| Some((index, meaning(word)?)))?;
        self.taken |= 1u64 << index;
        Some(found)
    }

    pub fn one_of(&mut self, words: &[&str]) -> Option<&'m str> {
        self.find(|word| words.contains(&word).then_some(word))
    }

    pub fn take(&mut self, word: &str) -> bool {
        self.one_of(&[word]).is_some()
    }

    pub fn take_all(&mut self) {
        self.taken = !u64::MAX.unbounded_shl(self.words.len() as u32);
    }

    pub fn ty(&mut self) -> Option<Type> {
        self.find(Type::named)
    }

    /// A type that fills at most one slot and has one lane.
    pub fn scalar(&mut self) -> Option<Type> {
        self.ty().filter(|ty| ty.lanes == 1 && ty.bits <= 64)
    }

    pub fn vector_length(&mut self) -> usize {
        self.one_of(&["v2", "v4", "v8"]).map_or(1, |word| usize::from(word.as_bytes()[1] - b'0'))
    }

    pub fn rounding(&mut self, suffix: &str) -> Option<Round> {
        self.find(|word| match word.strip_suffix(suffix)? {
            "rn" => Some(Round::NearestEven),
            "rna" => Some(Round::NearestAway),
            "rz" => Some(Round::Zero),
            "rm" => Some(Round::Down),
            "rp" => Some(Round::Up),
            _ => None,
        })
    }

    pub fn space(&mut self) -> Space {
        let space = self.find(|word| match word {
            "global" | "const" => Some(Space::Global),
            "shared" | "shared::cta" | "shared::cluster" => Some(Space::Shared),
            "local" | "param" | "param::func" | "param::entry" => Some(Space::Local),
            _ => None,
        });
        space.unwrap_or(Space::Generic)
    }

    pub fn style(&mut self, format: Format) -> Style {
        Style {
            format,
            round: self.rounding("").unwrap_or(Round::NearestEven),
            flushes: self.take("ftz"),
            saturates: self.take("sat"),
            rectifies: self.take("relu"),
        }
    }

    pub fn names_scope(&self) -> bool {
        self.words.iter().any(|word| scope_named(word).is_some())
    }

    /// The memory order and the scope, with the instruction's own defaults.
    pub fn ordering(&mut self, order: Order, scope: Scope) -> Ordering {
        self.take("mmio");
        let named_scope = self.find(scope_named);
        let named_order = self.find(|word| match word {
            "weak" => Some(Order::Plain),
            "volatile" => Some(Order::Volatile),
            "relaxed" => Some(Order::Relaxed),
            "acquire" => Some(Order::Acquire),
            "release" => Some(Order::Release),
            "acq_rel" => Some(Order::AcquireRelease),
            "sc" => Some(Order::SequentiallyConsistent),
            _ => None,
        });
        match named_order.unwrap_or(order) {
            Order::Plain => Ordering::PLAIN,
            Order::Volatile => Ordering { order: Order::Volatile, scope: Scope::System },
            order => Ordering { order, scope: named_scope.unwrap_or(scope) },
        }
    }

    /// Takes the hints about caching, and drops the operand that goes with `.L2::cache_hint`.
    pub fn cache_hints<'o, T>(&mut self, operands: &'o [T]) -> &'o [T] {
        let has_policy = self.take("L2::cache_hint");
        self.take("nc");
        self.one_of(&["ca", "cg", "cs", "lu", "cv", "wb", "wt"]);
        while self.find(|word| (word.starts_with("L1::") || word.starts_with("L2::")).then_some(())).is_some() {}
        &operands[..operands.len().saturating_sub(has_policy.into())]
    }
}

fn scope_named(word: &str) -> Option<Scope> {
    match word {
        "cta" => Some(Scope::Block),
        "cluster" => Some(Scope::Cluster),
        "gpu" | "gl" => Some(Scope::Device),
        "sys" => Some(Scope::System),
        _ => None,
    }
}
