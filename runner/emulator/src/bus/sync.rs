//! Fences, barriers, and the ends of threads and blocks.

use super::Port;
use crate::checks::clock::Clock;
use crate::checks::map::Join;
use crate::checks::order::{Arrivals, Member};
use crate::code::access::{Order, Ordering, Scope};
use crate::error::Outcome;
use crate::lanes;

impl Port<'_> {
    pub fn fence(&mut self, lanes: u32, ordering: Ordering) {
        // Device threads share one host thread, so only the host needs a real fence.
        if ordering.scope == Scope::System {
            std::sync::atomic::fence(std::sync::atomic::Ordering::SeqCst);
        }
        let block = &mut self.residence.orders[self.rank];
        let chains = (&mut self.residence.fences, &mut self.bus.checks.fences);
        let chains = (ordering.order == Order::SequentiallyConsistent).then_some(chains);
        Member { task: self.task, block, warp: self.warp, live: self.live }.fence(lanes, ordering, chains);
    }

    /// All that happens before the work that the lane puts in a stream.
    pub fn release_to_child(&mut self, lane: usize) -> Clock {
        self.member().release(1 << lane).before
    }

    pub fn sync_warp(&mut self, mask: u32) {
        self.member().sync(mask);
    }

    /// A barrier at which all of the block's threads have arrived.
    pub fn sync_block(&mut self) {
        self.residence.orders[self.rank].sync();
    }

    /// The warp arrives at a barrier for a given number of threads.
    pub fn arrive_at_barrier(&mut self, number: usize) {
        let barriers = &mut self.residence.blocks[self.rank].barriers;
        barriers.resize_with(barriers.len().max(number + 1), Arrivals::default);
        let block = &mut self.residence.orders[self.rank];
        Member { task: self.task, block, warp: self.warp, live: self.live }.arrive(&mut barriers[number]);
    }

    /// That barrier is complete. Takes each warp that waited, and its lanes.
    pub fn leave_barrier(&mut self, number: usize, warps: impl Iterator<Item = (usize, u32)>) {
        let released =
            self.residence.blocks[self.rank].barriers.get_mut(number).map(std::mem::take).unwrap_or_default();
        for (warp, live) in warps {
            Member { warp, live, ..self.member() }.depart(&released);
        }
    }

    pub fn arrive_in_cluster(&mut self, lanes: u32, ordering: Ordering) {
        if ordering.releases() {
            let released = self.member().release(lanes);
            self.residence.arriving.join(&released);
            return;
        }
        for lane in lanes::each(lanes) {
            let fenced = self.member().released_at(lane, ordering, Scope::Cluster);
            self.residence.arriving.join(&fenced.unwrap_or_default());
        }
    }

    pub fn complete_cluster_phase(&mut self) {
        self.residence.arrived = self.residence.arriving.clone();
    }

    pub fn leave_cluster_barrier(&mut self, lanes: u32) {
        let arrived = self.residence.arrived.clone();
        self.member().acquire(lanes, &arrived);
    }

    /// The block's last thread has exited, and takes the shared memory with it.
    pub fn end_block(&mut self) -> Outcome<()> {
        self.refuse_unfinished_copies()?;
        self.residence.orders[self.rank].finish(self.task);
        self.bus.checks.drop_own_releases(&mut self.residence.orders[self.rank]);
        let block = &mut self.residence.blocks[self.rank];
        block.has_ended = true;
        for array in std::mem::take(&mut block.arrays) {
            if self.task.blocks_in_cluster > 1 { self.free(array, 0)? } else { self.bus.free(array) }
        }
        Ok(())
    }
}
