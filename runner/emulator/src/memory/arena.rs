//! The address space from which allocations come.
//!
//! Memory that the host may use is the host's own. Device memory has addresses that the host cannot touch, and its
//! bytes lie at a fixed distance from them.

use crate::random::{Garbage, Random};
use libc::{MAP_ANONYMOUS, MAP_FIXED, MAP_NORESERVE, MAP_PRIVATE, PROT_NONE, PROT_READ, PROT_WRITE, c_int};
use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::Write;
use std::os::fd::{AsRawFd, FromRawFd};

/// The addresses for each kind of memory.
const RANGE: u64 = 2 * super::CAPACITY;
/// Allocations start on a granule and have an empty one after them.
const GRANULE: u64 = 256;
/// An allocation of this size or more is mapped from a file of garbage, and so costs nothing until it is touched.
const SHEET: u64 = 1 << 20;
/// Freed blocks wait behind this many bytes of their size, so that a late access to one is likely to be caught.
const QUARANTINE: u64 = 4 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Host,
    Device,
}

pub struct Arena {
    /// The host's range, the device's addresses and the device's bytes follow it in this order.
    base: u64,
    /// For each side, the first address that was never given out.
    untouched: [u64; 2],
    /// The starts of freed blocks, by side and span.
    freed: BTreeMap<(Side, u64), VecDeque<u64>>,
    sheet: Option<File>,
    pub garbage: Garbage,
    random: Random,
}

/// Replaces whatever lies at `start`, unless that is 0.
unsafe fn map(start: u64, size: u64, protection: c_int, file: Option<&File>) -> u64 {
    let place = if start == 0 { 0 } else { MAP_FIXED };
    let flags = MAP_PRIVATE | MAP_NORESERVE | place | if file.is_some() { 0 } else { MAP_ANONYMOUS };
    // SAFETY: the caller owns the range.
    unsafe {
        let mapped = libc::mmap(start as _, size as usize, protection, flags, file.map_or(-1, File::as_raw_fd), 0);
        assert!(mapped != libc::MAP_FAILED, "cannot reserve {size} bytes of address space; raise `ulimit -v`");
        libc::madvise(mapped, size as usize, libc::MADV_DONTDUMP);
        mapped as u64
    }
}

/// The alignment of a block of this size, and the addresses that it takes.
fn layout(size: u64) -> (u64, u64) {
    let unit = if size >= SHEET { SHEET } else { GRANULE };
    (unit, (size + GRANULE).next_multiple_of(unit))
}

impl Arena {
    pub fn new(seed: u64) -> Arena {
        // SAFETY: the first call makes a new mapping, and the second changes a part of it.
        let base = unsafe {
            let base = map(0, 3 * RANGE + SHEET, PROT_READ | PROT_WRITE, None).next_multiple_of(SHEET);
            map(base + RANGE, RANGE, PROT_NONE, None);
            base
        };
        let (garbage, random) = (Garbage::new(seed), Random::new(seed, u64::MAX - 1));
        let untouched = [base + GRANULE, base + RANGE + GRANULE];
        Arena { base, untouched, freed: BTreeMap::new(), sheet: None, garbage, random }
    }

    pub fn addresses(&self, side: Side) -> std::ops::Range<u64> {
        let start = self.base + side as u64 * RANGE;
        start..start + RANGE
    }

    /// Where the bytes of an address really lie.
    pub fn bytes_of(&self, address: u64) -> *mut u8 {
        (address + if self.addresses(Side::Device).contains(&address) { RANGE } else { 0 }) as *mut u8
    }

    /// Returns the address of a block of garbage.
    pub fn take(&mut self, side: Side, size: u64, align: u64) -> Option<u64> {
        let (unit, span) = layout(size);
        let reusable = self.freed.get_mut(&(side, span)).filter(|freed| freed.len() as u64 * span > QUARANTINE);
        let start = match reusable.and_then(|freed| freed.pop_front_if(|start| start.is_multiple_of(align.max(unit)))) {
            Some(start) => start,
            None => {
                let start = self.untouched[side as usize].next_multiple_of(align.max(unit));
                self.untouched[side as usize] = Some(start + span).filter(|end| self.addresses(side).contains(end))?;
                start
            }
        };
        self.spoil(start, size);
        Some(start)
    }

    /// Fills a block with garbage.
    pub fn spoil(&mut self, start: u64, size: u64) {
        let (bytes, span) = (self.bytes_of(start), layout(size).1);
        if size < SHEET {
            // SAFETY: the block belongs to no other allocation.
            self.garbage.fill(unsafe { std::slice::from_raw_parts_mut(bytes, span as usize) }, &mut self.random);
        } else {
            let sheet = self.sheet();
            for offset in (0..span).step_by(SHEET as usize) {
                // SAFETY: as above.
                unsafe { map(bytes as u64 + offset, SHEET, PROT_READ | PROT_WRITE, Some(sheet)) };
            }
        }
    }

    /// Fills a block with zeroes.
    pub fn clear(&mut self, start: u64, size: u64) {
        let bytes = self.bytes_of(start);
        // SAFETY: the caller owns the block.
        unsafe {
            if size < SHEET {
                bytes.write_bytes(0, size as usize);
            } else {
                map(bytes as u64, layout(size).1, PROT_READ | PROT_WRITE, None);
            }
        }
    }

    pub fn give_back(&mut self, side: Side, start: u64, size: u64) {
        // This returns a large block's pages, and keeps the old values from a host that still reads them.
        self.clear(start, size);
        self.freed.entry((side, layout(size).1)).or_default().push_back(start);
    }

    fn sheet(&mut self) -> &File {
        self.sheet.get_or_insert_with(|| {
            // SAFETY: the name ends in a NUL.
            let descriptor = unsafe { libc::memfd_create(c"garbage".as_ptr(), libc::MFD_CLOEXEC) };
            assert!(descriptor >= 0, "cannot make a file in memory: {}", std::io::Error::last_os_error());
            // SAFETY: the descriptor is new.
            let mut file = unsafe { File::from_raw_fd(descriptor) };
            let mut bytes = vec![0; SHEET as usize];
            self.garbage.fill(&mut bytes, &mut self.random);
            file.write_all(&bytes).expect("a file in memory has room");
            file
        })
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        // SAFETY: the range is the arena's own.
        unsafe { libc::munmap(self.base as _, 3 * RANGE as usize) };
    }
}
