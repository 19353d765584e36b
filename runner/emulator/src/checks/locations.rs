//! The locations of one allocation, found by address.

use super::clock::Stamp;
use super::map::Join;
use super::order::Release;
use super::values::Location;
use crate::code::access::WIDEST;
use crate::lanes::{self, WARP};
use crate::memory::Allocation;

const PAGE: usize = 512;
/// So many locations fit the host's caches.
const FEW: usize = 4096;

/// They do not overlap.
#[derive(Default)]
pub struct Locations {
    all: Vec<Location>,
    /// For each slot of the allocation, the number of the location that covers it, counted from 1, or else 0.
    pages: Vec<Option<Box<[u32; PAGE]>>>,
    /// The address of the first slot.
    base: u64,
    /// A slot has `1 << shift` bytes, as the narrowest location so far.
    shift: u32,
    /// Some were dropped for lack of room, and who had read them is lost.
    pub are_incomplete: bool,
}

impl Locations {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    #[inline(always)]
    fn index_at(&self, address: u64) -> Option<usize> {
        let slot = (address.wrapping_sub(self.base) >> self.shift) as usize;
        (self.pages.get(slot / PAGE)?.as_ref()?[slot % PAGE] as usize).checked_sub(1)
    }

    /// The location that holds this byte.
    pub fn at(&self, address: u64) -> Option<&Location> {
        self.index_at(address).map(|index| &self.all[index])
    }

    pub fn at_mut(&mut self, address: u64) -> Option<&mut Location> {
        self.index_at(address).map(|index| &mut self.all[index])
    }

    /// An address in each slot that the bytes touch.
    #[inline(always)]
    fn slots(&self, address: u64, size: u8) -> impl Iterator<Item = u64> + use<> {
        let shift = self.shift;
        (0..(u64::from(size) >> shift).max(1)).map(move |slot| address + (slot << shift))
    }

    #[inline(always)]
    pub fn overlaps(&self, address: u64, size: u8) -> bool {
        !self.all.is_empty() && self.slots(address, size).any(|at| self.index_at(at).is_some())
    }

    fn enter(&mut self, index: usize) {
        for address in self.slots(self.all[index].address, self.all[index].size) {
            let slot = ((address - self.base) >> self.shift) as usize;
            if slot / PAGE >= self.pages.len() {
                self.pages.resize(slot / PAGE + 1, None);
            }
            self.pages[slot / PAGE].get_or_insert_with(|| Box::new([0; PAGE]))[slot % PAGE] = index as u32 + 1;
        }
    }

    fn enter_all(&mut self) {
        self.pages.clear();
        (0..self.all.len()).for_each(|index| self.enter(index));
    }

    /// Where there are too many for the host's caches, has the lanes' misses overlap before any is waited for.
    #[inline(always)]
    pub fn prefetch(&self, addresses: &[u64; WARP], lanes: u32) {
        if self.all.len() > FEW {
            let sizes = lanes::each(lanes)
                .filter_map(|lane| self.at(addresses[lane]))
                .map(|location| u64::from(location.size) + location.newest.value as u64);
            std::hint::black_box(sizes.fold(0, u64::wrapping_add));
        }
    }

    /// Finds the location of an access, or makes and counts it.
    #[inline(always)]
    pub fn open(&mut self, allocation: &Allocation, (address, size): (u64, u8), made: &mut usize) -> &mut Location {
        match self.index_at(address).filter(|&index| self.all[index].size >= size) {
            Some(index) => &mut self.all[index],
            None => {
                *made += 1;
                self.add(allocation, address, size)
            }
        }
    }

    /// On the hardware, strong accesses that overlap synchronise whatever their sizes, so a wider location takes in the
    /// narrower ones.
    #[inline(never)]
    fn add(&mut self, allocation: &Allocation, address: u64, size: u8) -> &mut Location {
        if self.all.is_empty() || size.ilog2() < self.shift {
            (self.base, self.shift) = (allocation.start - allocation.start % WIDEST, size.ilog2());
            self.enter_all();
        }
        let mut release = Release::default();
        let mut next = address;
        while next < address + u64::from(size) {
            let Some(index) = self.index_at(next) else {
                next += 1 << self.shift;
                continue;
            };
            let narrower = self.all.swap_remove(index);
            release.join(&narrower.newest.release);
            next += u64::from(narrower.size);
            if index < self.all.len() {
                self.enter(index);
            }
        }
        self.all.push(Location::new(allocation, address, size, release));
        self.enter(self.all.len() - 1);
        self.all.last_mut().expect("it was just added")
    }

    /// Drops the locations at which no device thread has released anything.
    pub fn prune(&mut self, has_ended: impl Fn(Stamp) -> bool) {
        self.all.retain(|location| {
            let is_written = location.stores_from(0).any(|store| store.writer.is_some());
            let keep = location.has_release;
            let mut readers = location.stores_from(0).flat_map(|store| &store.readers);
            self.are_incomplete |= !keep && is_written && readers.any(|&reader| !has_ended(reader));
            keep
        });
        self.enter_all();
    }
}
