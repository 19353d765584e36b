//! Weak values: which stores a strong load may still return.
//!
//! A location is the bytes of a strong access. It keeps its last few stores in modification order, the order on which
//! all threads agree. Memory itself holds the newest. Forgetting an older store is always safe, since that only takes a
//! choice away.

use super::clock::{Agent, Stamp, TaskId, Time};
use super::order::{Release, View};
use crate::code::access::Scope;
use crate::memory::Allocation;
use crate::memory::spot::{Spot, prefetch, prefetch_whole};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::VecDeque;

pub const MOST_STORES: usize = 8;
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
    pub readers: SmallVec<[Stamp; 1]>,
}

impl Store {
    #[inline(always)]
    fn found(value: u128, release: Release) -> Store {
        Store { value, writer: None, host_number: 0, is_update: false, release, readers: SmallVec::new() }
    }

    /// It passes nothing on.
    #[inline(always)]
    pub fn written(value: u128, writer: Stamp, is_update: bool) -> Store {
        Store { writer: Some(writer), is_update, ..Store::found(value, Release::default()) }
    }

    #[inline(always)]
    pub fn is_written_by(&self, thread: Stamp) -> bool {
        self.writer.is_some_and(|writer| writer.has_thread_of(thread))
    }

    #[inline(always)]
    pub fn is_last_read_by(&self, thread: Stamp) -> bool {
        self.readers.last().is_some_and(|reader| reader.has_thread_of(thread))
    }

    /// Whether the thread has made it at the stamp's time, and no other has read it.
    #[inline(always)]
    pub fn is_only_of(&self, thread: Stamp) -> bool {
        self.writer == Some(thread) && self.readers.iter().all(|reader| *reader == thread)
    }

    /// Only a thread's first read counts.
    #[inline(always)]
    pub fn add_reader(&mut self, reader: Stamp) {
        match self.readers.last_mut() {
            Some(last) if last.has_thread_of(reader) => return,
            Some(last) if last.agent == reader.agent && last.time == reader.time => return last.lanes |= reader.lanes,
            _ => {}
        }
        if self.readers.len() >= MANY_READERS && self.readers.len() == self.readers.capacity() {
            self.drop_repeated_readers();
        }
        self.readers.push(reader);
    }

    #[cold]
    fn drop_repeated_readers(&mut self) {
        let mut seen = FxHashMap::default();
        self.readers.retain(|reader| {
            let lanes: &mut u32 = seen.entry(reader.agent).or_default();
            let is_new = reader.lanes & !*lanes != 0;
            *lanes |= reader.lanes;
            is_new
        });
        self.readers.reserve(self.readers.len());
    }

    /// Whether coherence keeps the thread from reading anything older.
    #[inline(always)]
    fn hides_older(&self, view: &View, lane: usize) -> bool {
        let is_settled = |writer: Stamp| view.tasks.get(writer.agent.task()).has_ended || view.must_see(lane, writer);
        self.writer.is_none_or(is_settled)
            || self.readers.len() >= MANY_READERS
            || self.readers.iter().rev().any(|&reader| view.must_see(lane, reader))
            || (self.host_number != 0 && view.has_heard_from_host(lane, self.host_number))
    }
}

/// The latest values of a thread that writes one location again and again, which are much cheaper to keep than stores.
#[derive(Default)]
struct Repeats {
    /// A ring.
    values: [u64; MOST_STORES],
    count: usize,
}

pub struct Location {
    pub address: u64,
    pub size: u8,
    pub newest: Store,
    /// Oldest first. A store's index counts these, and then the newest.
    older: VecDeque<Store>,
    /// Stores just before the newest that differ from it only in their values. `unfold` makes them count.
    repeats: Option<Box<Repeats>>,
    /// A device thread has released something here, so the location must not be forgotten.
    pub has_release: bool,
    pub last_task: Option<TaskId>,
}

impl Location {
    pub fn new(address: u64, size: u8, value: u128, release: Release) -> Location {
        let (has_release, newest) = (!release.is_empty(), Store::found(value, release));
        Location { address, size, newest, older: VecDeque::new(), repeats: None, has_release, last_task: None }
    }

    pub fn spot(&self, allocation: &Allocation) -> Spot {
        // SAFETY: a location is the bytes of an access that was checked against this allocation.
        unsafe { Spot::new(allocation.bytes_at(self.address), self.size) }
    }

    /// Asks the processor for the parts that lie elsewhere, and that a load is likely to need.
    #[inline(always)]
    pub fn prefetch_lists(&self) {
        self.newest.readers.last().inspect(|&reader| prefetch(reader));
        self.older.back().inspect(|&store| prefetch_whole(store));
    }

    pub fn newest_index(&self) -> usize {
        self.older.len()
    }

    #[inline(always)]
    pub fn has_older(&self) -> bool {
        !self.older.is_empty()
    }

    pub fn store(&self, index: usize) -> &Store {
        self.older.get(index).unwrap_or(&self.newest)
    }

    pub fn store_mut(&mut self, index: usize) -> &mut Store {
        self.older.get_mut(index).unwrap_or(&mut self.newest)
    }

    /// From this index on, oldest first.
    pub fn stores_from(&self, first: usize) -> impl DoubleEndedIterator<Item = &Store> + ExactSizeIterator {
        (first..self.older.len() + 1).map(|index| self.store(index))
    }

    pub fn oldest_visible(&self, view: &View, lane: usize) -> usize {
        (1..=self.newest_index()).rfind(|&index| self.store(index).hides_older(view, lane)).unwrap_or(0)
    }

    /// Whether a new store may come directly after this one.
    pub fn has_room_after(&self, index: usize) -> bool {
        self.stores_from(index + 1).next().is_none_or(|next| !next.is_update)
    }

    /// Whether a thread within this scope has written or read any store after this one.
    pub fn is_used_after(&self, index: usize, view: &View, scope: Scope) -> bool {
        let mut users = self.stores_from(index + 1).flat_map(|store| store.writer.iter().chain(&store.readers));
        users.any(|user| view.are_within(scope, user.agent, view.agent))
    }

    pub fn insert_after(&mut self, index: usize, store: Store) {
        if index == self.newest_index() {
            return self.push(store);
        }
        let later = self.older.iter_mut().chain([&mut self.newest]).skip(index + 1);
        later.take_while(|later| later.is_update).for_each(|later| later.release.join(&store.release));
        self.older.insert(index + 1, store);
        if self.older.len() == MOST_STORES {
            self.older.pop_front();
        }
    }

    /// Adds a newest store that releases nothing of its own. Unless it is an update, the location must hold no release.
    #[inline(always)]
    pub fn append(&mut self, value: u64, writer: Stamp, is_update: bool) {
        if !(self.newest.is_update == is_update && self.newest.is_only_of(writer)) {
            return self.append_another(value, writer, is_update);
        }
        let (newest, repeats) = (&mut self.newest, self.repeats.get_or_insert_default());
        repeats.values[repeats.count % MOST_STORES] = std::mem::replace(&mut newest.value, value.into()) as u64;
        repeats.count += 1;
    }

    #[inline(never)]
    fn append_another(&mut self, value: u64, writer: Stamp, is_update: bool) {
        self.unfold();
        self.push(Store { release: self.newest.release.clone(), ..Store::written(value.into(), writer, is_update) });
    }

    #[inline(always)]
    fn push(&mut self, store: Store) {
        let previous = std::mem::replace(&mut self.newest, store);
        self.push_older(previous);
    }

    #[inline(always)]
    fn push_older(&mut self, store: Store) {
        if self.older.len() == MOST_STORES - 1 {
            self.older.pop_front();
        } else if self.older.is_empty() {
            // Most locations never get a second, and the usual first growth makes room for four.
            self.older.reserve_exact(1);
        }
        self.older.push_back(store);
    }

    /// Must come before anything that chooses among the stores.
    #[inline(always)]
    pub fn unfold(&mut self) {
        if let (Some(writer), Some(repeats)) = (self.newest.writer, self.repeats.take()) {
            self.add_repeats(writer, &repeats);
        }
    }

    fn add_repeats(&mut self, writer: Stamp, repeats: &Repeats) {
        for index in repeats.count.saturating_sub(MOST_STORES - 1)..repeats.count {
            let store = Store::written(repeats.values[index % MOST_STORES].into(), writer, self.newest.is_update);
            self.push_older(Store { release: self.newest.release.clone(), ..store });
        }
    }

    /// Forgets what was released for the threads of one block.
    pub fn drop_domain(&mut self, block: Agent) {
        self.has_release = false;
        for store in self.older.iter_mut().chain([&mut self.newest]) {
            store.release = store.release.without(block);
            self.has_release |= !store.release.is_empty();
        }
    }

    /// Takes note of the value in memory, which a plain store may have changed.
    #[inline(always)]
    pub fn catch_up(&mut self, value: u64) {
        if self.newest.value != value.into() {
            self.restart(value.into(), Release::default());
        }
    }

    /// Starts again from a value that the host or a plain store left. That store may have changed only the neighbours
    /// of an 8-bit atomic, so what the location released stays.
    #[inline(never)]
    pub fn restart(&mut self, value: u128, from_host: Release) {
        let mut release = from_host;
        release.join(&self.newest.release);
        self.older.clear();
        self.repeats = None;
        self.newest = Store::found(value, release);
    }

    /// PTX orders a strong store before whatever follows a read of it, or of a later store, even without an acquire.
    pub fn was_read_before(&self, view: &View, lane: usize, writer: Stamp) -> bool {
        let is_that_store =
            |store: &Store| store.writer.is_some_and(|own| own.has_thread_of(writer) && own.time >= writer.time);
        let since = self.stores_from(0).rposition(is_that_store).unwrap_or(0);
        let mut readers = self.stores_from(since).flat_map(|store| &store.readers);
        readers.any(|&reader| view.lanes_before(lane, reader) != 0)
    }
}
