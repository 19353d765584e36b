//! Asks what happens before a warp's next access.

use super::WarpOrder;
use crate::checks::clock::{Agent, Clock, Knowledge, Stamp, Time};
use crate::checks::task::{Task, Tasks};
use crate::code::access::Scope;

/// A warp's knowledge at one moment.
pub struct View<'a> {
    pub tasks: &'a Tasks,
    pub task: &'a Task,
    pub agent: Agent,
    pub time: Time,
    /// The time of the last barrier of the whole block.
    pub block_synced: Time,
    pub(super) state: &'a WarpOrder,
}

impl View<'_> {
    /// For an earlier access, of which no more is known than its task, its barriers, and what `state` holds.
    pub fn of_earlier<'a>(
        tasks: &'a Tasks,
        task: &'a Task,
        (agent, time): (Agent, Time),
        block_synced: Time,
        state: &'a WarpOrder,
    ) -> View<'a> {
        View { tasks, task, agent, time, block_synced, state }
    }

    /// The time of the last barrier of the whole warp.
    #[inline(always)]
    pub fn warp_synced(&self) -> Time {
        self.state.synced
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

    #[inline(always)]
    fn listed_lanes(&self, lane: usize, stamp: Stamp, clock_of: impl Fn(&Knowledge) -> &Clock) -> u32 {
        let task = stamp.agent.task();
        // In a kernel that never releases, no block learns of another.
        if task == self.task.id && self.task.habits.widest_release.is_none() && !stamp.agent.is_in_block_of(self.agent)
        {
            return 0;
        }
        let listed = |clock: &Clock| match task != self.task.id && self.tasks.is_listed(task, clock) {
            true => stamp.lanes,
            false => clock.lanes_of(stamp),
        };
        listed(clock_of(&self.state.common)) | self.state.own(lane).map_or(0, |own| listed(clock_of(own)))
    }

    /// Those of the stamp's lanes whose access happens before the next one of `lane`.
    #[inline]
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
    #[inline]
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
