//! Happens-before: how barriers, fences, releases and acquires pass knowledge between threads.

mod fences;
mod passed;
mod relay;
mod release;
mod view;

pub use fences::DeviceFences;
pub use passed::{DEVICE_DOMAIN, Release, SYSTEM_DOMAIN};
pub use view::View;

use super::clock::{Agent, Clock, Knowledge, Stamp, Time, Unit};
use super::map::Join;
use super::task::{Task, Tasks};
use crate::code::access::{Ordering, Scope};
use crate::lanes::{self, WARP};
use crate::memory::AllocationId;
use passed::Domains;
use relay::Relay;
use std::sync::Arc;

/// A thread's knowledge at a release, or at a fence whose knowledge its later strong stores pass on. It leaves out the
/// thread's own accesses, which are those up to `time`.
struct Snapshot {
    knowledge: Knowledge,
    time: Time,
    is_sequential: bool,
}

#[derive(Default)]
struct Lane {
    /// What it knows beyond its warp.
    own: Knowledge,
    /// By scope: its last fence of that scope or a wider one.
    fenced: [Option<Arc<Snapshot>>; 4],
    /// By scope: what its strong reads found, for its next acquiring fence.
    unacquired: [Knowledge; 4],
    /// What its last strong access found without acquiring it.
    last_found: Release,
    /// What it took in last, and with which order. A spin loop finds the same again and again.
    last_taken: Option<(Domains, Ordering)>,
}

/// What each lane's last strong access was of, and what its last strong read found.
#[derive(Default)]
pub struct Looks {
    pub addresses: [u64; WARP],
    values: [u64; WARP],
}

impl Looks {
    /// Whether a strong read found anything other than the lane's last one did. Call it before the address is noted.
    #[inline(always)]
    pub fn is_news(&mut self, lane: usize, address: u64, value: u128) -> bool {
        let digest = value as u64 ^ ((value >> 64) as u64).rotate_left(29);
        (std::mem::replace(&mut self.values[lane], digest) != digest) | (self.addresses[lane] != address)
    }

    /// The same for several lanes, and values of at most 8 bytes.
    #[inline(always)]
    pub fn are_news(&mut self, lanes: u32, addresses: &[u64; WARP], values: &[u64; WARP]) -> bool {
        let news =
            lanes::of_all(|lane| (self.values[lane] != values[lane]) | (self.addresses[lane] != addresses[lane]));
        lanes::copy(lanes, values, &mut self.values);
        news & lanes != 0
    }

    #[inline(always)]
    pub fn note_addresses(&mut self, lanes: u32, addresses: &[u64; WARP]) {
        lanes::copy(lanes, addresses, &mut self.addresses);
    }
}

#[derive(Default)]
pub struct WarpOrder {
    /// What all its lanes know.
    common: Knowledge,
    /// The time of the last barrier of the whole warp.
    synced: Time,
    /// The times of the block's and of the warp's barrier that `common` lists. The two are added only when needed.
    listed: [Time; 2],
    /// The lanes that know more than `common`.
    knowing: u32,
    /// The lanes that have passed a releasing fence.
    fenced: u32,
    /// The lanes that have fenced or found something since their last barrier.
    to_relay: u32,
    relay: Relay,
    /// The lanes whose `last_found` is not empty.
    holding: u32,
    /// Each is made when it is first needed.
    looks: Option<Box<Looks>>,
    lanes: Option<Box<[Lane]>>,
}

/// What the threads that have come to a barrier pass on.
#[derive(Default)]
pub struct Arrivals {
    knowledge: Knowledge,
    relay: Relay,
}

pub struct BlockOrder {
    agent: Agent,
    time: Time,
    /// The time of the last barrier of the whole block.
    synced: Time,
    warps: Vec<WarpOrder>,
    /// All that happened before the block's `fence.sc` operations.
    fences: Clock,
    /// Places outside its own memory at which it has released something for its own threads only.
    pub own_releases: Vec<(AllocationId, u64)>,
}

impl BlockOrder {
    pub fn new(task: &Task, block: u64, warps: usize) -> BlockOrder {
        let warp = || WarpOrder { common: task.before.clone().into(), ..WarpOrder::default() };
        let (agent, warps) =
            (Agent::new(task.id, block, Unit::Block), std::iter::repeat_with(warp).take(warps).collect());
        BlockOrder { agent, time: 1, synced: 0, warps, fences: Clock::default(), own_releases: Vec::new() }
    }

    /// Names the block, and its domain.
    pub fn agent(&self) -> Agent {
        self.agent
    }

    /// Returns the time that has now ended.
    fn tick(&mut self) -> Time {
        self.time = self.time.checked_add(1).expect("a block synchronises less than 2^32 times");
        self.time - 1
    }

    /// A barrier of all threads. Those that have exited count as having arrived.
    pub fn sync(&mut self) {
        let mut all = Arrivals::default();
        for (number, warp) in (0..).zip(&mut self.warps) {
            warp.pool();
            warp.pass_on(self.agent.with_unit(Unit::Warp(number)), u32::MAX);
            all.knowledge.join(&warp.common);
            all.relay.join(&warp.relay);
        }
        self.warps.iter_mut().for_each(|warp| (warp.common, warp.relay) = (all.knowledge.clone(), all.relay.clone()));
        self.synced = self.tick();
    }

    /// What happens before the end of the block.
    pub fn finish(&mut self, task: &mut Task) {
        self.warps.iter_mut().for_each(|warp| warp.to_relay = 0);
        self.sync();
        task.learnt.join(&self.warps[0].common.before.without_task(task.id));
    }
}

impl WarpOrder {
    /// For a warp that knows of nothing but its barrier at this time.
    pub fn synced_at(synced: Time) -> WarpOrder {
        WarpOrder { synced, ..WarpOrder::default() }
    }

    #[inline]
    fn looks(&mut self) -> &mut Looks {
        self.looks.get_or_insert_default()
    }

    /// Notes the address of the lane's strong access, and returns what its last one at that address left unacquired.
    #[inline(always)]
    fn look_at(&mut self, lane: usize, address: u64) -> Release {
        let is_same = std::mem::replace(&mut self.looks().addresses[lane], address) == address;
        let found = if self.holding >> lane & 1 == 1 {
            std::mem::take(&mut self.lane(lane).last_found)
        } else {
            Release::default()
        };
        self.holding &= !(1 << lane);
        if is_same { found } else { Release::default() }
    }

    fn hold(&mut self, lane: usize, found: Release) {
        if !found.is_empty() {
            self.holding |= 1 << lane;
            self.lane(lane).last_found = found;
        }
    }

    #[inline(always)]
    fn lane(&mut self, lane: usize) -> &mut Lane {
        #[cold]
        #[inline(never)]
        fn new_lanes() -> Box<[Lane]> {
            std::iter::repeat_with(Lane::default).take(WARP).collect()
        }
        &mut self.lanes.get_or_insert_with(new_lanes)[lane]
    }

    fn own(&self, lane: usize) -> Option<&Knowledge> {
        self.lanes.as_ref().filter(|_| self.knowing >> lane & 1 == 1).map(|lanes| &lanes[lane].own)
    }

    /// Makes each lane's knowledge common.
    fn pool(&mut self) {
        for lane in lanes::each(std::mem::take(&mut self.knowing)) {
            let own = std::mem::take(&mut self.lane(lane).own);
            self.common.join(&own);
        }
    }
}

/// A warp, as it synchronises.
pub struct Member<'a> {
    pub task: &'a Task,
    pub block: &'a mut BlockOrder,
    pub warp: usize,
    /// The lanes that have not exited.
    pub live: u32,
}

impl<'m> Member<'m> {
    /// None if one of the lanes has found a release that its next access may still acquire.
    #[inline(always)]
    pub fn into_looks(self, lanes: u32) -> Option<&'m mut Looks> {
        let state = &mut self.block.warps[self.warp];
        (state.holding & lanes == 0).then(|| state.looks())
    }

    fn state(&mut self) -> &mut WarpOrder {
        &mut self.block.warps[self.warp]
    }

    #[inline]
    pub fn stamp(&self, lanes: u32) -> Stamp {
        Stamp { agent: self.block.agent.with_unit(Unit::Warp(self.warp as u32)), lanes, time: self.block.time }
    }

    #[inline]
    pub fn view<'a>(&'a self, tasks: &'a Tasks) -> View<'a> {
        let (now, state) = (self.stamp(0), &self.block.warps[self.warp]);
        View { tasks, task: self.task, agent: now.agent, time: now.time, block_synced: self.block.synced, state }
    }

    fn domain(&self, scope: Scope) -> u64 {
        passed::domain(self.block.agent, self.task.blocks_in_cluster, scope)
    }

    /// The widest first. A cluster of one block needs no domain beside that of the block.
    fn scopes(&self) -> impl Iterator<Item = Scope> + use<> {
        let has_clusters = self.task.blocks_in_cluster > 1;
        Scope::ALL.into_iter().rev().filter(move |&scope| scope != Scope::Cluster || has_clusters)
    }

    /// All that the lanes know, apart from their own latest accesses.
    fn knowledge(&mut self, lanes: u32) -> Knowledge {
        let agents = [self.block.agent, self.stamp(0).agent];
        let barriers = [self.block.synced, self.state().synced];
        let state = self.state();
        for index in 0..2 {
            if std::mem::replace(&mut state.listed[index], barriers[index]) < barriers[index] {
                state.common.before.join(&Clock::of_whole(agents[index], barriers[index]));
            }
        }
        if lanes.is_power_of_two() && state.knowing & lanes != 0 {
            // Keeping the union makes the next one quick.
            let mut own = std::mem::take(&mut state.lane(lanes::first(lanes)).own);
            own.join(&state.common);
            state.lane(lanes::first(lanes)).own = own.clone();
            return own;
        }
        let mut knowledge = state.common.clone();
        lanes::each(lanes).filter_map(|lane| state.own(lane)).for_each(|own| knowledge.join(own));
        knowledge
    }

    /// All that happens before this point in any of the lanes.
    pub fn release(&mut self, lanes: u32) -> Knowledge {
        let knowledge = self.until_now(lanes);
        self.end_release();
        knowledge
    }

    fn until_now(&mut self, lanes: u32) -> Knowledge {
        let mut knowledge = self.knowledge(lanes);
        knowledge.before.join(&Clock::of(self.stamp(lanes)));
        knowledge
    }

    /// Must follow a step's releasing stores, so that what they pass on covers them but no later access.
    pub fn end_release(&mut self) {
        self.block.tick();
    }

    pub fn acquire(&mut self, lanes: u32, knowledge: &Knowledge) {
        let is_whole_warp = lanes::is_subset(self.live, lanes);
        let state = self.state();
        if is_whole_warp {
            state.common.join(knowledge);
        } else if !knowledge.is_empty() {
            state.knowing |= lanes;
            lanes::each(lanes).for_each(|lane| state.lane(lane).own.join(knowledge));
        }
    }

    /// The whole warp arrives at a barrier for a given number of threads.
    pub fn arrive(&mut self, arrivals: &mut Arrivals) {
        let (agent, live) = (self.stamp(0).agent, self.live);
        self.state().pass_on(agent, live);
        arrivals.relay.join(&self.state().relay);
        arrivals.knowledge.join(&self.release(live));
    }

    pub fn depart(&mut self, arrivals: &Arrivals) {
        self.state().relay.join(&arrivals.relay);
        self.acquire(self.live, &arrivals.knowledge);
    }

    /// `bar.warp.sync`. Lanes that have exited count as having arrived, but only if the mask names them.
    pub fn sync(&mut self, mask: u32) {
        let lanes = mask & self.live;
        let agent = self.stamp(0).agent;
        self.state().pass_on(agent, lanes);
        if mask == u32::MAX {
            self.state().pool();
            self.state().synced = self.block.tick();
        } else {
            let knowledge = self.release(mask);
            self.state().knowing |= lanes;
            lanes::each(lanes).for_each(|lane| self.state().lane(lane).own = knowledge.clone());
        }
    }
}
