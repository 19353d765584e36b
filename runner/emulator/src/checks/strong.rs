//! One lane's strong access: chooses the store that it reads or follows, and passes knowledge on through it.

use super::Checks;
use super::clock::{Agent, Clock, Knowledge, Stamp, Time};
use super::map::Join;
use super::order::{BlockOrder, DEVICE_DOMAIN, Member, Release, SYSTEM_DOMAIN, View};
use super::values::{Location, Store};
use crate::arithmetic::update::Update;
use crate::code::access::{Access, Scope};
use crate::code::op::Atomic;
use crate::memory::{Allocation, Origin};
use crate::random::Random;

/// Further ones stay when their block ends, which only costs memory.
const MOST_OWN_RELEASES: usize = 4096;

#[derive(Clone, Copy)]
pub enum Verb<'a> {
    Load,
    Store,
    Update(&'a Atomic),
}

impl Verb<'_> {
    /// Whether PTX counts it as a read, which a `red` is not.
    #[inline(always)]
    pub fn reads(self) -> bool {
        matches!(self, Verb::Load | Verb::Update(Atomic { is_reduction: false, .. }))
    }

    /// Whether the program uses the value that it finds.
    #[inline(always)]
    pub fn observes(self) -> bool {
        matches!(self, Verb::Load | Verb::Update(Atomic { observes: true, .. }))
    }

    /// Whether it must come after a read-modify-write that ran before it, as any that surely writes must.
    #[inline(always)]
    pub fn follows_updates(self) -> bool {
        match self {
            Verb::Load => false,
            Verb::Store => true,
            Verb::Update(atomic) => !atomic.only_reads && atomic.update != Update::CompareExchange,
        }
    }

    /// The value that it writes over `old`, if any.
    #[inline(always)]
    pub fn apply(self, size: u8, is_global: bool, old: u128, operands: [u128; 2]) -> Option<u128> {
        match self {
            Verb::Load => None,
            Verb::Store => Some(operands[0] & mask(size)),
            Verb::Update(atomic) => atomic.update.apply(atomic.ty, is_global, old, operands),
        }
    }
}

#[inline(always)]
fn mask(size: u8) -> u128 {
    u128::MAX >> (128 - 8 * u32::from(size))
}

pub struct Request<'a> {
    pub allocation: &'a Allocation,
    /// Generic, aligned, and checked against the allocation.
    pub address: u64,
    pub lane: usize,
    pub access: &'a Access,
    pub verb: Verb<'a>,
    pub operands: [u128; 2],
}

pub struct Done {
    pub old: u128,
    /// None for a load, and for a comparison that failed.
    pub new: Option<u128>,
    /// False if the lane only found again what it had found last, as in a spin loop.
    pub is_news: bool,
}

impl Request<'_> {
    /// The old and the new value of the access, and the new one of the whole location.
    #[inline(always)]
    fn within(&self, location_address: u64, whole: u128) -> (u128, Option<(u128, u128)>) {
        let (shift, size) = (8 * (self.address - location_address), self.access.size);
        let old = whole >> shift & mask(size);
        let new = self.verb.apply(size, self.allocation.origin != Origin::Shared, old, self.operands);
        (old, new.map(|new| (new, whole & !(mask(size) << shift) | new << shift)))
    }

    /// The store to read, or to follow. A weak outcome needs some loads to be fresh and others stale, and a thread's
    /// first load and a repeated one are most often those that wait for a signal.
    fn choose(&self, location: &Location, view: &View, last_address: u64, random: &mut Random) -> usize {
        let (newest, thread) =
            (location.newest_index(), Stamp { agent: view.agent, lanes: 1 << self.lane, time: view.time });
        let eighths = match self.verb {
            _ if newest == 0 || (location.newest.is_update && self.verb.follows_updates()) => return newest,
            _ if location.newest.is_written_by(thread) || location.newest.is_last_read_by(thread) => return newest,
            Verb::Load | Verb::Update(Atomic { only_reads: true, .. }) => {
                if last_address == 0 || last_address == self.address { 2 } else { 5 }
            }
            Verb::Update(Atomic { update: Update::CompareExchange, .. }) => 1,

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
    /// A stream has copied or filled a flag, which a running kernel may be waiting for. That releases the stream's
    /// work.
    pub fn signal(&mut self, allocation: &Allocation, address: u64, size: u8, released: Clock) {
        self.limit_locations();
        self.locations_of(allocation);
        let location =
            self.locations[allocation.id.0 as usize].open(allocation, (address, size), &mut self.new_locations);
        location.restart(location.spot(allocation).load(), Release::single(DEVICE_DOMAIN, released.into()));
        location.has_release = true;
    }

    /// The block has ended, so nobody can acquire what it released for its own threads.
    pub fn drop_own_releases(&mut self, block: &mut BlockOrder) {
        for (allocation, address) in std::mem::take(&mut block.own_releases) {
            let locations = &mut self.locations[allocation.0 as usize];
            if let Some(location) = locations.full(locations.slot(address)) {
                location.drop_domain(block.agent());
            }
        }
    }

    pub fn strong(&mut self, member: &mut Member, request: &Request, random: &mut Random) -> Done {
        self.limit_locations();
        let Request { allocation, address, lane, access: &Access { size, ordering, .. }, verb, .. } = *request;
        self.locations_of(allocation);
        let made_before = self.new_locations;
        let location =
            self.locations[allocation.id.0 as usize].open(allocation, (address, size), &mut self.new_locations);
        let is_new = self.new_locations > made_before;
        location.unfold();
        // Holding the lock keeps a host thread that sees the store from launching work that does not know of it.
        let mut host = allocation.origin.is_visible_to_host().then(|| self.host.lock());
        let mut catch_up = |location: &mut Location, value: u128, host: Option<&Knowledge>, is_first: bool| {
            // The value that a kernel finds at its first look may be older than the launch. A zero is taken to be,
            // until the kernel has found some other value from the host.
            let host = host.filter(|_| value != 0 || !is_first || self.last_to_hear_host >= member.task.id.0);
            if value != location.newest.value || is_new && is_first && host.is_some() {
                self.last_to_hear_host = self.last_to_hear_host.max(host.map_or(0, |_| member.task.id.0));
                let release = host.map(|host| released_by_host(host, self.host_stores));
                location.restart(value, release.unwrap_or_default());
            }
        };
        let is_first = location.last_task.replace(member.task.id) != Some(member.task.id);
        let spot = location.spot(allocation);
        catch_up(location, spot.load(), host.as_deref(), is_first);

        let mut index = request.choose(location, &member.view(&self.tasks), member.last_address(lane), random);
        let (mut old, mut new) = request.within(location.address, location.store(index).value);
        let is_partial = size != location.size;
        // A store of the same value changes no later update, unless that would have acquired something from it.
        let is_unseen = |scope| !location.is_used_after(index, &member.view(&self.tasks), scope);
        let can_slip_in = || {
            new.is_some_and(|(new, _)| new == old)
                && matches!(verb, Verb::Update(_))
                && member.release_scope(lane, ordering).is_none_or(is_unseen)
        };
        if new.is_some()
            && (index == location.newest_index() || is_partial || !(location.has_room_after(index) || can_slip_in()))
        {
            let change = |whole| request.within(location.address, whole).1.map(|(_, new_whole)| new_whole);
            let (found, _) = spot.update(host.is_none(), change);
            catch_up(location, found, host.as_deref(), false);
            index = location.newest_index();
            (old, new) = request.within(location.address, found);
        }

        let mut is_news = new.is_some_and(|(new, _)| new != old);
        let read = location.store_mut(index);
        if verb.reads() {
            is_news |= member.is_news(lane, address, old);
            member.observe(lane, ordering, address, &read.release);
            if verb.observes() {
                read.add_reader(member.stamp(1 << lane));
            }
        } else {
            member.note_store(lane, address);
            is_news = true;
        }
        let Some((new, value)) = new else { return Done { old, new: None, is_news } };

        let writer = member.stamp(1 << lane);
        let is_update = is_partial || matches!(verb, Verb::Update(_));
        // A release carries on through read-modify-writes, and through later stores of its own thread.
        let carried = if is_update {
            Some(location.store(index))
        } else {
            location.stores_from(0).rev().find(|store| store.is_written_by(writer))
        };
        let is_private = allocation.origin == Origin::Shared && member.task.blocks_in_cluster == 1;
        let reach = if is_private { Scope::Block } else { Scope::Device };
        let release =
            member.publish(lane, ordering, reach, carried.map_or(&Release::default(), |store| &store.release));
        location.has_release |= member.may_release(lane, ordering) || !is_update && !release.is_empty();
        if !is_private
            && member.block.own_releases.len() < MOST_OWN_RELEASES
            && member.may_release(lane, ordering)
            && member.block.own_releases.last() != Some(&(allocation.id, address))
            && member.release_scope(lane, ordering) == Some(Scope::Block)
        {
            member.block.own_releases.push((allocation.id, address));
        }
        let mut host_number = 0;
        if let Some(host) = &mut host {
            host.join(&member.publish_to_host(lane, ordering));
            self.host_stores = self.host_stores.saturating_add(1);
            host_number = self.host_stores;
        }
        let store = Store { host_number, release, ..Store::written(value, writer, is_update) };
        location.insert_after(index, store);
        Done { old, new: Some(new), is_news }
    }
}
