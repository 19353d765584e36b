//! Weak values: which stores a strong load may still return.
//!
//! A location is the bytes of a strong access. It keeps its last few stores in modification order, the order on which
//! all threads agree. Memory itself holds the newest. Forgetting an older store is always safe, since that only takes a
//! choice away.

use super::clock::{Stamp, TaskId, Time};
use super::map::Join;
use super::order::{Release, View};
use crate::code::access::Scope;
use crate::memory::Allocation;
use crate::memory::spot::Spot;
use rustc_hash::FxHashMap;

const MOST_STORES: usize = 8;
/// A store that more warps have read is not worth hiding from the rest.
const MANY_READERS: usize = 64;

pub struct Store {
    pub value: u128,
    /// None for what the host or a plain store left.
    pub writer: Option<Stamp>,
    /// Its number among the stores that the host can see, or 0.
    pub host_number: Time,
    /// A read-modify-write, before which no other value may be put.
    pub is_update: bool,
    pub release: Release,
    pub readers: Vec<Stamp>,
}

impl Store {
    fn found(value: u128, release: Release) -> Store {
        Store { value, writer: None, host_number: 0, is_update: false, release, readers: Vec::new() }
    }

    /// Only a thread's first read counts.
    pub fn add_reader(&mut self, reader: Stamp) {
        match self.readers.last_mut() {
            Some(last) if last.agent == reader.agent && last.lanes & reader.lanes != 0 => return,
            Some(last) if last.agent == reader.agent && last.time == reader.time => return last.lanes |= reader.lanes,
            _ => {}
        }
        if self.readers.len() >= MANY_READERS && self.readers.len() == self.readers.capacity() {
            let mut seen = FxHashMap::default();
            self.readers.retain(|reader| {
                let lanes: &mut u32 = seen.entry(reader.agent).or_default();
                let is_new = reader.lanes & !*lanes != 0;
                *lanes |= reader.lanes;
                is_new
            });
            self.readers.reserve(self.readers.len());
        }
        self.readers.push(reader);
    }

    /// Whether coherence keeps the thread from reading anything older.
    fn hides_older(&self, view: &View, lane: usize) -> bool {
        let is_settled = |writer: Stamp| view.tasks.get(writer.agent.task()).has_ended || view.must_see(lane, writer);
        self.writer.is_none_or(is_settled)
            || self.readers.len() >= MANY_READERS
            || self.readers.iter().rev().any(|&reader| view.must_see(lane, reader))
            || (self.host_number != 0 && view.has_heard_from_host(lane, self.host_number))
    }
}

pub struct Location {
    pub address: u64,
    pub size: u8,
    /// Oldest first, and never empty.
    pub stores: Vec<Store>,
    /// A device thread has released something here, so the location must not be forgotten.
    pub has_release: bool,
    pub last_task: Option<TaskId>,
}

impl Location {
    pub fn spot(&self, allocation: &Allocation) -> Spot {
        // SAFETY: a location is the bytes of an access that was checked against this allocation.
        unsafe { Spot::new(allocation.bytes_at(self.address), self.size) }
    }

    pub fn newest(&self) -> usize {
        self.stores.len() - 1
    }

    pub fn oldest_visible(&self, view: &View, lane: usize) -> usize {
        (1..self.stores.len()).rfind(|&index| self.stores[index].hides_older(view, lane)).unwrap_or(0)
    }

    /// Whether a new store may come directly after this one.
    pub fn has_room_after(&self, index: usize) -> bool {
        self.stores.get(index + 1).is_none_or(|next| !next.is_update)
    }

    /// Whether a thread within this scope has written or read any store after this one.
    pub fn is_used_after(&self, index: usize, view: &View, scope: Scope) -> bool {
        let mut users = self.stores[index + 1..].iter().flat_map(|store| store.writer.iter().chain(&store.readers));
        users.any(|user| view.are_within(scope, user.agent, view.agent))
    }

    pub fn insert_after(&mut self, index: usize, store: Store) {
        for later in self.stores[index + 1..].iter_mut().take_while(|later| later.is_update) {
            later.release.join(&store.release);
        }
        self.stores.insert(index + 1, store);
        if self.stores.len() > MOST_STORES {
            self.stores.remove(0);
        }
    }

    /// Starts again from a value that the host or a plain store left. That store may have changed only the neighbours
    /// of an 8-bit atomic, so what the location released stays.
    pub fn restart(&mut self, value: u128, from_host: Release) {
        let mut release = from_host;
        release.join(&self.stores[self.newest()].release);
        self.stores.clear();
        self.stores.push(Store::found(value, release));
    }

    /// PTX orders a strong store before whatever follows a read of it, or of a later store, even without an acquire.
    pub fn was_read_before(&self, view: &View, lane: usize, writer: Stamp) -> bool {
        let is_that_store = |store: &Store| {
            store.writer.is_some_and(|own| {
                own.agent == writer.agent && own.lanes & writer.lanes != 0 && own.time >= writer.time
            })
        };
        let since = self.stores.iter().rposition(is_that_store).unwrap_or(0);
        let mut readers = self.stores[since..].iter().flat_map(|store| &store.readers);
        readers.any(|&reader| view.lanes_before(lane, reader) != 0)
    }
}

/// The locations of one allocation, by address. They do not overlap.
#[derive(Default)]
pub struct Locations {
    by_address: FxHashMap<u64, Location>,
    /// The sizes that have occurred, as a set of bits.
    sizes: u8,
    /// Some were dropped for lack of room, and who had read them is lost.
    pub are_incomplete: bool,
}

impl Locations {
    pub fn len(&self) -> usize {
        self.by_address.len()
    }

    /// The location that holds all these bytes.
    pub fn around(&self, address: u64, size: u8) -> Option<&Location> {
        let sizes = [1u8, 2, 4, 8, 16].into_iter().filter(|&wider| wider >= size && self.sizes & wider != 0);
        sizes.into_iter().find_map(|wider| {
            self.by_address.get(&(address & !(u64::from(wider) - 1))).filter(|location| location.size >= wider)
        })
    }

    pub fn overlaps(&self, address: u64, size: u8) -> bool {
        self.around(address, size).is_some() || self.inside(address, size).any(|at| self.by_address.contains_key(&at))
    }

    /// Where narrower locations could start among these bytes.
    fn inside(&self, address: u64, size: u8) -> impl Iterator<Item = u64> + use<> {
        let narrowest = 1usize << self.sizes.trailing_zeros();
        let length = if narrowest < size.into() { size.into() } else { 0 };
        (address..address + length).step_by(narrowest)
    }

    /// Finds or makes the location of an access, and tells whether it is new. On the hardware, strong accesses that
    /// overlap synchronise whatever their sizes, so a wider one takes in the narrower locations.
    pub fn open(&mut self, allocation: &Allocation, address: u64, size: u8) -> (&mut Location, bool) {
        let existing = self.around(address, size).map(|location| location.address);
        if existing.is_none() {
            let mut release = Release::default();
            for narrower in self.inside(address, size).filter_map(|at| self.by_address.remove(&at)) {
                release.join(&narrower.stores[narrower.newest()].release);
            }
            let mut location = Location {
                address,
                size,
                stores: Vec::with_capacity(2),
                has_release: !release.is_empty(),
                last_task: None,
            };
            location.stores.push(Store::found(location.spot(allocation).load(), release));
            self.sizes |= size;
            self.by_address.insert(address, location);
        }
        (self.by_address.get_mut(&existing.unwrap_or(address)).expect("it exists by now"), existing.is_none())
    }

    /// Drops the locations at which no device thread has released anything.
    pub fn prune(&mut self, has_ended: impl Fn(Stamp) -> bool) {
        self.by_address.retain(|_, location| {
            let is_written = location.stores.iter().any(|store| store.writer.is_some());
            let keep = location.has_release;
            let mut readers = location.stores.iter().flat_map(|store| &store.readers);
            self.are_incomplete |= !keep && is_written && readers.any(|&reader| !has_ended(reader));
            keep
        });
    }
}
