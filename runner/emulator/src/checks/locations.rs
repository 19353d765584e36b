//! The locations of one allocation, found by address.

use super::briefs::{Brief, Briefs, User};
use super::clock::Stamp;
use super::lists;
use super::order::{Release, View};
use super::streak::{Course, Streak};
use super::values::Location;
use crate::code::access::WIDEST;
use crate::lanes::{self, WARP};
use crate::memory::Allocation;
use crate::memory::spot::{prefetch, prefetch_whole};

const PAGE: usize = 512;
/// So many locations fit the host's caches.
const FEW: usize = 4096;

/// What is known of the bytes of one slot: nothing, a brief, or the number of their location counted from 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Slot(u32);

impl Slot {
    const IS_BRIEF: u32 = 1 << Brief::BITS;

    #[inline(always)]
    fn index(self) -> Option<usize> {
        (self.0 as i32 > 0).then(|| self.0 as usize - 1)
    }

    #[inline(always)]
    fn brief(self) -> Option<Brief> {
        (self.0 & Slot::IS_BRIEF != 0).then(|| Brief::from_bits(self.0))
    }
}

/// They do not overlap.
#[derive(Default)]
pub struct Locations {
    all: Vec<Location>,
    /// Each stands for a location of one slot.
    briefs: Briefs,
    brief_count: usize,
    /// It must end before anything else looks at the values of the locations.
    pub streak: Option<Box<Streak>>,
    pages: Vec<Option<Box<[Slot; PAGE]>>>,
    /// The address of the first slot.
    base: u64,
    /// A slot has `1 << shift` bytes, as the narrowest location so far.
    shift: u32,
    /// Some were dropped for lack of room, and who had read them is lost.
    pub are_incomplete: bool,
    /// Some strong write is in no location or brief.
    pub has_unlisted_writes: bool,
}

impl Locations {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.all.len() + self.brief_count
    }

    #[inline(always)]
    fn place_of_slot(&self, address: u64) -> Option<&Slot> {
        let number = (address.wrapping_sub(self.base) >> self.shift) as usize;
        Some(&self.pages.get(number / PAGE)?.as_ref()?[number % PAGE])
    }

    #[inline(always)]
    pub fn slot(&self, address: u64) -> Slot {
        self.place_of_slot(address).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn set_slot(&mut self, address: u64, slot: Slot) {
        #[cold]
        fn new_page() -> Box<[Slot; PAGE]> {
            Box::new([Slot::default(); PAGE])
        }
        let number = ((address - self.base) >> self.shift) as usize;
        if number / PAGE >= self.pages.len() {
            self.pages.resize(number / PAGE + 1, None);
        }
        self.pages[number / PAGE].get_or_insert_with(new_page)[number % PAGE] = slot;
    }

    /// The slot's location, unless it has none or only a brief.
    #[inline(always)]
    pub fn full(&mut self, slot: Slot) -> Option<&mut Location> {
        slot.index().map(|index| &mut self.all[index])
    }

    /// As `Location::was_read_before`, for the location that holds this byte.
    pub fn was_read_before(&self, address: u64, view: &View, lane: usize, writer: Stamp) -> bool {
        let (slot, was_read) = (self.slot(address), |location: &Location| location.was_read_before(view, lane, writer));
        match slot.brief() {
            Some(brief) => was_read(&self.briefs.location(brief, address, 1 << self.shift)),
            None => slot.index().is_some_and(|index| was_read(&self.all[index])),
        }
    }

    /// An address in each slot that the bytes touch.
    #[inline(always)]
    fn slots(&self, address: u64, size: u8) -> impl Iterator<Item = u64> + use<> {
        let shift = self.shift;
        (0..(u64::from(size) >> shift).max(1)).map(move |slot| address + (slot << shift))
    }

    #[inline(always)]
    pub fn overlaps(&self, address: u64, size: u8) -> bool {
        self.slots(address, size).any(|at| self.slot(at) != Slot::default())
    }

    fn enter(&mut self, index: usize) {
        for address in self.slots(self.all[index].address, self.all[index].size) {
            self.set_slot(address, Slot(index as u32 + 1));
        }
    }

    /// Each with its address.
    fn all_briefs(&self) -> impl Iterator<Item = (u64, Brief)> {
        let pages = self.pages.iter().enumerate().filter_map(|(number, page)| Some((number * PAGE, page.as_ref()?)));
        let slots = pages.flat_map(|(first, page)| (first as u64..).zip(page.iter()));
        slots.filter_map(|(number, slot)| Some((self.base + (number << self.shift), slot.brief()?)))
    }

    /// Forgets the briefs.
    fn enter_all(&mut self) {
        self.pages.clear();
        (self.briefs, self.brief_count) = Default::default();
        (0..self.all.len()).for_each(|index| self.enter(index));
    }

    /// Where there are too many for the host's caches, has the lanes' misses overlap before any is waited for.
    #[inline(always)]
    pub fn prefetch(&self, allocation: &Allocation, addresses: &[u64; WARP], lanes: u32) {
        if self.len() <= FEW || lanes.is_power_of_two() {
            return;
        }
        for lane in lanes::each(lanes) {
            prefetch(allocation.bytes_at(addresses[lane]));
            self.place_of_slot(addresses[lane]).inspect(|&slot| prefetch(slot));
        }
        if self.all.len() > FEW {
            let slots = || lanes::each(lanes).map(|lane| self.slot(addresses[lane]));
            for slot in slots() {
                slot.index().inspect(|&index| prefetch_whole(&self.all[index]));
                slot.brief().filter(|brief| brief.is_written()).inspect(|&brief| self.briefs.prefetch(brief));
            }
            slots().filter_map(Slot::index).for_each(|index| self.all[index].prefetch_lists());
        }
    }

    /// The brief of a slot without a location, which may be empty, if it can take a quiet access of this size.
    #[inline(always)]
    pub fn brief_for(
        &mut self,
        allocation: &Allocation,
        (slot, size): (Slot, u8),
        follows_updates: bool,
    ) -> Option<Brief> {
        if self.len() == 0 {
            self.set_slot_size(allocation, size);
        }
        let brief = slot.brief().unwrap_or_default();
        (size == 1 << self.shift && self.briefs.can_extend(brief, follows_updates)).then_some(brief)
    }

    /// Adds an access to what `brief_for` gave.
    #[inline(always)]
    pub fn extend_brief(
        &mut self,
        (address, brief): (u64, Brief),
        user: (&User, usize),
        found: u64,
        written: Option<u64>,
    ) {
        self.brief_count += usize::from(brief.len() == 0);
        let extended = self.briefs.extend(brief, user, found, written);
        self.set_slot(address, Slot(Slot::IS_BRIEF | extended.to_bits()));
    }

    #[inline(always)]
    pub fn end_streak(&mut self) {
        if let Some(course) = self.streak.as_mut().and_then(|streak| streak.course.take()) {
            self.enter_streak(course);
        }
    }

    #[inline(never)]
    fn enter_streak(&mut self, Course { stamp, is_update, .. }: Course) {
        let Some(streak) = self.streak.as_deref().filter(|streak| streak.stored_by(0).next().is_some()) else { return };
        for lane in lanes::each(stamp.lanes) {
            let index = self.slot(streak.addresses[lane]).index().expect("a streak is of full locations");
            let writer = Stamp { lanes: 1 << lane, ..stamp };
            streak.stored_by(lane).for_each(|value| self.all[index].append(value, writer, is_update));
        }
    }

    /// Finds the location of an access, or makes and counts it.
    #[inline(always)]
    pub fn open(&mut self, allocation: &Allocation, (address, size): (u64, u8), made: &mut usize) -> &mut Location {
        self.end_streak();
        match self.slot(address).index().filter(|&index| self.all[index].size >= size) {
            Some(index) => &mut self.all[index],
            None => self.open_another(allocation, (address, size), made),
        }
    }

    #[inline(never)]
    fn open_another(&mut self, allocation: &Allocation, (address, size): (u64, u8), made: &mut usize) -> &mut Location {
        let location = match self.slot(address).brief().filter(|_| size.ilog2() <= self.shift) {
            Some(brief) => {
                self.brief_count -= 1;
                self.briefs.location(brief, address >> self.shift << self.shift, 1 << self.shift)
            }
            None => {
                *made += 1;
                self.new_location(allocation, address, size)
            }
        };
        lists::push(&mut self.all, location);
        self.enter(self.all.len() - 1);
        self.all.last_mut().expect("it was just added")
    }

    #[cold]
    fn set_slot_size(&mut self, allocation: &Allocation, size: u8) {
        let in_full = self.all_briefs().map(|(address, brief)| self.briefs.location(brief, address, 1 << self.shift));
        self.all.append(&mut in_full.collect());
        (self.base, self.shift) = (allocation.start - allocation.start % WIDEST, size.ilog2());
        self.enter_all();
    }

    /// On the hardware, strong accesses that overlap synchronise whatever their sizes, so a wider location takes in the
    /// narrower ones.
    fn new_location(&mut self, allocation: &Allocation, address: u64, size: u8) -> Location {
        if self.len() == 0 || size.ilog2() < self.shift {
            self.set_slot_size(allocation, size);
        }
        self.has_unlisted_writes |= self.overlaps(address, size);
        let mut release = Release::default();
        let mut next = address;
        while next < address + u64::from(size) {
            let Some(index) = self.slot(next).index() else {
                self.brief_count -= usize::from(self.slot(next).brief().is_some());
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
        let mut location = Location::new(address, size, 0, release);
        location.newest.value = location.spot(allocation).load();
        location
    }

    /// Drops the locations at which no device thread has released anything.
    pub fn prune(&mut self, has_ended: impl Fn(Stamp) -> bool) {
        self.end_streak();
        // A word's readers matter also where its write is no longer listed, or never was.
        let had_unlisted_writes = self.has_unlisted_writes;
        let is_needed = |(_, brief): (u64, Brief)| {
            (had_unlisted_writes || brief.is_written()) && self.briefs.is_read_by(brief, |reader| !has_ended(reader))
        };
        self.are_incomplete = self.are_incomplete || self.all_briefs().any(is_needed);
        self.has_unlisted_writes = had_unlisted_writes || self.all_briefs().any(|(_, brief)| brief.is_written());
        self.all.retain(|location| {
            let is_written = location.stores_from(0).any(|store| store.writer.is_some());
            let keep = location.has_release;
            let mut readers = location.stores_from(0).flat_map(|store| &store.readers);
            self.are_incomplete |=
                !keep && (had_unlisted_writes || is_written) && readers.any(|&reader| !has_ended(reader));
            self.has_unlisted_writes |= !keep;
            keep
        });
        self.enter_all();
    }
}
