//! The barriers of a block and of a cluster, and exits. A thread that has exited counts as having arrived everywhere.

use super::cluster::Barrier;
use super::turn::{Flow, Turn};
use super::warp::{Path, State};
use crate::code::access::{Order, Ordering, Scope};
use crate::code::op::Op;
use crate::error::Outcome;
use crate::lanes;

const BARRIERS: u64 = 16;

impl Turn<'_> {
    /// A warp arrives as a whole, once all its lanes wait for the same barrier.
    pub fn gather_at_barrier(&mut self) {
        let (program, warp) = (self.program, &mut self.cluster.warps[self.index]);
        let (mut awaited, mut ayes) = (None, 0);
        for index in 0..warp.paths.len() {
            let path = warp.paths[index].clone();
            let (step, registers) = (path.step(program), warp.registers(&path.frame, program));
            let (Op::Barrier { waits, .. }, State::Gathering) = (step.op, path.state) else { return };
            let [number, threads] = [step.b, step.c].map(|slot| registers.row(slot)[lanes::first(path.lanes)].get());
            let wish = ((number % BARRIERS) as usize, threads as u32, waits);
            if *awaited.get_or_insert(wish) != wish {
                return;
            }
            ayes += (path.lanes & lanes::where_true(registers.row(step.a))).count_ones();
        }
        let Some((number, threads, waits)) = awaited else { return };
        for path in &mut warp.paths {
            path.state = State::AtBarrier;
        }
        let barriers = &mut self.cluster.blocks[self.rank].barriers;
        barriers.resize(barriers.len().max(number + 1), Barrier::default());
        let barrier = &mut barriers[number];
        barrier.arrived_warps += 1;
        barrier.expected_warps = (threads != 0).then(|| threads.div_ceil(32));
        barrier.voters += warp.live.count_ones();
        barrier.ayes += ayes;
        barrier.waiting |= u32::from(waits) << self.number;
        if threads != 0 {
            self.port().arrive_at_barrier(number);
        }
        if !waits {
            self.resume(self.index, State::AtBarrier);
        }
        self.try_to_release(number);
    }

    fn resume(&mut self, index: usize, state: State) {
        let warp = &mut self.cluster.warps[index];
        if let [path] = &mut warp.paths[..] {
            (path.position, path.state, path.is_idle) = (path.position + 1, State::Ready, false);
        } else {
            warp.take_all(|path| path.state == state).into_iter().for_each(|path| warp.park(path.resumed()));
        }
        self.cluster.woken.push(index);
    }

    fn try_to_release(&mut self, number: usize) {
        let block = &mut self.cluster.blocks[self.rank];
        let Barrier { arrived_warps, expected_warps, voters, ayes, waiting } = block.barriers[number];
        if arrived_warps == 0 || arrived_warps < expected_warps.unwrap_or(block.live_warps) {
            return;
        }
        block.barriers[number] = Barrier::default();
        let first = self.index - self.number;
        if expected_warps.is_none() {
            self.port().sync_block();
        } else {
            let waiters: Vec<_> =
                lanes::each(waiting).map(|warp| (warp, self.cluster.warps[first + warp].live)).collect();
            self.port().leave_barrier(number, waiters.into_iter());
        }
        for index in lanes::each(waiting).map(|warp| first + warp) {
            let warp = &mut self.cluster.warps[index];
            for place in 0..warp.paths.len() {
                let step = warp.paths[place].step(self.program);
                if let Op::Barrier { vote: Some(vote), .. } = step.op {
                    let Path { frame, lanes, .. } = warp.paths[place].clone();
                    warp.registers(&frame, self.program).broadcast(step.d, lanes, vote.tally(ayes, voters));
                }
            }
            self.resume(index, State::AtBarrier);
        }
    }

    pub fn arrive_in_cluster(&mut self, ordering: Ordering) {
        let lanes = self.path.lanes;
        self.port().arrive_in_cluster(lanes, ordering);
        self.count_in_cluster();
    }

    fn count_in_cluster(&mut self) {
        let (phase, phases) = (self.cluster.phase, &mut self.cluster.warps[self.index].cluster_phases);
        let arriving = lanes::those(self.path.lanes, |lane| std::mem::replace(&mut phases[lane], phase) < phase);
        self.cluster.absent -= arriving.count_ones();
        if self.cluster.absent > 0 {
            return;
        }
        (self.cluster.phase, self.cluster.absent) = (phase + 1, self.cluster.live_threads);
        self.port().complete_cluster_phase();
        let warps_per_block = self.cluster.warps_per_block;
        for index in 0..self.cluster.warps.len() {
            let waiting =
                self.cluster.warps[index].in_state(State::AtClusterBarrier).fold(0, |all, path| all | path.lanes);
            if waiting != 0 {
                self.port_of(index, [index / warps_per_block, index % warps_per_block]).leave_cluster_barrier(waiting);
                self.resume(index, State::AtClusterBarrier);
            }
        }
    }

    pub fn wait_in_cluster(&mut self) -> Flow {
        let (phase, phases) = (self.cluster.phase, &self.cluster.warps[self.index].cluster_phases);
        let free = lanes::those(self.path.lanes, |lane| phases[lane] < phase);
        if free != 0 {
            self.port().leave_cluster_barrier(free);
            let free = self.path.split_off(free).resumed();
            self.warp().park(free);
        }
        if self.path.lanes == 0 { Flow::Switch } else { self.park(State::AtClusterBarrier) }
    }

    pub fn exit(&mut self) -> Outcome<Flow> {
        let lanes = self.path.lanes;
        self.activity.changed = true;
        if self.launch.shape.cluster.is_some() {
            self.port().arrive_in_cluster(lanes, Ordering { order: Order::Release, scope: Scope::Cluster });
        }
        self.cluster.live_threads -= lanes.count_ones();
        self.warp().live &= !lanes;
        self.count_in_cluster();
        if self.warp().live != 0 {
            self.gather_at_collectives()?;
            self.gather_at_barrier();
            return Ok(Flow::Switch);
        }
        let block = &mut self.cluster.blocks[self.rank];
        block.live_warps -= 1;
        if block.live_warps == 0 {
            self.port().end_block()?;
        } else {
            (0..block.barriers.len()).for_each(|number| self.try_to_release(number));
        }
        Ok(Flow::Switch)
    }
}
