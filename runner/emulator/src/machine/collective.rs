//! Operations that the lanes of a warp perform together.

use super::code::Slot;

#[derive(Clone, Copy, PartialEq)]
pub enum Shuffle {
    Up,
    Down,
    Butterfly,
    Index,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Vote {
    All,
    Any,
    Uniform,
    Ballot,
    Count,
}

impl Vote {
    /// `Ballot` needs to know which lanes agreed, so it is not settled here.
    pub fn tally(self, ayes: u32, voters: u32) -> u64 {
        match self {
            Vote::All => (ayes == voters).into(),
            Vote::Any => (ayes > 0).into(),
            Vote::Uniform => (ayes == 0 || ayes == voters).into(),
            Vote::Ballot | Vote::Count => ayes.into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reduce {
    Add,
    Min { signed: bool },
    Max { signed: bool },
    And,
    Or,
    Xor,
}

/// Lanes meet when they wait with equal operations and masks, though not always at the same instruction.
#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Sync,
    Shuffle(Shuffle),
    Vote(Vote),
    MatchAny,
    MatchAll,
    Reduce(Reduce),
    Elect,
    /// `activemask`: meets whichever lanes come to the same function and position.
    Converge(u32, u32),
    /// The whole warp meets, and then arrives at a barrier of its block.
    Barrier {
        id: u32,
        threads: Option<u32>,
        waits: bool,
        vote: Vote,
    },
}

/// One lane's part in an operation.
pub struct Collective {
    pub operation: Operation,
    pub mask: u32,
    pub value: u64,
    /// The lane and the clamp of a shuffle.
    pub selectors: [u32; 2],
    /// For the result and its predicate.
    pub results: [Slot; 2],
}

pub fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

impl Collective {
    /// What `lane` gets, given the values of the lanes in `group`.
    pub fn result(&self, lane: usize, group: u32, values: &[u64; 32]) -> (u64, bool) {
        let those_with =
            |value| lanes(group).filter(|&lane| values[lane] == value).fold(0, |set, lane| set | 1 << lane);
        match self.operation {
            Operation::Sync | Operation::Barrier { .. } => (0, false),
            Operation::Converge(..) => (group.into(), false),
            Operation::Elect => (group.trailing_zeros().into(), group.trailing_zeros() as usize == lane),
            Operation::MatchAny => (those_with(self.value), false),
            Operation::MatchAll if those_with(self.value) == group.into() => (group.into(), true),
            Operation::MatchAll => (0, false),
            Operation::Vote(Vote::Ballot) => (those_with(1), false),
            Operation::Vote(vote) => (vote.tally(those_with(1).count_ones(), group.count_ones()), false),
            Operation::Reduce(reduce) => {
                let all = lanes(group).map(|lane| values[lane] as u32);
                (all.reduce(|a, b| reduce.apply(a, b)).unwrap_or(0).into(), false)
            }
            Operation::Shuffle(shuffle) => {
                let source = shuffle.source(lane as i32, self.selectors);
                (values[source.unwrap_or(lane)], source.is_some())
            }
        }
    }
}

impl Reduce {
    fn apply(self, a: u32, b: u32) -> u32 {
        let less = |signed| if signed { (a as i32) < b as i32 } else { a < b };
        match self {
            Reduce::Add => a.wrapping_add(b),
            Reduce::Min { signed } if less(signed) => a,
            Reduce::Max { signed } if !less(signed) => a,
            Reduce::Min { .. } | Reduce::Max { .. } => b,
            Reduce::And => a & b,
            Reduce::Or => a | b,
            Reduce::Xor => a ^ b,
        }
    }
}

impl Shuffle {
    /// None if the source lies outside the lane's segment.
    fn source(self, lane: i32, [selector, clamp]: [u32; 2]) -> Option<usize> {
        let [selector, clamp, segment] = [selector, clamp, clamp >> 8].map(|field| (field & 31) as i32);
        let limit = (lane & segment) | (clamp & !segment);
        let source = match self {
            Shuffle::Up => lane - selector,
            Shuffle::Down => lane + selector,
            Shuffle::Butterfly => lane ^ selector,
            Shuffle::Index => (lane & segment) | (selector & !segment),
        };
        (if self == Shuffle::Up { source >= limit } else { source <= limit }).then_some(source as usize)
    }
}
