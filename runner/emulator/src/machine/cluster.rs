//! A resident cluster, and the waits of its threads for their warp, block and cluster.
//!
//! A thread that has exited counts as having arrived everywhere, as on a GPU.

use super::address::{Bytes, SharedMemory};
use super::code::Pause;
use super::collective::{Operation, lanes};
use super::thread::Thread;
use super::{Dim, Launch, Outcome};

/// How many turns the rest of a warp gets to join the lanes that wait in `activemask`.
const PATIENCE: u32 = 2048;

/// Sets of lanes.
#[derive(Clone, Default)]
struct Warp {
    live: u32,
    /// Those that cannot run.
    blocked: u32,
    /// Those of the blocked that wait for other lanes.
    gathering: u32,
    /// Those of the gathering that wait in `activemask`.
    converging: u32,
    turns_waited: u32,
}

#[derive(Default)]
struct Barrier {
    warps: u32,
    /// None for every live warp.
    expected_warps: Option<u32>,
    voters: u32,
    ayes: u32,
    waiting: Vec<usize>,
}

#[derive(Default)]
struct Block {
    live_warps: u32,
    /// As many as have been used.
    barriers: Vec<Barrier>,
}

pub struct Cluster {
    pub id: Dim,
    pub threads: Vec<Thread>,
    pub live: u32,
    blocked: u32,
    /// Threads that may run again; the scheduler takes them from here.
    pub woken: Vec<usize>,
    shared: Bytes,
    shared_size: u64,
    blocks: Vec<Block>,
    warps: Vec<Warp>,
    warps_per_block: usize,
    /// The current phase of the cluster's barrier, counted from 1, and those who hold it up and wait for it.
    phase: u32,
    absent: u32,
    waiting: Vec<usize>,
}

impl Cluster {
    pub fn new(launch: &Launch, number: u64) -> Outcome<Cluster> {
        let (blocks, each) = (launch.cluster_shape().volume() as u32, launch.block.volume() as u32);
        let warps_per_block = each.div_ceil(32);
        let warp = |index| Warp { live: !u32::MAX.unbounded_shl(each - 32 * index), ..Warp::default() };
        let mut threads = Vec::with_capacity((blocks * each) as usize);
        for thread in 0..blocks * each {
            threads.push(Thread::new(launch, thread / each, thread % each)?);
        }
        Ok(Cluster {
            id: launch.clusters().point(number),
            live: blocks * each,
            blocked: 0,
            woken: (0..threads.len()).collect(),
            threads,
            shared: Bytes::new(u64::from(blocks) * SharedMemory::stride(launch.shared_bytes())),
            shared_size: launch.shared_bytes(),
            blocks: (0..blocks).map(|_| Block { live_warps: warps_per_block, ..Block::default() }).collect(),
            warps: (0..blocks).flat_map(|_| (0..warps_per_block).map(warp)).collect(),
            warps_per_block: warps_per_block as usize,
            phase: 1,
            absent: blocks * each,
            waiting: Vec::new(),
        })
    }

    pub fn shared_memory(&mut self) -> SharedMemory {
        SharedMemory { start: self.shared.start(), blocks: self.blocks.len() as u64, size: self.shared_size }
    }

    /// The thread's warp and its bit there.
    fn seat(&self, thread: usize) -> (usize, u32) {
        let thread = &self.threads[thread];
        (thread.rank as usize * self.warps_per_block + thread.index as usize / 32, 1 << thread.lane())
    }

    /// A thread that waits, if no thread is left that could end the wait.
    pub fn deadlocked(&self) -> Option<&Thread> {
        let is_blocked = |&thread: &usize| self.warps[self.seat(thread).0].blocked & self.seat(thread).1 != 0;
        let suspects = if self.blocked == self.live && self.live > 0 { self.threads.len() } else { 0 };
        (0..suspects).find(is_blocked).map(|thread| &self.threads[thread])
    }

    fn block(&mut self, thread: usize) {
        let (warp, bit) = self.seat(thread);
        self.warps[warp].blocked |= bit;
        self.blocked += 1;
    }

    fn wake(&mut self, thread: usize) {
        let (warp, bit) = self.seat(thread);
        self.warps[warp].blocked &= !bit;
        self.blocked -= 1;
        self.woken.push(thread);
    }

    /// Takes note of a pause. A thread that it blocks comes back through `woken`.
    #[inline]
    pub fn pause(&mut self, thread: usize, pause: Pause) {
        let (warp, bit) = self.seat(thread);
        let lane_zero = thread - bit.trailing_zeros() as usize;
        match pause {
            Pause::Preempted | Pause::Scatter | Pause::Sleep { .. } => {}
            Pause::Collective => self.gather(thread, warp, lane_zero),
            Pause::ClusterArrive => self.arrive_in_cluster(thread),
            Pause::ClusterWait if self.threads[thread].cluster_phase < self.phase => self.woken.push(thread),
            Pause::ClusterWait => {
                self.block(thread);
                self.waiting.push(thread);
            }
            Pause::Exit => self.exit(thread, warp, lane_zero),
        }
        if self.warps[warp].converging != 0 {
            self.converge(warp, lane_zero);
        }
    }

    fn exit(&mut self, thread: usize, warp: usize, lane_zero: usize) {
        self.live -= 1;
        self.warps[warp].live &= !(1 << (thread - lane_zero));
        self.arrive_in_cluster(thread);
        for lane in lanes(self.warps[warp].gathering & !self.warps[warp].converging) {
            self.try_to_meet(lane, warp, lane_zero);
        }
        if self.warps[warp].live == 0 {
            let block = warp / self.warps_per_block;
            self.blocks[block].live_warps -= 1;
            (0..self.blocks[block].barriers.len()).for_each(|id| self.try_to_release(block, id));
        }
    }

    fn arrive_in_cluster(&mut self, thread: usize) {
        if std::mem::replace(&mut self.threads[thread].cluster_phase, self.phase) < self.phase {
            self.absent -= 1;
        }
        if self.absent == 0 {
            self.phase += 1;
            self.absent = self.live;
            std::mem::take(&mut self.waiting).into_iter().for_each(|thread| self.wake(thread));
        }
    }

    fn awaited(&self, thread: usize) -> Option<(Operation, u32)> {
        self.threads[thread].collective.as_ref().map(|collective| (collective.operation, collective.mask))
    }

    fn gather(&mut self, thread: usize, warp: usize, lane_zero: usize) {
        let lane = thread - lane_zero;
        self.block(thread);
        self.warps[warp].gathering |= 1 << lane;
        match self.awaited(thread) {
            Some((Operation::Converge(..), _)) => self.warps[warp].converging |= 1 << lane,
            _ => self.try_to_meet(lane, warp, lane_zero),
        }
    }

    fn try_to_meet(&mut self, lane: usize, warp: usize, lane_zero: usize) {
        let Some(awaited @ (operation, mask)) = self.awaited(lane_zero + lane) else { return };
        let group = mask & self.warps[warp].live;
        if group & !self.warps[warp].gathering == 0
            && lanes(group).all(|lane| self.awaited(lane_zero + lane) == Some(awaited))
        {
            self.meet(operation, group, warp, lane_zero);
        }
    }

    /// A GPU keeps a warp together where it can, so `activemask` waits for the lanes that are still on their way.
    fn converge(&mut self, warp: usize, lane_zero: usize) {
        let state = &mut self.warps[warp];
        state.turns_waited += 1;
        if state.blocked != state.live && state.turns_waited < PATIENCE {
            return;
        }
        state.turns_waited = 0;
        let mut converging = std::mem::take(&mut state.converging);
        while let Some(awaited) = lanes(converging).next().and_then(|lane| self.awaited(lane_zero + lane)) {
            let alike = lanes(converging).filter(|lane| self.awaited(lane_zero + lane) == Some(awaited));
            let group = alike.fold(0, |group, lane| group | 1 << lane);
            self.meet(awaited.0, group, warp, lane_zero);
            converging &= !group;
        }
    }

    fn meet(&mut self, operation: Operation, group: u32, warp: usize, lane_zero: usize) {
        self.warps[warp].gathering &= !group;
        let mut values = [0; 32];
        for lane in lanes(group) {
            values[lane] = self.threads[lane_zero + lane].collective.as_ref().map_or(0, |collective| collective.value);
        }
        if let Operation::Barrier { id, threads, waits, .. } = operation {
            let (block, id) = (warp / self.warps_per_block, id as usize);
            let barriers = &mut self.blocks[block].barriers;
            barriers.resize_with(barriers.len().max(id + 1), Barrier::default);
            let barrier = &mut barriers[id];
            barrier.warps += 1;
            barrier.expected_warps = threads.map(|threads| threads.div_ceil(32));
            barrier.voters += group.count_ones();
            barrier.ayes += values.iter().sum::<u64>() as u32;
            if waits {
                barrier.waiting.extend(lanes(group).map(|lane| lane_zero + lane));
            }
            self.try_to_release(block, id);
            if waits {
                return;
            }
        }
        for lane in lanes(group) {
            let thread = &mut self.threads[lane_zero + lane];
            if let Some(collective) = thread.collective.take() {
                let (value, predicate) = collective.result(lane, group, &values);
                thread.set(collective.results[0], value);
                thread.set(collective.results[1], predicate.into());
            }
            self.wake(lane_zero + lane);
        }
    }

    fn try_to_release(&mut self, block: usize, id: usize) {
        let Block { live_warps, barriers } = &mut self.blocks[block];
        if barriers[id].warps < barriers[id].expected_warps.unwrap_or(*live_warps) {
            return;
        }
        let Barrier { voters, ayes, waiting, .. } = std::mem::take(&mut barriers[id]);
        for thread in waiting {
            if let Some(collective) = self.threads[thread].collective.take()
                && let Operation::Barrier { vote, .. } = collective.operation
            {
                self.threads[thread].set(collective.results[0], vote.tally(ayes, voters));
            }
            self.wake(thread);
        }
    }
}
