//! State spaces, the checks on every access, and the accesses themselves.
//!
//! Global and constant addresses are the host's. Local and shared addresses have 32 bits, and appear in the generic
//! space under a fixed upper half.

use super::Outcome;
use super::code::Slot;
use super::thread::Cpu;
use crate::error::{Code, Stop};
use crate::memory::{Allocation, MEMORY, Origin};
use std::sync::atomic::Ordering::{Acquire, Release, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

pub const LOCAL_WINDOW: u64 = 0x10;
pub const SHARED_WINDOW: u64 = 0x11;
const CODE_WINDOW: u64 = 0x12;

/// The kernel's parameters lie at this local address, and those of other functions in their frames.
pub const PARAMETERS: u64 = 1 << 31;
/// A shared address holds the block's rank in its cluster above these bits.
pub const RANK_SHIFT: u32 = 24;
/// The first shared and the first local address, so that no variable lies at null.
pub const FIRST_ADDRESS: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    Generic,
    Global,
    Shared,
    Local,
}

impl Space {
    /// Never `Generic`.
    #[inline]
    pub fn of(self, address: u64) -> Space {
        match (self, address >> 32) {
            (Space::Generic, LOCAL_WINDOW) => Space::Local,
            (Space::Generic, SHARED_WINDOW) => Space::Shared,
            (Space::Generic, _) => Space::Global,
            _ => self,
        }
    }
}

pub fn function_address(index: usize) -> u64 {
    (CODE_WINDOW << 32) + 16 * index as u64
}

pub fn function_at(address: u64) -> Option<usize> {
    (address >> 32 == CODE_WINDOW && address.is_multiple_of(16)).then_some(address as u32 as usize / 16)
}

/// A memory operand.
#[derive(Clone, Copy)]
pub struct Address {
    pub space: Space,
    pub base: Slot,
    pub offset: i32,
}

/// Zeroed bytes with room for the widest aligned access that starts in them.
#[derive(Default)]
pub struct Bytes(Vec<u128>);

impl Bytes {
    pub const WIDEST: u64 = 32;

    pub fn new(size: u64) -> Bytes {
        Bytes(vec![0; (size.next_multiple_of(Bytes::WIDEST) / 16) as usize])
    }

    pub fn size(&self) -> u64 {
        16 * self.0.len() as u64
    }

    pub fn grow_to(&mut self, size: u64) {
        if size > self.size() {
            self.0.resize((size.next_multiple_of(Bytes::WIDEST) / 16) as usize, 0);
        }
    }

    pub fn start(&mut self) -> *mut u8 {
        self.0.as_mut_ptr().cast()
    }

    pub fn as_mut(&mut self) -> &mut [u8] {
        // SAFETY: any bytes make a `u128`, and the length is that of the vector.
        unsafe { std::slice::from_raw_parts_mut(self.start(), self.size() as usize) }
    }
}

/// Memory that was checked for one aligned access, to be used at once.
#[derive(Clone, Copy)]
pub struct Cell {
    pointer: *mut u8,
    size: u8,
    pub space: Space,
}

/// Runs the expression with the cell as an atomic integer of its size. Host threads may be using the same bytes.
macro_rules! as_atomic {
    ($cell:ident, $atomic:ident => $work:expr) => {
        as_atomic!($cell, $atomic, $work, 4 AtomicU32, 8 AtomicU64, 1 AtomicU8, _ AtomicU16)
    };
    ($cell:ident, $atomic:ident, $work:expr, $($size:tt $type:ty),*) => {
        match $cell.size {
            $($size => {
                // SAFETY: a cell is valid and aligned for its size.
                let $atomic = unsafe { <$type>::from_ptr($cell.pointer.cast()) };
                $work
            })*
        }
    };
}

impl Cell {
    #[inline]
    pub fn load(self) -> u64 {
        as_atomic!(self, atomic => atomic.load(Acquire) as _)
    }

    #[inline]
    pub fn store(self, value: u64) {
        as_atomic!(self, atomic => atomic.store(value as _, Release));
    }

    /// Returns the value that was found.
    #[inline]
    pub fn compare_exchange(self, expected: u64, new: u64) -> u64 {
        as_atomic!(self, atomic => match atomic.compare_exchange(expected as _, new as _, SeqCst, SeqCst) {
            Ok(found) | Err(found) => found as _,
        })
    }

    /// One of the equal parts of a vector.
    pub fn part(self, index: usize, size: u8) -> Cell {
        assert!((index + 1) * usize::from(size) <= self.size.into());
        Cell { pointer: self.pointer.wrapping_add(index * usize::from(size)), size, ..self }
    }

    /// Replaces the value in one atomic step, and returns the old one.
    #[inline]
    pub fn update(self, change: impl Fn(u64) -> u64) -> u64 {
        let mut old = self.load();
        loop {
            match self.compare_exchange(old, change(old)) {
                found if found == old => return old,
                found => old = found,
            }
        }
    }

    pub fn exchange_128(self, new: [u64; 2]) -> [u64; 2] {
        let mut old = [0; 2];
        loop {
            match self.compare_exchange_128(old, new) {
                found if found == old => return old,
                found => old = found,
            }
        }
    }

    #[cfg(target_arch = "x86_64")]
    pub fn compare_exchange_128(self, expected: [u64; 2], new: [u64; 2]) -> [u64; 2] {
        assert_eq!(self.size, 16);
        let [mut low, mut high] = expected;
        // SAFETY: the cell is valid and aligned. The compiler reserves rbx, so it is swapped in and out.
        unsafe {
            std::arch::asm!(
                "xchg rsi, rbx",
                "lock cmpxchg16b [rdi]",
                "mov rbx, rsi",
                in("rdi") self.pointer,
                inout("rsi") new[0] => _,
                in("rcx") new[1],
                inout("rax") low,
                inout("rdx") high,
                options(nostack),
            );
        }
        [low, high]
    }

    /// Atomic among device threads, which share one host thread, but not against the host.
    #[cfg(not(target_arch = "x86_64"))]
    pub fn compare_exchange_128(self, expected: [u64; 2], new: [u64; 2]) -> [u64; 2] {
        let found = [0, 1].map(|half| self.part(half, 8).load());
        if found == expected {
            (0..2).for_each(|half| self.part(half, 8).store(new[half]));
        }
        found
    }
}

impl Cpu<'_> {
    /// Checks an access whose size is a power of two. Only its first byte need lie in bounds, since an aligned word
    /// may overlap the end of an allocation.
    #[inline(always)]
    pub fn cell(&mut self, space: Space, address: u64, size: u8) -> Outcome<Cell> {
        let space = space.of(address);
        let low = u64::from(address as u32);
        let pointer = match space {
            Space::Local if (FIRST_ADDRESS..self.thread.stack_top).contains(&low) => {
                Some(self.thread.stack.start().wrapping_add((low - FIRST_ADDRESS) as usize))
            }
            Space::Local => self.parameters.at(low.wrapping_sub(PARAMETERS)),
            Space::Shared => self.shared.at(low),
            _ => self.memory.is_valid(address).then_some(address as *mut u8),
        };
        match pointer {
            Some(pointer) if address & (u64::from(size) - 1) == 0 => Ok(Cell { pointer, size, space }),
            _ => registered_or_fault(space, address, size),
        }
    }

    pub fn address(&self, operand: Address) -> u64 {
        self.get(operand.base).wrapping_add_signed(operand.offset.into())
    }

    #[inline(always)]
    pub fn cell_at(&mut self, operand: Address, size: u8) -> Outcome<Cell> {
        self.cell(operand.space, self.address(operand), size)
    }

    pub fn read(&mut self, space: Space, address: u64, size: u8) -> Outcome<u64> {
        Ok(self.cell(space, address, size)?.load())
    }

    pub fn write(&mut self, space: Space, address: u64, size: u8, value: u64) -> Outcome<()> {
        self.activity.changed = true;
        self.cell(space, address, size).map(|cell| cell.store(value))
    }

    pub fn read_string(&mut self, address: u64) -> Outcome<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            match self.read(Space::Generic, address.wrapping_add(text.len() as u64), 1)? {
                0 => return Ok(text),
                byte => text.push(byte as u8),
            }
        }
    }
}

/// The kernel's parameters.
#[derive(Clone, Copy)]
pub struct Parameters {
    pub start: *mut u8,
    pub size: u64,
}

impl Parameters {
    #[inline]
    fn at(self, offset: u64) -> Option<*mut u8> {
        (offset < self.size).then(|| self.start.wrapping_add(offset as usize))
    }
}

/// The shared memory of every block in a cluster.
#[derive(Clone, Copy)]
pub struct SharedMemory {
    pub start: *mut u8,
    pub blocks: u64,
    /// Of each block.
    pub size: u64,
}

impl SharedMemory {
    pub fn stride(size: u64) -> u64 {
        size.next_multiple_of(Bytes::WIDEST)
    }

    #[inline]
    fn at(self, address: u64) -> Option<*mut u8> {
        let (rank, offset) = (address >> RANK_SHIFT, (address % (1 << RANK_SHIFT)).wrapping_sub(FIRST_ADDRESS));
        (rank < self.blocks && offset < self.size)
            .then(|| self.start.wrapping_add((rank * SharedMemory::stride(self.size) + offset) as usize))
    }
}

/// Whether this is the element just after a block from a kernel's `malloc`. Reading it does no harm on a GPU, and
/// libcu++'s tests of discrete distributions do so, and discard the value.
#[cold]
pub fn follows_heap_block(address: u64, size: u8) -> bool {
    let ends_here = |block: Allocation| block.origin == Origin::Heap && block.end() == address;
    address.is_multiple_of(size.into()) && MEMORY.before(address).is_some_and(ends_here)
}

#[cold]
fn registered_or_fault(space: Space, address: u64, size: u8) -> Outcome<Cell> {
    let (name, shown) = match space {
        Space::Shared => ("shared", u64::from(address as u32)),
        Space::Local => ("local", u64::from(address as u32)),
        _ => ("global", address),
    };
    let access = || format!("{size}-byte access to {name} address {shown:#x}");
    if !address.is_multiple_of(size.into()) {
        return Err(Stop::fault(Code::MISALIGNED, format!("misaligned {}", access())));
    }
    let neighbour = MEMORY.before(address + (u64::from(size) - 1)).filter(|_| space == Space::Global);
    let hint = match neighbour {
        Some(allocation) if address < allocation.end() => return Ok(Cell { pointer: address as *mut u8, size, space }),
        Some(allocation) if address - allocation.end() < 256 => {
            format!(" (offset {} of an allocation of {} bytes)", address - allocation.start, allocation.size)
        }
        _ => String::new(),
    };
    Err(Stop::fault(Code::ILLEGAL_ADDRESS, format!("out of bounds {}{hint}", access())))
}
