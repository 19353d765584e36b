//! Steps: what an instruction becomes once it is decoded. They are plain data, and `machine` gives them their effect.

use super::access::{Access, Ordering, Space};
use super::runtime::RuntimeCall;
use crate::arithmetic::Compute;
use crate::arithmetic::matrix::MatrixOperation;
use crate::arithmetic::update::Update;
use crate::ptx::Type;

/// A 64-bit register of the current frame or, with the top bit set, a constant of the function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub u32);

impl Slot {
    /// The local address of the frame.
    pub const FRAME: Slot = Slot(0);
    pub const CARRY: Slot = Slot(1);
    /// Takes unwanted results, and fills unused operands.
    pub const SINK: Slot = Slot(2);
    pub const STAGES: usize = 6;
    pub const RESERVED: u32 = 3 + Slot::STAGES as u32;
    pub const CONSTANT: u32 = 1 << 31;

    /// A step has one result and three operands. The few that need more find them in these slots, the stages.
    pub const fn stage(index: usize) -> Slot {
        assert!(index < Slot::STAGES);
        Slot(3 + index as u32)
    }

    pub fn is_stage(self) -> bool {
        (Slot::stage(0).0..Slot::RESERVED).contains(&self.0)
    }

    /// Whether it stands for a register of the program, or for a value between the steps of one instruction.
    pub fn is_variable(self) -> bool {
        (Slot::RESERVED..Slot::CONSTANT).contains(&self.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub op: Op,
    pub d: Slot,
    pub a: Slot,
    pub b: Slot,
    pub c: Slot,
}

impl Step {
    pub fn new(op: impl Into<Op>, d: Slot, sources: &[Slot]) -> Step {
        let [a, b, c] = [0, 1, 2].map(|index| sources.get(index).copied().unwrap_or(Slot::SINK));
        Step { op: op.into(), d, a, b, c }
    }

    pub fn sources(&self) -> [Slot; 3] {
        [self.a, self.b, self.c]
    }
}

/// Every access has its address in `a`. Data of more than 8 bytes lies in the stages, lowest word first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum Op {
    Compute(Compute),
    Special(Special),
    /// The address of the program's shared variable with this number.
    SharedAddress(u32),
    /// Loads so many bytes, at most 8, that lie within the kernel's parameters.
    Parameter {
        offset: u32,
        size: u8,
    },
    /// Whether `a` lies in the space.
    IsIn(Region),

    Jump {
        target: u32,
    },
    /// Jumps if the predicate `a` equals `when`.
    Branch {
        target: u32,
        when: bool,
        /// It goes forward over plain steps only, so the lanes that it parts soon meet again.
        skips_plain_steps: bool,
    },
    /// Calls `a`, as the function's entry in `calls` says.
    Call(u32),
    Return,
    Exit,
    Trap,
    BadBranchIndex,
    Sleep,
    /// Takes `a` bytes from the stack.
    Reserve {
        align: u32,
    },
    SaveStack,
    RestoreStack,
    Builtin(Builtin),
    /// Stops the kernel, for the reason in the function's `gaps`.
    Gap(u32),

    Load(Access),
    /// A plain load whose value may be thrown away. The checks hear of it only through a `ConfirmLoad`.
    TentativeLoad(Access),
    /// Where the predicate `b` holds, the value that the step `load` read from `a` has turned out to matter.
    ConfirmLoad {
        access: Access,
        load: u32,
    },
    /// Writes `b`.
    Store(Access),
    Atomic(Atomic),
    Fence(Ordering),
    /// Makes the 128 bytes at `a` indeterminate.
    Discard(Access),
    Mbarrier(Access, Mbarrier),
    Copy(Copy),

    /// `a` is the lane's value and `c` the member mask. A second result goes to the first stage.
    Collective(Collective),
    /// A matrix has more registers than a step can name, so they go through the warp's fragments one by one.
    PutFragment(u8),
    TakeFragment(u8),
    ActiveMask,
    /// `a` is the lane's vote, `b` the barrier's number and `c` its count of threads, or 0 for the whole block.
    Barrier {
        waits: bool,
        vote: Option<Vote>,
    },
    ClusterArrive(Ordering),
    ClusterWait,
}

impl From<Compute> for Op {
    fn from(compute: Compute) -> Op {
        Op::Compute(compute)
    }
}

impl From<crate::arithmetic::Rare> for Op {
    fn from(rare: crate::arithmetic::Rare) -> Op {
        Op::Compute(Compute::Rare(rare))
    }
}

impl Op {
    pub fn target(&mut self) -> Option<&mut u32> {
        if let Op::Jump { target } | Op::Branch { target, .. } = self { Some(target) } else { None }
    }

    /// Whether the next step can follow it.
    pub fn falls_through(&self) -> bool {
        !matches!(self, Op::Jump { .. } | Op::Return | Op::Exit | Op::Trap | Op::BadBranchIndex | Op::Gap(_))
    }

    /// Whether it neither synchronises nor changes the flow of control.
    pub fn is_plain(&self) -> bool {
        match self {
            Op::Load(access) | Op::TentativeLoad(access) | Op::Store(access) => !access.ordering.is_strong(),
            other => matches!(
                other,
                Op::Compute(_) | Op::Special(_) | Op::SharedAddress(_) | Op::Parameter { .. } | Op::IsIn(_)
            ),
        }
    }

    /// Whether another thread's turn just before it can change the outcome of a program without data races.
    pub fn is_switch_point(&self) -> bool {
        match self {
            Op::Load(access) | Op::Store(access) => access.ordering.is_strong(),
            // It matters little in which order threads merely count or accumulate in their own block's memory.
            Op::Atomic(Atomic { access, observes: false, update: Update::Add, .. }) => access.space != Space::Shared,
            Op::Atomic(_) | Op::Mbarrier(..) => true,
            _ => false,
        }
    }
}

/// The operands are `b` and `c`. With 128 bits they are stages 0 and 1, and 2 and 3.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Atomic {
    pub access: Access,
    pub update: Update,
    pub ty: Type,
    /// Whether the program uses the old value.
    pub observes: bool,
    /// Its operands show that it leaves the value as it is, as `atomicAdd(p, 0)` does.
    pub only_reads: bool,
    pub names_scope: bool,
    /// `red`, which PTX does not count as a read, so that no fence after it acquires anything.
    pub is_reduction: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mbarrier {
    /// For `b` arrivals.
    Init,
    Invalidate,
    /// Expects `c` more bytes, then arrives `b` times.
    Arrive {
        drops: bool,
    },
    ExpectBytes,
    CompleteBytes,
    /// Whether the phase `b`, which is a token or a parity, is over.
    Test {
        by_parity: bool,
    },
    /// Arrives once the thread's earlier `cp.async` copies have landed.
    ArriveAfterCopies {
        is_extra: bool,
    },
}

impl Mbarrier {
    /// The width of its counts. The pending one is the lowest field of a token.
    pub const COUNT_BITS: u32 = 20;
}

/// An asynchronous copy, or a step in waiting for one. Addresses are generic. A copy that reports to an mbarrier has
/// that address in the last stage. One that multicasts goes to the blocks whose ranks are set in the upper half of `c`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Copy {
    /// Writes `size` bytes to `a`: `c` bytes from `b`, and then zeroes.
    Small {
        size: u8,
    },
    /// `c` bytes from `b` to `a`.
    Bulk {
        reduce: Option<(Update, Type)>,
        has_mbarrier: bool,
        multicasts: bool,
    },
    /// Between the tile at `a` and the tensor that the map at `b` describes. The stages hold the tile's corner.
    Tensor {
        rank: u8,
        loads: bool,
        multicasts: bool,
    },
    /// Writes or combines the stages into `a`.
    Value {
        size: u8,
        reduce: Option<(Update, Type)>,
    },
    Commit(Group),
    /// Until at most `a` groups are unfinished.
    Wait {
        group: Group,
        only_reads: bool,
    },
}

/// PTX counts the groups of small and of bulk copies apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    Small,
    Bulk,
}

/// Lanes meet when they wait with equal operations and masks, though not always at the same instruction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Collective {
    Sync,
    /// The low half of `b` is the lane, and the high half the clamp.
    Shuffle(Shuffle),
    Vote(Vote),
    MatchAny {
        bits: u8,
    },
    MatchAll {
        bits: u8,
    },
    Reduce(Update, Type),
    Elect,
    /// Works on the warp's fragments.
    Matrix(MatrixOperation),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shuffle {
    Up,
    Down,
    Butterfly,
    Index,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vote {
    All,
    Any,
    Uniform,
    Ballot,
    Count,
}

/// What `isspacep` can ask about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Region {
    Space(Space),
    OwnShared,
    Parameter,
    Constant,
}

/// The device functions that the driver supplies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Builtin {
    Printf,
    AssertionFailed,
    Allocate,
    Free,
    Runtime(RuntimeCall),
}

/// A special register. The vectors carry their axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Special {
    Thread(u8),
    Threads(u8),
    Block(u8),
    Blocks(u8),
    Cluster(u8),
    Clusters(u8),
    BlockInCluster(u8),
    BlocksInCluster(u8),
    Lane,
    Warp,
    Multiprocessor,
    Multiprocessors,
    WarpsPerMultiprocessor,
    Grid,
    /// The lanes before the thread's own, that lane, and those after it.
    LaneMask {
        before: bool,
        own: bool,
        after: bool,
    },
    IsExplicitCluster,
    Rank,
    Ranks,
    DynamicShared,
    TotalShared,
    Workspace {
        high: bool,
    },
    Time {
        high: bool,
    },
}
