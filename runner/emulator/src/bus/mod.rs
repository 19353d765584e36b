//! The one place through which every access, fence and barrier goes. It moves the data, refuses what is out of bounds,
//! and tells the checks.

mod copies;
mod host;
mod mbarrier;
mod plain;
mod resolve;
mod stack;
mod strong;
mod sweep;
mod sync;
mod tensor;

pub use stack::StackPort;
pub use strong::Progress;
pub use tensor::TensorMap;

use crate::checks::clock::{Clock, Knowledge};
use crate::checks::order::{Arrivals, BlockOrder, Member};
use crate::checks::quiet::Findings;
use crate::checks::races::Footprint;
use crate::checks::task::Task;
use crate::checks::{Checks, HostKnowledge};
use crate::code::access::{RANK_SHIFT, Space};
use crate::code::launch::Launch;
use crate::code::source::Site;
use crate::lanes::WARP;
use crate::memory::stack::Stacks;
use crate::memory::{Allocation, Memory};
use crate::random::Random;
use rustc_hash::FxHashMap;

const RECENT: usize = 64;

/// The device's memory, with all that the checks know of it.
pub struct Bus {
    pub memory: Memory,
    pub checks: Checks,
    pub seed: u64,
    /// By step: the global allocation that it used last.
    recent: [Option<Allocation>; RECENT],
    /// By step: the last address that it used in a large one.
    last_addresses: [u64; RECENT],
    footprint: Footprint,
    findings: Findings,
}

impl Bus {
    pub fn new(seed: u64, finds_races: bool, host: HostKnowledge) -> Bus {
        let footprint = Footprint::default();
        Bus {
            memory: Memory::new(seed),
            checks: Checks::new(finds_races, host),
            seed,
            recent: [None; RECENT],
            last_addresses: [0; RECENT],
            footprint,
            findings: Findings::default(),
        }
    }

    pub fn free(&mut self, allocation: Allocation) {
        if Space::of(allocation.start) == Space::Global {
            self.recent = [None; RECENT];
        }
        self.checks.forget(&allocation);
        self.memory.free(allocation);
    }
}

/// What the bus keeps for one block.
#[derive(Default)]
struct Block {
    /// In the order of the kernel's entry. Empty once the block has ended.
    arrays: Vec<Allocation>,
    has_ended: bool,
    /// By generic address.
    mbarriers: FxHashMap<u64, mbarrier::Mbarrier>,
    /// By warp, for those that have started a copy.
    copies: FxHashMap<usize, Box<copies::WarpCopies>>,
    /// By number: what the warps that have arrived at a named barrier released.
    barriers: Vec<Arrivals>,
}

/// What the bus keeps for a cluster while it is resident.
pub struct Residence {
    blocks: Vec<Block>,
    orders: Vec<BlockOrder>,
    /// All that happened before the `fence.sc` operations of cluster scope or wider.
    fences: Clock,
    /// What was released at the cluster's barrier so far, and until its last complete phase.
    arriving: Knowledge,
    arrived: Knowledge,
}

impl Residence {
    pub fn new(bus: &mut Bus, launch: &Launch, task: &Task, first_block: u64, random: &mut Random) -> Residence {
        let (ranks, warps) = (0..task.blocks_in_cluster, (launch.shape.block.volume() as usize).div_ceil(WARP));
        let mut block = |rank: u64| {
            let arrays = launch.entry.arrays.iter().map(|array| {
                let start = Space::Shared.to_generic(rank << RANK_SHIFT | array.address);
                bus.memory.allocate_shared(&array.name, start, array.size.unwrap_or(launch.dynamic_shared), random)
            });
            Block { arrays: arrays.collect(), ..Block::default() }
        };
        Residence {
            blocks: ranks.clone().map(&mut block).collect(),
            orders: ranks.map(|rank| BlockOrder::new(task, first_block + rank, warps)).collect(),
            fences: Clock::default(),
            arriving: Knowledge::default(),
            arrived: Knowledge::default(),
        }
    }

    /// Frees what is left after a fault.
    pub fn abandon(&mut self, bus: &mut Bus) {
        self.blocks.iter_mut().flat_map(|block| block.arrays.drain(..)).for_each(|array| bus.free(array));
    }
}

/// One warp's connection to the bus, for one step.
pub struct Port<'a> {
    pub bus: &'a mut Bus,
    pub launch: &'a Launch,
    pub task: &'a mut Task,
    pub residence: &'a mut Residence,
    pub random: &'a mut Random,
    pub stacks: &'a mut Stacks,
    /// The first local address that is not in use.
    pub stack_top: u64,
    /// The rank of its block in the cluster.
    pub rank: usize,
    /// Its number in the block.
    pub warp: usize,
    /// The lanes that have not exited.
    pub live: u32,
    pub site: Site,
}

impl Port<'_> {
    /// The warp as the checks see it, and beside it the parts of the port that they need.
    #[inline(always)]
    fn split(&mut self) -> (Member<'_>, &mut Bus, &mut Random) {
        let block = &mut self.residence.orders[self.rank];
        (Member { task: self.task, block, warp: self.warp, live: self.live }, self.bus, self.random)
    }

    fn member(&mut self) -> Member<'_> {
        self.split().0
    }
}
