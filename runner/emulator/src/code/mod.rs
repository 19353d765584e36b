//! Decoded programs, and the launches of their kernels.

pub mod access;
pub mod launch;
pub mod op;
pub mod runtime;
pub mod source;

use crate::lanes::WARP;
use crate::ptx::Bounds;
use access::Scope;
use op::{Slot, Step};
use source::Listing;
use std::sync::OnceLock;

/// A place in a frame, or among a kernel's parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Field {
    pub offset: u64,
    pub size: u64,
}

impl Field {
    pub fn after(self, base: u64) -> Field {
        Field { offset: base + self.offset, ..self }
    }
}

/// Where a call's arguments and result lie in the caller's frame.
pub struct Call {
    pub arguments: Vec<Field>,
    pub result: Field,
}

/// The storage of one slot in every lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Words(#[expect(dead_code, reason = "it is read as a `Row`")] pub [u64; WARP]);

/// The ways of synchronising that occur in some code. The checks do less for a kernel that lacks one.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// The widest scope at which it releases, other than by a barrier of a warp or of a whole block.
    pub widest_release: Option<Scope>,
    /// It has an access or a fence that acquires.
    pub acquires: bool,
    pub acquires_below_device: bool,
    pub has_acquire_fence: bool,
    pub has_updates: bool,
    pub syncs_parts_of_warps: bool,
    /// Whether it has strong loads of global memory, and of shared memory.
    pub polls_global: bool,
    pub polls_shared: bool,
    /// It has a strong access other than an addition whose result it drops, so that their order can show.
    pub shows_order: bool,
    /// It launches kernels, or puts other work in streams.
    pub submits_work: bool,
}

impl Habits {
    pub fn with(self, other: Habits) -> Habits {
        Habits {
            widest_release: self.widest_release.max(other.widest_release),
            acquires: self.acquires || other.acquires,
            acquires_below_device: self.acquires_below_device || other.acquires_below_device,
            has_acquire_fence: self.has_acquire_fence || other.has_acquire_fence,
            has_updates: self.has_updates || other.has_updates,
            syncs_parts_of_warps: self.syncs_parts_of_warps || other.syncs_parts_of_warps,
            polls_global: self.polls_global || other.polls_global,
            polls_shared: self.polls_shared || other.polls_shared,
            shows_order: self.shows_order || other.shows_order,
            submits_work: self.submits_work || other.submits_work,
        }
    }
}

#[derive(Default)]
pub struct Function {
    pub name: String,
    /// Ends with a return, and every target lies inside it.
    pub steps: Vec<Step>,
    pub calls: Vec<Call>,
    /// What the emulator lacks for each `Op::Gap`.
    pub gaps: Vec<String>,
    pub constants: Vec<u64>,
    constant_words: OnceLock<Vec<Words>>,
    pub slots: u32,
    /// The slots that some path reads before it writes them.
    pub unwritten: Vec<Slot>,
    pub frame_bytes: u64,
    pub frame_align: u64,
    pub parameters: Vec<Field>,
    pub result: Field,
    /// Only a kernel has them.
    pub bounds: Option<Bounds>,
    pub listing: Listing,
    pub habits: Habits,
    pub calls_pointers: bool,
    pub uses: Vec<Symbol>,
}

impl Function {
    /// Of a kernel.
    pub fn parameter_bytes(&self) -> u64 {
        self.parameters.last().map_or(0, |last| last.offset + last.size)
    }

    pub fn add_slot(&mut self) -> Slot {
        self.slots += 1;
        Slot(self.slots - 1)
    }

    pub fn add_constant(&mut self, value: u64) -> Slot {
        self.constants.push(value);
        Slot(Slot::CONSTANT + self.constants.len() as u32 - 1)
    }

    pub fn constant(&self, slot: Slot) -> Option<u64> {
        Some(self.constants[slot.0.checked_sub(Slot::CONSTANT)? as usize])
    }

    /// Each constant in every lane.
    pub fn constant_words(&self) -> &[Words] {
        self.constant_words.get_or_init(|| self.constants.iter().map(|&value| Words([value; WARP])).collect())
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
    /// The bytes that it starts with. Zeroes follow them.
    pub initial: Vec<u8>,
    pub uses: Vec<Symbol>,
}

/// The number of the shared variable that stands for the memory which the driver reserves in every block.
pub const RESERVED_SHARED: usize = 0;

pub struct Shared {
    pub name: std::sync::Arc<str>,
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
