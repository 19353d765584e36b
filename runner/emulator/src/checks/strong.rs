//! One lane's strong access: chooses the store that it reads or follows, and passes knowledge on through it.

use super::Checks;
use super::clock::{Agent, Clock, Knowledge, Time};
use super::map::Join;
use super::order::{DEVICE_DOMAIN, Member, Release, SYSTEM_DOMAIN, View};
use super::values::{Location, Store};
use crate::arithmetic::update::Update;
use crate::code::access::{Access, Scope};
use crate::code::op::Atomic;
use crate::memory::spot::Spot;
use crate::memory::{Allocation, Origin};
use crate::random::Random;

#[derive(Clone, Copy)]
pub enum Operation<'a> {
    Load,
    Store(u128),
    Update(&'a Atomic, [u128; 2]),
}

pub struct Request<'a> {
    pub allocation: &'a Allocation,
    /// Generic, aligned, and checked against the allocation.
    pub address: u64,
    pub lane: usize,
    pub access: &'a Access,
    pub operation: Operation<'a>,
}

pub struct Done {
    pub old: u128,
    /// None for a load, and for a comparison that failed.
    pub new: Option<u128>,
    /// False if the lane only found again what it had found last, as in a spin loop.
    pub is_news: bool,
}

impl Request<'_> {
    #[inline(always)]
    fn apply(&self, old: u128) -> Option<u128> {
        match self.operation {
            Operation::Load => None,
            Operation::Store(value) => Some(value & self.mask()),
            Operation::Update(atomic, operands) => {
                atomic.update.apply(atomic.ty, self.allocation.origin != Origin::Shared, old, operands)
            }
        }
    }

    fn mask(&self) -> u128 {
        u128::MAX >> (128 - 8 * u32::from(self.access.size))
    }

    /// The old and the new value of the access, and the new one of the whole location.
    #[inline(always)]
    fn within(&self, location_address: u64, whole: u128) -> (u128, Option<(u128, u128)>) {
        let shift = 8 * (self.address - location_address);
        let old = whole >> shift & self.mask();
        (old, self.apply(old).map(|new| (new, whole & !(self.mask() << shift) | new << shift)))
    }

    /// Acts on memory itself, in one atomic step if a host thread may be using it too. Returns the whole value that was
    /// there, and the new ones as `within` does.
    #[inline(always)]
    fn on_memory(&self, spot: Spot, location_address: u64) -> (u128, Option<(u128, u128)>) {
        let is_alone = !self.allocation.origin.is_visible_to_host();
        loop {
            let whole = spot.load();
            let (_, new) = self.within(location_address, whole);
            match new {
                Some((_, new)) if is_alone => spot.store(new),
                Some((_, new)) if !spot.replace(whole, new) => continue,
                _ => {}
            }
            return (whole, new);
        }
    }

    /// The store to read, or to follow. A weak outcome needs some loads to be fresh and others stale, and a thread's
    /// first load and a repeated one are most often those that wait for a signal.
    fn choose(&self, location: &Location, view: &View, last_address: u64, random: &mut Random) -> usize {
        let newest = location.newest();
        let eighths = match self.operation {
            _ if newest == 0 => return 0,
            Operation::Load | Operation::Update(Atomic { only_reads: true, .. }, _) => {
                if last_address == 0 || last_address == self.address { 2 } else { 5 }
            }
            Operation::Update(Atomic { update: Update::CompareExchange, .. }, _) => 1,
            _ if location.stores[newest].is_update => return newest,
            _ => 4,
        };
        if !random.eighths(eighths) {
            return newest;
        }
        let oldest = location.oldest_visible(view, self.lane);
        if random.eighths(4) { oldest } else { oldest + random.below(newest - oldest) }
    }
}

/// What a value that the host stored releases: all that the host could have acquired or read.
fn released_by_host(host: &Knowledge, stores_so_far: Time) -> Release {
    let mut knowledge = host.clone();
    knowledge.before.join(&Clock::of_whole(Agent::HOST, stores_so_far));
    Release::single(SYSTEM_DOMAIN, knowledge)
}

impl Checks {
    /// Whether these lanes' read-modify-writes can do without a history, as those of a histogram can: they pass nothing
    /// on, and no load of the kernel could return an older value.
    pub fn needs_no_history(member: &Member, allocation: &Allocation, access: &Access, lanes: u32) -> bool {
        let habits = member.task.habits;
        let is_polled = if allocation.origin == Origin::Shared { habits.polls_shared } else { habits.polls_global };
        let may_acquire = access.ordering.acquires() || habits.has_acquire_fence;
        !(is_polled
            || (may_acquire && allocation.origin.is_visible_to_host())
            || access.ordering.releases()
            || member.has_fenced(lanes))
    }

    /// One of those, unless its location has a history already.
    #[inline(always)]
    pub fn without_history(&self, request: &Request, atomic: &Atomic) -> Option<Done> {
        let Request { allocation, address, access, .. } = *request;
        let locations = self.locations.get(allocation.id.0 as usize);
        if locations.is_some_and(|locations| locations.len() > 0 && locations.overlaps(address, access.size)) {
            return None;
        }
        // SAFETY: the request was checked.
        let (old, new) = request.on_memory(unsafe { Spot::new(allocation.bytes_at(address), access.size) }, address);
        let new = new.map(|(new, _)| new);
        // One that changes nothing may be waiting for a store, and then it matters that it has read it.
        (new.is_some_and(|new| new != old) || !atomic.observes).then_some(Done { old, new, is_news: true })
    }

    /// A stream has copied or filled a flag, which a running kernel may be waiting for. That releases the stream's
    /// work.
    pub fn signal(&mut self, allocation: &Allocation, address: u64, size: u8, released: Clock) {
        self.limit_locations();
        let (location, is_new) = self.locations_of(allocation).open(allocation, address, size);
        location.restart(location.spot(allocation).load(), Release::single(DEVICE_DOMAIN, released.into()));
        location.has_release = true;
        self.new_locations += usize::from(is_new);
    }

    pub fn strong(&mut self, member: &mut Member, request: &Request, random: &mut Random) -> Done {
        self.limit_locations();
        let Request { allocation, address, lane, access: &Access { size, ordering, .. }, operation } = *request;
        self.locations_of(allocation);
        let (location, is_new) = self.locations[allocation.id.0 as usize].open(allocation, address, size);
        self.new_locations += usize::from(is_new);
        // Holding the lock keeps a host thread that sees the store from launching work that does not know of it.
        let mut host = allocation.origin.is_visible_to_host().then(|| self.host.lock());
        let mut catch_up = |location: &mut Location, value: u128, host: Option<&Knowledge>, is_first: bool| {
            // The value that a kernel finds at its first look may be older than the launch. A zero is taken to be,
            // until the kernel has found some other value from the host.
            let host = host.filter(|_| value != 0 || !is_first || self.last_to_hear_host >= member.task.id.0);
            if value != location.stores[location.newest()].value || is_new && is_first && host.is_some() {
                self.last_to_hear_host = self.last_to_hear_host.max(host.map_or(0, |_| member.task.id.0));
                let release = host.map(|host| released_by_host(host, self.host_stores));
                location.restart(value, release.unwrap_or_default());
            }
        };
        let is_first = location.last_task.replace(member.task.id) != Some(member.task.id);
        let spot = location.spot(allocation);
        catch_up(location, spot.load(), host.as_deref(), is_first);

        let mut index = request.choose(location, &member.view(&self.tasks), member.last_address(lane), random);
        let (mut old, mut new) = request.within(location.address, location.stores[index].value);
        let is_partial = size != location.size;
        // A store of the same value changes no later update, unless that would have acquired something from it.
        let is_unseen = |scope| !location.is_used_after(index, &member.view(&self.tasks), scope);
        let can_slip_in = || {
            new.is_some_and(|(new, _)| new == old)
                && matches!(operation, Operation::Update(..))
                && member.release_scope(lane, ordering).is_none_or(is_unseen)
        };
        if new.is_some()
            && (index == location.newest() || is_partial || !(location.has_room_after(index) || can_slip_in()))
        {
            let (found, _) = request.on_memory(spot, location.address);
            catch_up(location, found, host.as_deref(), false);
            index = location.newest();
            (old, new) = request.within(location.address, found);
        }

        let mut is_news = new.is_some_and(|(new, _)| new != old);
        let read = &mut location.stores[index];
        match operation {
            Operation::Store(_) | Operation::Update(Atomic { is_reduction: true, .. }, _) => {
                member.note_store(lane, address);
                is_news = true;
            }
            Operation::Load | Operation::Update(..) => {
                is_news |= member.is_news(lane, address, old);
                member.observe(lane, ordering, address, &read.release);
                if !matches!(operation, Operation::Update(Atomic { observes: false, .. }, _)) {
                    read.add_reader(member.stamp(1 << lane));
                }
            }
        }
        let Some((new, value)) = new else { return Done { old, new: None, is_news } };

        let writer = member.stamp(1 << lane);
        let is_update = is_partial || matches!(operation, Operation::Update(..));
        let is_own =
            |store: &&Store| store.writer.is_some_and(|own| (own.agent, own.lanes) == (writer.agent, writer.lanes));
        // A release carries on through read-modify-writes, and through later stores of its own thread.
        let carried = if is_update { Some(&location.stores[index]) } else { location.stores.iter().rev().find(is_own) };
        let mut release = carried.map(|store| store.release.clone()).unwrap_or_default();
        let is_private = allocation.origin == Origin::Shared && member.task.blocks_in_cluster == 1;
        release.join(&member.publish(lane, ordering, if is_private { Scope::Block } else { Scope::Device }));
        location.has_release |= member.may_release(lane, ordering) || !is_update && !release.is_empty();
        let mut host_number = 0;
        if let Some(host) = &mut host {
            host.join(&member.publish_to_host(lane, ordering));
            self.host_stores = self.host_stores.saturating_add(1);
            host_number = self.host_stores;
        }
        let store = Store { value, writer: Some(writer), host_number, is_update, release, readers: Vec::new() };
        location.insert_after(index, store);
        Done { old, new: Some(new), is_news }
    }
}
