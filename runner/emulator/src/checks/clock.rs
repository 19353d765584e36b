//! Who acts, when, and what a thread knows of it.
//!
//! Each block counts its own time, which moves on whenever one of its threads releases. A clock lists the accesses that
//! happen before its owner: for each agent, the latest time up to which all of that agent's do.

use super::map::{Growing, Join, Map, Union, union_of_pairs};
use crate::lanes::{self, WARP};

/// Starts at 1.
pub type Time = u32;

/// One piece of a stream's work, such as a kernel or a copy. Numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskId(pub u32);

const UNIT_BITS: u32 = 12;
const BLOCK_BITS: u32 = 28;
pub const MOST_BLOCKS: u64 = 1 << BLOCK_BITS;
pub const MOST_TASKS: usize = 1 << (64 - BLOCK_BITS - UNIT_BITS);

/// The part of a block that makes an access. An asynchronous copy is not ordered with the thread that started it, so it
/// has a unit of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Warp(u32),
    SmallCopies {
        warp: u32,
    },
    BulkReads {
        warp: u32,
    },
    BulkWrites {
        warp: u32,
    },
    /// The copies that report to the block's mbarrier with this number.
    Mbarrier(u32),
    /// All warps.
    Block,
    /// Names the cluster that the block starts.
    Cluster,
    /// In block 0: the whole task.
    Task,
}

impl Unit {
    pub const MBARRIERS: u32 = (1 << UNIT_BITS) - 131;

    fn number(self) -> u32 {
        match self {
            Unit::Warp(warp) => warp,
            Unit::SmallCopies { warp } => 32 + warp,
            Unit::BulkReads { warp } => 64 + warp,
            Unit::BulkWrites { warp } => 96 + warp,
            Unit::Block => 128,
            Unit::Cluster => 129,
            Unit::Task => 130,
            Unit::Mbarrier(number) => 131 + number,
        }
    }
}

/// A unit of a block of a task.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Agent(pub u64);

impl Agent {
    /// Its time counts the strong stores to memory that the host can see, any of which the host may have read.
    pub const HOST: Agent = Agent(0);

    pub fn new(task: TaskId, block: u64, unit: Unit) -> Agent {
        Agent((u64::from(task.0) << BLOCK_BITS | block) << UNIT_BITS | u64::from(unit.number()))
    }

    /// Its time counts the stream's finished tasks.
    pub fn stream(handle: usize) -> Agent {
        Agent(handle as u64)
    }

    #[inline]
    pub fn task(self) -> TaskId {
        TaskId((self.0 >> (BLOCK_BITS + UNIT_BITS)) as u32)
    }

    #[inline]
    pub fn block(self) -> u64 {
        (self.0 >> UNIT_BITS) % MOST_BLOCKS
    }

    #[inline]
    fn unit_number(self) -> u64 {
        self.0 % (1 << UNIT_BITS)
    }

    #[inline]
    pub fn is_warp(self) -> bool {
        self.unit_number() < 32
    }

    /// The warp that acted, or that started the copy, where the unit tells.
    pub fn warp(self) -> Option<usize> {
        (self.unit_number() < 128).then_some(self.unit_number() as usize % 32)
    }

    #[inline]
    pub fn is_in_block_of(self, other: Agent) -> bool {
        self.0 >> UNIT_BITS == other.0 >> UNIT_BITS
    }

    pub fn with_unit(self, unit: Unit) -> Agent {
        Agent::new(self.task(), self.block(), unit)
    }
}

/// Some lanes of an agent at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub agent: Agent,
    pub lanes: u32,
    pub time: Time,
}

impl Stamp {
    /// Whether the two have a thread in common.
    #[inline(always)]
    pub fn has_thread_of(self, other: Stamp) -> bool {
        self.agent == other.agent && self.lanes & other.lanes != 0
    }
}

#[derive(Clone)]
pub struct LaneTimes([Time; WARP]);

impl Join for LaneTimes {
    fn union(&self, other: &LaneTimes) -> Union<LaneTimes> {
        lanes::with_vectors(
            #[inline(always)]
            || {
                let (mut own_is_later, mut other_is_later) = (false, false);
                for (own, other) in self.0.iter().zip(&other.0) {
                    own_is_later |= own > other;
                    other_is_later |= other > own;
                }
                match (own_is_later, other_is_later) {
                    (false, false) => Union::Equal,
                    (true, false) => Union::First,
                    (false, true) => Union::Second,
                    (true, true) => Union::New(LaneTimes(lanes::from_fn(|lane| self.0[lane].max(other.0[lane])))),
                }
            },
        )
    }
}

pub type Clock = Map<LaneTimes>;
pub type GrowingClock = Growing<LaneTimes>;

impl Clock {
    pub fn of(stamp: Stamp) -> Clock {
        let times = lanes::from_fn(|lane| if stamp.lanes & 1 << lane != 0 { stamp.time } else { 0 });
        Clock::single(stamp.agent.0, LaneTimes(times))
    }

    /// For an agent whose lanes do not differ.
    pub fn of_whole(agent: Agent, time: Time) -> Clock {
        Clock::of(Stamp { agent, lanes: u32::MAX, time })
    }

    pub fn reaches(&self, agent: Agent, time: Time) -> bool {
        self.get(agent.0).is_some_and(|times| times.0[0] >= time)
    }

    /// The lanes of the stamp that the clock lists, by themselves or with their whole block.
    pub fn lanes_of(&self, stamp: Stamp) -> u32 {
        if self.is_empty() {
            return 0;
        }
        if stamp.agent.is_warp() && self.reaches(stamp.agent.with_unit(Unit::Block), stamp.time) {
            return stamp.lanes;
        }
        self.get(stamp.agent.0).map_or(0, |times| lanes::those(stamp.lanes, |lane| times.0[lane] >= stamp.time))
    }

    pub fn without_task(&self, task: TaskId) -> Clock {
        self.without_range(Agent::new(task, 0, Unit::Block).0, BLOCK_BITS + UNIT_BITS)
    }
}

/// What a thread has learnt by synchronising.
#[derive(Clone, Default)]
pub struct Knowledge {
    /// The accesses that happen before the thread's next one.
    pub before: Clock,
    /// Further stores that it must see because of the order in which `fence.sc` operations ran. That order is a matter
    /// of luck, so it excuses no data race.
    pub visible: Clock,
}

impl From<Clock> for Knowledge {
    fn from(before: Clock) -> Knowledge {
        Knowledge { before, visible: Clock::default() }
    }
}

impl Knowledge {
    pub fn is_same(&self, other: &Knowledge) -> bool {
        self.before.is_same(&other.before) && self.visible.is_same(&other.visible)
    }

    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.visible.is_empty()
    }
}

impl Join for Knowledge {
    #[inline]
    fn join(&mut self, other: &Knowledge) {
        self.before.join(&other.before);
        self.visible.join(&other.visible);
    }
    fn union(&self, other: &Knowledge) -> Union<Knowledge> {
        let parts = [self.before.union(&other.before), self.visible.union(&other.visible)];
        union_of_pairs([&self.before, &self.visible], [&other.before, &other.visible], parts)
            .map(|[before, visible]| Knowledge { before, visible })
    }
}
