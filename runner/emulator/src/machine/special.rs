//! Special registers.

use super::MULTIPROCESSORS;
use super::turn::Turn;
use crate::code::launch::Dim;
use crate::code::op::Special;
use crate::lanes::{self, Row, WARP};

/// Reading a timer moves it on, by about what a round of polling really takes.
const NANOSECONDS_PER_READING: u64 = 32;

impl Turn<'_> {
    pub fn special(&mut self, register: Special, row: &Row) {
        let (shape, lanes, rank) = (&self.launch.shape, self.path.lanes, self.rank as u64);
        let block = || shape.block_at(self.cluster.first_block + rank);
        let along = |dim: Dim, axis: u8| u64::from(dim.0[usize::from(axis)]);
        let half = |value: u64, high: bool| if high { value >> 32 } else { value };
        let in_every_lane = match register {
            Special::Thread(axis) => {
                let stride: u32 = shape.block.0[..axis.into()].iter().product();
                let (first, extent) = ((self.number * WARP) as u32, shape.block.0[usize::from(axis)]);
                let is_linear = stride == 1 && first + WARP as u32 <= extent;
                let coordinate = |thread: u32| if is_linear { thread } else { thread / stride % extent };
                return lanes::write(row, lanes, |lane| coordinate(first + lane as u32).into());
            }
            Special::Lane => return lanes::write(row, lanes, |lane| lane as u64),
            Special::LaneMask { before, own, after } => {
                let [before, own, after] = [before, own, after].map(u64::from);
                return lanes::write(row, lanes, |lane| {
                    (before * ((1 << lane) - 1)) | own << lane | (after * (!1 << lane))
                });
            }
            Special::Threads(axis) => along(shape.block, axis),
            Special::Block(axis) => along(block(), axis),
            Special::Blocks(axis) => along(shape.grid, axis),
            Special::Cluster(axis) => along(shape.clusters().point(self.cluster.number), axis),
            Special::Clusters(axis) => along(shape.clusters(), axis),
            Special::BlockInCluster(axis) => along(shape.cluster_shape().point(rank), axis),
            Special::BlocksInCluster(axis) => along(shape.cluster_shape(), axis),
            Special::Warp => self.number as u64,
            Special::Multiprocessor => along(block(), 0) % u64::from(MULTIPROCESSORS),
            Special::Multiprocessors => MULTIPROCESSORS.into(),
            Special::WarpsPerMultiprocessor => u64::from(super::THREADS_PER_MULTIPROCESSOR) / WARP as u64,
            Special::Grid => self.launch.number + 1,
            Special::IsExplicitCluster => shape.cluster.is_some().into(),
            Special::Rank => rank,
            Special::Ranks => shape.blocks_in_cluster().into(),
            Special::DynamicShared => self.launch.dynamic_shared,
            Special::TotalShared => self.launch.shared_bytes().next_multiple_of(128),
            Special::Workspace { high } => half(self.launch.workspace, high),
            Special::Time { high } => {
                self.activity.polled = true;
                self.activity.clock += NANOSECONDS_PER_READING;
                half(self.activity.epoch + self.activity.clock, high)
            }
        };
        lanes::write(row, lanes, |_| in_every_lane);
    }
}
