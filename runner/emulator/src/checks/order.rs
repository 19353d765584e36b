//! Happens-before: how barriers, fences, releases and acquires pass knowledge between threads.

use super::clock::{Agent, Clock, Knowledge, Stamp, Time, Unit};
use super::map::{Join, Map};
use super::task::{Task, Tasks};
use crate::code::access::{Ordering, Scope};
use crate::lanes::{self, WARP};

/// What a strong store passes on. It holds knowledge for each domain, which is one block, one cluster, the device or
/// the system. A release fills its thread's domains up to its scope, and an acquire reads its own thread's likewise.
pub type Release = Map<Knowledge>;

pub const DEVICE_DOMAIN: u64 = 0;
pub const SYSTEM_DOMAIN: u64 = 1;

/// A thread's knowledge at a releasing fence, which its later strong stores pass on.
#[derive(Clone)]
struct Fenced {
    knowledge: Knowledge,
    time: Time,
}

#[derive(Default)]
struct Lane {
    /// What it knows beyond its warp.
    own: Knowledge,
    /// By scope: its last fence of that scope or a wider one.
    fenced: [Option<Fenced>; 4],
    /// By scope: what its strong reads found, for its next acquiring fence.
    unacquired: [Knowledge; 4],
    /// The address of its last strong access, and what that found without acquiring it.
    last_access: (u64, Release),
    last_value: u128,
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
    /// Made at the first strong operation.
    lanes: Option<Box<[Lane; WARP]>>,
}

pub struct BlockOrder {
    agent: Agent,
    time: Time,
    /// The time of the last barrier of the whole block.
    synced: Time,
    warps: Vec<WarpOrder>,
    /// All that happened before the block's `fence.sc` operations.
    fences: Clock,
}

impl BlockOrder {
    pub fn new(task: &Task, block: u64, warps: usize) -> BlockOrder {
        let warp = || WarpOrder { common: task.before.clone().into(), ..WarpOrder::default() };
        let (agent, warps) =
            (Agent::new(task.id, block, Unit::Block), std::iter::repeat_with(warp).take(warps).collect());
        BlockOrder { agent, time: 1, synced: 0, warps, fences: Clock::default() }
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
        let mut all = Knowledge::default();
        for warp in &mut self.warps {
            warp.pool();
            all.join(&warp.common);
        }
        self.warps.iter_mut().for_each(|warp| warp.common = all.clone());
        self.synced = self.tick();
    }

    /// What happens before the end of the block.
    pub fn finish(&mut self, task: &mut Task) {
        self.sync();
        task.learnt.join(&self.warps[0].common.before.without_task(task.id));
    }
}

impl WarpOrder {
    fn lane(&mut self, lane: usize) -> &mut Lane {
        &mut self.lanes.get_or_insert_default()[lane]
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

impl Member<'_> {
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
        let block = self.block.agent.block();
        let first_in_cluster = block - block % self.task.blocks_in_cluster;
        match scope {
            Scope::Block => self.block.agent.0,
            Scope::Cluster => Agent::new(self.task.id, first_in_cluster, Unit::Cluster).0,
            Scope::Device => DEVICE_DOMAIN,
            Scope::System => SYSTEM_DOMAIN,
        }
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

    /// `bar.warp.sync`
    pub fn sync(&mut self, lanes: u32) {
        if lanes::is_subset(self.live, lanes) {
            self.state().pool();
            self.state().synced = self.block.tick();
        } else {
            let knowledge = self.release(lanes);
            self.state().knowing |= lanes;
            lanes::each(lanes).for_each(|lane| self.state().lane(lane).own = knowledge.clone());
        }
    }

    /// `wider` holds all that happened before the `fence.sc` operations of the cluster, and of the device.
    pub fn fence(&mut self, lanes: u32, ordering: Ordering, wider: Option<[&mut Clock; 2]>) {
        let scopes = ..=ordering.scope as usize;
        if ordering.acquires() && self.state().lanes.is_some() {
            for lane in lanes::each(lanes) {
                for scope in 0..=scopes.end {
                    let found = std::mem::take(&mut self.state().lane(lane).unacquired[scope]);
                    self.acquire(1 << lane, &found);
                }
            }
        }
        if let Some([cluster, device]) = wider {
            let Knowledge { before: mut visible, visible: more } = self.release(lanes);
            visible.join(&more);
            let mut chains = [&mut self.block.fences, cluster, device];
            let chains = &mut chains[..=ordering.scope.min(Scope::Device) as usize];
            chains.iter().for_each(|earlier| visible.join(earlier));
            chains.iter_mut().for_each(|later| **later = visible.clone());
            self.acquire(lanes, &Knowledge { visible, before: Clock::default() });
        }
        if ordering.releases() {
            let time = self.block.tick();
            self.state().fenced |= lanes;
            for lane in lanes::each(lanes) {
                let fenced = Fenced { knowledge: self.knowledge(1 << lane), time };
                self.state().lane(lane).fenced[scopes].fill(Some(fenced));
            }
        }
    }

    /// What a strong store passes on at this scope: by its own order, or by an earlier fence.
    pub fn released_at(&mut self, lane: usize, ordering: Ordering, scope: Scope) -> Option<Knowledge> {
        if ordering.releases() && ordering.scope >= scope {
            return Some(self.until_now(1 << lane));
        }
        let Fenced { mut knowledge, time } = self.state().lanes.as_ref()?[lane].fenced[scope as usize].clone()?;
        knowledge.before.join(&Clock::of(Stamp { time, ..self.stamp(1 << lane) }));
        Some(knowledge)
    }

    /// The widest scope at which a strong store of the lane passes anything on.
    pub fn release_scope(&self, lane: usize, ordering: Ordering) -> Option<Scope> {
        let fences = self.block.warps[self.warp].lanes.as_ref().map(|lanes| &lanes[lane].fenced);
        let fenced = fences.and_then(|fences| Scope::ALL.into_iter().rfind(|&scope| fences[scope as usize].is_some()));
        fenced.max(ordering.releases().then_some(ordering.scope))
    }

    pub fn has_fenced(&self, lanes: u32) -> bool {
        self.block.warps[self.warp].fenced & lanes != 0
    }

    pub fn may_release(&self, lane: usize, ordering: Ordering) -> bool {
        ordering.releases() || self.has_fenced(1 << lane)
    }

    /// What a strong store passes on. `reach` is the scope of the threads that can read it at all.
    pub fn publish(&mut self, lane: usize, ordering: Ordering, reach: Scope) -> Release {
        let mut release = Release::default();
        if !self.may_release(lane, ordering) {
            return release;
        }
        // Scopes whose knowledge has the same source share it. No source is older than that of a wider scope.
        let source = |member: &mut Self, scope: Scope| match ordering.releases() && ordering.scope >= scope {
            true => Some(Time::MAX),
            false => member.state().lane(lane).fenced[scope as usize].as_ref().map(|fenced| fenced.time),
        };
        let mut wider: Option<(Time, Knowledge)> = None;
        for scope in Scope::ALL.into_iter().rev().filter(|&scope| scope <= reach) {
            let Some(time) = source(self, scope) else { continue };
            if wider.as_ref().is_none_or(|(wider_time, _)| *wider_time != time) {
                wider = self.released_at(lane, ordering, scope).map(|knowledge| (time, knowledge));
            } else if scope < Scope::Device && !self.task.habits.acquires_below_device && reach >= Scope::Device {
                continue;
            }
            if let Some((_, knowledge)) = &wider {
                release.join(&Release::single(self.domain(scope), knowledge.clone()));
            }
        }
        release
    }

    /// Takes in what a strong read found at the address.
    pub fn observe(&mut self, lane: usize, ordering: Ordering, address: u64, release: &Release) {
        let unacquired =
            if ordering.acquires() && ordering.scope >= Scope::Device { Release::default() } else { release.clone() };
        let (last_address, earlier) =
            std::mem::replace(&mut self.state().lane(lane).last_access, (address, unacquired));
        // PTX lets an acquire complete an earlier strong read of the same location.
        if ordering.acquires() && last_address == address {
            self.take_in(lane, ordering, &earlier);
        }
        self.take_in(lane, ordering, release);
    }

    fn take_in(&mut self, lane: usize, ordering: Ordering, release: &Release) {
        if release.is_empty() {
            return;
        }
        for scope in Scope::ALL {
            let Some(knowledge) = release.get(self.domain(scope)) else { continue };
            if ordering.acquires() && scope <= ordering.scope {
                self.acquire(1 << lane, knowledge);
            } else if self.task.habits.has_acquire_fence {
                self.state().lane(lane).unacquired[scope as usize].join(knowledge);
            }
        }
    }

    /// The address of the lane's last strong access, or 0.
    pub fn last_address(&self, lane: usize) -> u64 {
        self.block.warps[self.warp].lanes.as_ref().map_or(0, |lanes| lanes[lane].last_access.0)
    }

    /// Whether a strong read found anything other than the lane's last one did. Call it before `observe`.
    pub fn is_news(&mut self, lane: usize, address: u64, value: u128) -> bool {
        let lane = self.state().lane(lane);
        std::mem::replace(&mut lane.last_value, value) != value || lane.last_access.0 != address
    }

    pub fn note_store(&mut self, lane: usize, address: u64) {
        let last_access = &mut self.state().lane(lane).last_access;
        if last_access.0 != address {
            *last_access = (address, Release::default());
        }
    }
}

/// A warp's knowledge, to ask what happens before its next access.
pub struct View<'a> {
    pub tasks: &'a Tasks,
    pub task: &'a Task,
    pub agent: Agent,
    pub time: Time,
    /// The time of the last barrier of the whole block.
    pub block_synced: Time,
    state: &'a WarpOrder,
}

impl View<'_> {
    /// For an access that another warp of the block made since its last barrier.
    pub fn of_other_warp<'a>(&'a self, agent: Agent, time: Time, state: &'a WarpOrder) -> View<'a> {
        View { agent, time, state, ..*self }
    }
    /// Whether a barrier of the block or the warp, or the start of the task, lies after all that the agent did then.
    #[inline(always)]
    pub fn is_behind_barrier(&self, agent: Agent, time: Time) -> bool {
        if agent.is_in_block_of(self.agent) {
            (agent.is_warp() && time <= self.block_synced) || (agent == self.agent && time <= self.state.synced)
        } else {
            agent.task() != self.task.id && self.tasks.is_listed(agent.task(), &self.task.before)
        }
    }

    fn listed_lanes(&self, lane: usize, stamp: Stamp, clock_of: impl Fn(&Knowledge) -> &Clock) -> u32 {
        let task = stamp.agent.task();
        let listed = |clock: &Clock| match task != self.task.id && self.tasks.is_listed(task, clock) {
            true => stamp.lanes,
            false => clock.lanes_of(stamp),
        };
        listed(clock_of(&self.state.common)) | self.state.own(lane).map_or(0, |own| listed(clock_of(own)))
    }

    /// Those of the stamp's lanes whose access happens before the next one of `lane`.
    pub fn lanes_before(&self, lane: usize, stamp: Stamp) -> u32 {
        if self.is_behind_barrier(stamp.agent, stamp.time) {
            return stamp.lanes;
        }
        let itself = if stamp.agent == self.agent { stamp.lanes & 1 << lane } else { 0 };
        if itself == stamp.lanes {
            return itself;
        }
        itself | self.listed_lanes(lane, stamp, |knowledge| &knowledge.before)
    }

    /// Whether `lane` can no longer see memory as it was before the access of any of the stamp's lanes.
    pub fn must_see(&self, lane: usize, stamp: Stamp) -> bool {
        self.lanes_before(lane, stamp) != 0 || self.listed_lanes(lane, stamp, |knowledge| &knowledge.visible) != 0
    }

    /// Whether `lane` may have heard from the host since the store with this number.
    pub fn has_heard_from_host(&self, lane: usize, store: Time) -> bool {
        let knowledge = [Some(&self.state.common), self.state.own(lane)];
        knowledge.into_iter().flatten().any(|knowledge| {
            knowledge.before.reaches(Agent::HOST, store) || knowledge.visible.reaches(Agent::HOST, store)
        })
    }

    /// Whether two agents of this task lie within the scope of each other.
    #[inline]
    pub fn are_within(&self, scope: Scope, first: Agent, second: Agent) -> bool {
        let cluster = |agent: Agent| (agent.task(), agent.block() / self.task.blocks_in_cluster);
        match scope {
            Scope::Block => first.is_in_block_of(second),
            Scope::Cluster => cluster(first) == cluster(second),
            Scope::Device | Scope::System => true,
        }
    }
}
