//! Decoded code. The frequent operations are cases of the interpreter, and the rest are closures.

use super::Outcome;
use super::address::Space;
use super::thread::Cpu;
use crate::ptx::Bounds;

/// A 64-bit register of the current frame or, with the top bit set, a constant of the function.
///
/// The bits above a register's declared width are arbitrary, except that a predicate is exactly 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot(pub u32);

impl Slot {
    /// The local address of the frame.
    pub const FRAME: Slot = Slot(0);
    pub const CARRY: Slot = Slot(1);
    /// Takes unwanted results, and fills unused operands.
    pub const SINK: Slot = Slot(2);
    pub const RESERVED: u32 = 3;
    pub const CONSTANT: u32 = 1 << 31;
}

pub type Compute = Box<dyn Fn(u64, u64, u64) -> u64 + Send + Sync>;
pub type Effect = Box<dyn Fn(&mut Cpu) -> Outcome<Flow> + Send + Sync>;

/// A comparison of integers, which can also do the work of the branch behind it.
#[derive(Clone, Copy)]
pub struct Test {
    pub spare: u8,
    pub negate: bool,
    /// The result on which to jump to `target`.
    pub jump_on: Option<bool>,
    pub target: u32,
}

/// A `spare` is the number of high bits that lie outside the operands' type.
#[repr(u8)]
pub enum Op {
    Move,
    Add,
    Subtract,
    /// `a * b + c`
    MultiplyAdd,
    WideUnsigned {
        spare: u8,
    },
    WideSigned {
        spare: u8,
    },
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRightUnsigned {
        spare: u8,
    },
    ShiftRightSigned {
        spare: u8,
    },
    /// `a << left >> right`
    FieldUnsigned {
        left: u8,
        right: u8,
    },
    FieldSigned {
        left: u8,
        right: u8,
    },
    /// The low bits of `a`, with `b` above them.
    Join {
        low: u8,
    },
    Equal(Test),
    LessUnsigned(Test),
    LessSigned(Test),
    /// `if c { a } else { b }`
    Select,
    Jump {
        target: u32,
    },
    /// Jumps if the predicate `a` equals `when`.
    Branch {
        target: u32,
        when: bool,
    },
    /// Reads from `a + offset`. A load that `polls` may be waiting for another thread's store.
    Load {
        space: Space,
        size: u8,
        polls: bool,
        offset: i32,
    },
    /// Writes `b` to `a + offset`.
    Store {
        space: Space,
        size: u8,
        offset: i32,
    },
    /// Stands before an instruction that synchronises. A thread in a convoy leaves it here.
    Scatter,
    Compute(Compute),
    Effect(Effect),
}

impl Op {
    pub fn test(&mut self) -> Option<&mut Test> {
        if let Op::Equal(test) | Op::LessUnsigned(test) | Op::LessSigned(test) = self { Some(test) } else { None }
    }

    pub fn target(&mut self) -> Option<&mut u32> {
        match self {
            Op::Jump { target } | Op::Branch { target, .. } => Some(target),
            _ => self.test().filter(|test| test.jump_on.is_some()).map(|test| &mut test.target),
        }
    }
}

pub struct Step {
    pub op: Op,
    pub d: Slot,
    pub a: Slot,
    pub b: Slot,
    pub c: Slot,
}

/// What follows an effect.
pub enum Flow {
    Next,
    /// It touched memory that other threads see, so one of them may run now.
    Accessed,
    /// It changed the thread's frame or position.
    Moved,
    Pause(Pause),
}

/// Why a thread gave up the processor.
#[derive(Clone, Copy, PartialEq)]
pub enum Pause {
    Preempted,
    Scatter,
    Sleep {
        nanoseconds: u32,
    },
    /// For the other lanes of the collective that the thread holds.
    Collective,
    ClusterArrive,
    ClusterWait,
    Exit,
}

/// A place in a frame, or among a kernel's parameters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub offset: u64,
    pub size: u64,
}

#[derive(Default)]
pub struct Function {
    pub name: String,
    /// Ends with a return, and every target lies inside it.
    pub steps: Vec<Step>,
    pub constants: Vec<u64>,
    pub slots: u32,
    pub frame_bytes: u64,
    pub frame_align: u64,
    pub parameters: Vec<Field>,
    pub result: Field,
    /// Only a kernel has them.
    pub bounds: Option<Bounds>,
    /// The text of the instructions, one after another.
    pub listing: String,
    /// For each instruction, its first step and its start in `listing`.
    pub origins: Vec<(u32, u32)>,
    pub calls_pointers: bool,
    pub uses: Vec<Symbol>,
}

impl Function {
    pub fn instruction_at(&self, step: u32) -> &str {
        let next = self.origins.partition_point(|&(first, _)| first <= step);
        let start = |index: usize| self.origins.get(index).map_or(self.listing.len(), |&(_, start)| start as usize);
        &self.listing[start(next.saturating_sub(1))..start(next)]
    }
}

/// An index into one of the program's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Function(usize),
    Global(usize),
    Shared(usize),
}

pub struct Global {
    pub name: String,
    pub address: u64,
    pub size: u64,
    pub uses: Vec<Symbol>,
}

pub struct Shared {
    /// None for an `extern` array, which is the launch's dynamic part.
    pub size: Option<u64>,
    pub align: u64,
}

#[derive(Default)]
pub struct Program {
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    pub shared: Vec<Shared>,
}
