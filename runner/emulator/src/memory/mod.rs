//! The device's allocations, and their bounds.

mod arena;
pub mod guard;
mod placed;
pub mod spot;
pub mod stack;

use crate::code::access::WIDEST;
use crate::error::Code;
use crate::random::{Garbage, Random};
use arena::{Arena, Side};
use std::collections::BTreeMap;
use std::sync::Arc;

pub const CAPACITY: u64 = 16 << 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Device,
    Managed,
    Pinned,
    /// The host's own memory, made visible by `cudaHostRegister`.
    Registered,
    /// From `malloc` in a kernel.
    Heap,
    Variable,
    ManagedVariable,
    Constant,
    /// One array of one block.
    Shared,
}

impl Origin {
    pub fn is_visible_to_host(self) -> bool {
        matches!(self, Origin::Managed | Origin::Pinned | Origin::Registered | Origin::ManagedVariable)
    }

    fn side(self) -> Side {
        if self.is_visible_to_host() { Side::Host } else { Side::Device }
    }
}

/// A small number that no other live allocation has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AllocationId(pub u32);

#[derive(Clone, Copy, Debug)]
pub struct Allocation {
    /// The generic address.
    pub start: u64,
    pub size: u64,
    pub origin: Origin,
    /// The handle of its memory pool, or 0.
    pub pool: usize,
    pub id: AllocationId,
    /// Where the emulator finds the first byte. There is room for an aligned access that starts at any of them.
    bytes: usize,
}

impl Allocation {
    pub fn end(&self) -> u64 {
        self.start + self.size
    }

    #[inline]
    pub fn contains(&self, address: u64) -> bool {
        address.wrapping_sub(self.start) < self.size
    }

    #[inline]
    pub fn bytes_at(&self, address: u64) -> *mut u8 {
        self.bytes.wrapping_add(address.wrapping_sub(self.start) as usize) as *mut u8
    }
}

/// What else is known of an allocation.
#[derive(Default)]
struct Details {
    /// A variable's, mangled.
    name: Option<Arc<str>>,
    /// The bytes of a shared array.
    _storage: Vec<u128>,
    /// Its addresses were set aside, and stay so when it is freed.
    is_placed: bool,
}

pub struct Memory {
    arena: Arena,
    /// All but shared memory, by address.
    live: BTreeMap<u64, Allocation>,
    /// Both by id. An id that is vacant keeps its last allocation.
    all: Vec<Allocation>,
    details: Vec<Details>,
    vacant: Vec<AllocationId>,
    pub used: u64,
    heap_used: u64,
    pub heap_limit: u64,
}

impl Memory {
    pub fn new(seed: u64) -> Memory {
        let (live, all, details, vacant) = Default::default();
        Memory { arena: Arena::new(seed), live, all, details, vacant, used: 0, heap_used: 0, heap_limit: 8 << 20 }
    }

    pub fn garbage(&self) -> &Garbage {
        &self.arena.garbage
    }

    pub fn device_addresses(&self) -> std::ops::Range<u64> {
        self.arena.addresses(Side::Device)
    }

    /// Whether the address is one that allocations get, so that it cannot be the host's ordinary memory.
    pub fn is_reserved(&self, address: u64) -> bool {
        [Side::Host, Side::Device].iter().any(|&side| self.arena.addresses(side).contains(&address))
    }

    fn new_id(&mut self) -> AllocationId {
        self.vacant.pop().unwrap_or_else(|| {
            self.details.push(Details::default());
            AllocationId(self.details.len() as u32 - 1)
        })
    }

    fn list(&mut self, allocation: Allocation) -> Allocation {
        match self.all.get_mut(allocation.id.0 as usize) {
            Some(vacant) => *vacant = allocation,
            None => self.all.push(allocation),
        }
        allocation
    }

    #[inline(always)]
    pub fn get(&self, id: AllocationId) -> &Allocation {
        &self.all[id.0 as usize]
    }

    fn add(&mut self, start: u64, size: u64, origin: Origin, pool: usize) -> Allocation {
        let bytes = self.arena.bytes_of(start) as usize;
        let allocation = Allocation { start, size, origin, pool, id: self.new_id(), bytes };
        self.live.insert(start, allocation);
        self.list(allocation)
    }

    /// The memory holds garbage.
    pub fn allocate(&mut self, size: u64, align: u64, origin: Origin, pool: usize) -> Result<Allocation, Code> {
        let heap = if origin == Origin::Heap { size } else { 0 };
        let fits = size <= CAPACITY - self.used && heap <= self.heap_limit.saturating_sub(self.heap_used);
        Code::OUT_OF_MEMORY.unless(fits && align <= CAPACITY)?;
        let start = self.arena.take(origin.side(), size, align).ok_or(Code::OUT_OF_MEMORY)?;
        self.used += size;
        self.heap_used += heap;
        Ok(self.add(start, size, origin, pool))
    }

    /// The memory holds zeroes.
    pub fn allocate_variable(&mut self, name: &str, size: u64, align: u64, origin: Origin) -> Result<Allocation, Code> {
        let variable = self.allocate(size, align, origin, 0)?;
        self.details[variable.id.0 as usize].name = Some(name.into());
        self.arena.clear(variable.start, size);
        Ok(variable)
    }

    /// Every block's shared memory has the same addresses, so `find` does not know it.
    pub fn allocate_shared(&mut self, name: &Arc<str>, start: u64, size: u64, random: &mut Random) -> Allocation {
        let id = self.new_id();
        // The bytes are aligned as their addresses are.
        let lead = (start % WIDEST) as usize;
        let room = (lead + size as usize).next_multiple_of(WIDEST as usize);
        let mut storage = vec![0u128; room / 16];
        // SAFETY: any bytes make a `u128`, and the vector has this many.
        let bytes = unsafe { std::slice::from_raw_parts_mut(storage.as_mut_ptr().cast::<u8>(), room) };
        self.arena.garbage.fill(bytes, random);
        self.details[id.0 as usize] = Details { name: Some(name.clone()), _storage: storage, is_placed: false };
        self.list(Allocation {
            start,
            size,
            origin: Origin::Shared,
            pool: 0,
            id,
            bytes: bytes.as_mut_ptr() as usize + lead,
        })
    }

    pub fn register(&mut self, start: u64, size: u64) -> Result<(), Code> {
        Code::INVALID_VALUE.unless(start != 0 && size != 0 && start.checked_add(size).is_some())?;
        Code::ALREADY_REGISTERED.unless(self.before(start + size - 1).is_none_or(|other| other.end() <= start))?;
        self.add(start, size, Origin::Registered, 0);
        Ok(())
    }

    pub fn free(&mut self, allocation: Allocation) {
        let Allocation { start, size, origin, id, .. } = allocation;
        let Details { is_placed, .. } = std::mem::take(&mut self.details[id.0 as usize]);
        self.vacant.push(id);
        if origin != Origin::Shared {
            self.live.remove(&start);
        }
        if !is_placed && !matches!(origin, Origin::Registered | Origin::Shared) {
            self.arena.give_back(origin.side(), start, size);
            self.used -= size;
            self.heap_used -= if origin == Origin::Heap { size } else { 0 };
        }
    }

    pub fn name(&self, allocation: &Allocation) -> Option<&str> {
        self.details[allocation.id.0 as usize].name.as_deref()
    }

    /// The last allocation that starts at or before the address.
    pub fn before(&self, address: u64) -> Option<Allocation> {
        self.live.range(..=address).next_back().map(|(_, &allocation)| allocation)
    }

    pub fn find(&self, address: u64) -> Option<Allocation> {
        self.before(address).filter(|allocation| allocation.contains(address))
    }

    /// As in "byte 8 of shared variable `slots`".
    pub fn describe(&self, allocation: &Allocation, address: u64) -> String {
        let name = self.name(allocation).map(crate::code::source::demangle).unwrap_or_default();
        let Allocation { start, size, .. } = *allocation;
        let whole = match allocation.origin {
            Origin::Shared => format!("shared variable `{name}`"),
            Origin::Variable | Origin::ManagedVariable | Origin::Constant => format!("variable `{name}`"),
            Origin::Device => format!("{size} bytes of device memory at {start:#x}"),
            Origin::Managed => format!("{size} bytes of managed memory at {start:#x}"),
            Origin::Pinned | Origin::Registered => format!("{size} bytes of pinned host memory at {start:#x}"),
            Origin::Heap => format!("{size} bytes of the device heap at {start:#x}"),
        };
        format!("byte {} of {whole}", address.wrapping_sub(allocation.start) as i64)
    }
}
