//! Global, managed and pinned memory: one reserved range of the host's address space, which both sides use directly.
//!
//! Allocations start on a granule and have an empty granule after them. A table holds the number of valid bytes in
//! each granule, so checking an access takes one load and no lock.

use crate::error::Code;
use std::collections::{BTreeMap, VecDeque};
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard};

pub const CAPACITY: u64 = 16 << 30;
const RANGE: u64 = 2 * CAPACITY;
const GRANULE: u64 = 256;
/// A multiple of every page size that Linux uses.
const PAGE: u64 = 64 << 10;
/// Freed blocks wait behind this many bytes of their size, so that a late access to one is likely to be caught.
const QUARANTINE: u64 = 1 << 20;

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
}

#[derive(Clone, Copy, Debug)]
pub struct Allocation {
    pub start: u64,
    pub size: u64,
    pub origin: Origin,
    /// The handle of its memory pool, or 0.
    pub pool: usize,
}

impl Allocation {
    pub fn end(&self) -> u64 {
        self.start + self.size
    }
}

pub struct Book {
    live: BTreeMap<u64, Allocation>,
    /// The starts of freed blocks, by span.
    freed: BTreeMap<u64, VecDeque<u64>>,
    untouched: u64,
    pub used: u64,
    heap_used: u64,
    pub heap_limit: u64,
}

pub struct Memory {
    base: u64,
    valid: &'static [AtomicU16],
    book: Mutex<Book>,
}

unsafe extern "C" {
    fn mmap(at: *mut c_void, size: usize, protection: c_int, flags: c_int, file: c_int, offset: i64) -> *mut c_void;
    fn madvise(at: *mut c_void, size: usize, advice: c_int) -> c_int;
}

/// Zeroed address space that costs nothing until it is written.
fn reserve(size: u64) -> *mut c_void {
    const READ_WRITE: c_int = 3;
    const PRIVATE_ANONYMOUS_NORESERVE: c_int = 0x4022;
    const DONT_DUMP: c_int = 16;
    // SAFETY: this makes a new mapping and touches no other.
    unsafe {
        let start = mmap(std::ptr::null_mut(), size as usize, READ_WRITE, PRIVATE_ANONYMOUS_NORESERVE, -1, 0);
        assert!(start as isize != -1, "cannot reserve {size} bytes of address space; raise `ulimit -v`");
        madvise(start, size as usize, DONT_DUMP);
        start
    }
}

pub static MEMORY: LazyLock<Memory> = LazyLock::new(|| {
    let base = reserve(RANGE) as u64;
    let granules = RANGE / GRANULE;
    Memory {
        base,
        // SAFETY: the mapping is large enough, zeroed and never unmapped.
        valid: unsafe { std::slice::from_raw_parts(reserve(2 * granules).cast(), granules as usize) },
        book: Mutex::new(Book {
            live: BTreeMap::new(),
            freed: BTreeMap::new(),
            untouched: base + GRANULE,
            used: 0,
            heap_used: 0,
            heap_limit: 8 << 20,
        }),
    }
});

fn span(size: u64) -> u64 {
    size.next_multiple_of(GRANULE) + GRANULE
}

impl Memory {
    pub fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap()
    }

    pub fn is_reserved(&self, address: u64) -> bool {
        address.wrapping_sub(self.base) < RANGE
    }

    /// Whether the byte lies in an allocation other than a registered one.
    #[inline]
    pub fn is_valid(&self, address: u64) -> bool {
        let granule = self.valid.get((address.wrapping_sub(self.base) / GRANULE) as usize);
        granule.is_some_and(|valid| address % GRANULE < valid.load(Relaxed).into())
    }

    fn mark(&self, start: u64, size: u64, valid: bool) {
        let granules = &self.valid[((start - self.base) / GRANULE) as usize..];
        for (granule, offset) in granules.iter().zip((0..size).step_by(GRANULE as usize)) {
            granule.store(if valid { (size - offset).min(GRANULE) as u16 } else { 0 }, Relaxed);
        }
    }

    /// Returns zeroed memory.
    pub fn allocate(&self, size: u64, align: u64, origin: Origin, pool: usize) -> Result<u64, Code> {
        let mut book = self.book();
        let heap = if origin == Origin::Heap { size } else { 0 };
        let fits = size <= CAPACITY - book.used && heap <= book.heap_limit.saturating_sub(book.heap_used);
        Code::OUT_OF_MEMORY.unless(fits && align <= CAPACITY)?;
        let span = span(size);
        let reusable = book.freed.get_mut(&span).filter(|freed| freed.len() as u64 * span > QUARANTINE);
        let start = match reusable.filter(|_| align <= GRANULE).and_then(VecDeque::pop_front) {
            Some(start) => start,
            None => {
                let start = book.untouched.next_multiple_of(align.max(GRANULE));
                Code::OUT_OF_MEMORY.unless(self.is_reserved(start + span))?;
                book.untouched = start + span;
                start
            }
        };
        book.used += size;
        book.heap_used += heap;
        book.live.insert(start, Allocation { start, size, origin, pool });
        self.mark(start, size, true);
        Ok(start)
    }

    pub fn register(&self, start: u64, size: u64) -> Result<(), Code> {
        Code::INVALID_VALUE.unless(start != 0 && size != 0 && start.checked_add(size).is_some())?;
        Code::ALREADY_REGISTERED.unless(self.before(start + size - 1).is_none_or(|other| other.end() <= start))?;
        self.book().live.insert(start, Allocation { start, size, origin: Origin::Registered, pool: 0 });
        Ok(())
    }

    /// Ends the allocation at `start`, if it has one of these origins.
    pub fn free(&self, start: u64, origins: &[Origin]) -> Result<(), Code> {
        let mut book = self.book();
        let found = book.live.get(&start).filter(|found| origins.contains(&found.origin));
        let Allocation { size, origin, .. } = *found.ok_or(Code::INVALID_VALUE)?;
        book.live.remove(&start);
        if origin != Origin::Registered {
            self.mark(start, size, false);
            // SAFETY: the block belongs to no allocation now.
            unsafe { erase(start, start + span(size)) };
            book.used -= size;
            book.heap_used -= if origin == Origin::Heap { size } else { 0 };
            book.freed.entry(span(size)).or_default().push_back(start);
        }
        Ok(())
    }

    /// The last allocation that starts at or before the address.
    pub fn before(&self, address: u64) -> Option<Allocation> {
        self.book().live.range(..=address).next_back().map(|(_, &allocation)| allocation)
    }

    pub fn find(&self, address: u64) -> Option<Allocation> {
        self.before(address).filter(|allocation| address < allocation.end())
    }
}

/// Zeroes a range, and gives its whole pages back to the system.
unsafe fn erase(start: u64, end: u64) {
    const DONT_NEED: c_int = 4;
    let first = start.next_multiple_of(PAGE).min(end);
    let last = (end / PAGE * PAGE).max(first);
    // SAFETY: the caller owns the range, which is private anonymous memory.
    unsafe {
        (start as *mut u8).write_bytes(0, (first - start) as usize);
        (last as *mut u8).write_bytes(0, (end - last) as usize);
        if last > first {
            madvise(first as *mut c_void, (last - first) as usize, DONT_NEED);
        }
    }
}
