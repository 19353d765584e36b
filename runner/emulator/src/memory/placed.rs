//! Allocations at addresses that outlive them: those of a graph, and mapped virtual memory.

use super::{Allocation, Memory, Origin};
use crate::error::Code;

impl Memory {
    /// Sets addresses aside for good. They stay out of bounds until something is placed there.
    pub fn set_aside(&mut self, size: u64, align: u64, origin: Origin) -> Result<u64, Code> {
        Code::OUT_OF_MEMORY.unless(size <= super::CAPACITY && align <= super::CAPACITY)?;
        self.arena.take(origin.side(), size, align).ok_or(Code::OUT_OF_MEMORY)
    }

    /// Makes an allocation of addresses that were set aside. Neither this nor freeing it changes the bytes.
    pub fn place(&mut self, start: u64, size: u64, origin: Origin, pool: usize) -> Allocation {
        let allocation = self.add(start, size, origin, pool);
        self.details[allocation.id.0 as usize].is_placed = true;
        allocation
    }

    /// Fills a whole block that was set aside with garbage again.
    pub fn spoil(&mut self, start: u64, size: u64) {
        self.arena.spoil(start, size);
    }

    pub fn is_placed(&self, allocation: &Allocation) -> bool {
        self.details[allocation.id.0 as usize].is_placed
    }

    /// Where the emulator keeps the byte at this address.
    pub fn bytes_of(&self, address: u64) -> *mut u8 {
        self.arena.bytes_of(address)
    }
}
