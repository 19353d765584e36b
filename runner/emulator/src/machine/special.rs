//! Special registers.

use super::MULTIPROCESSORS;
use super::turn::Turn;
use crate::code::launch::Dim;
use crate::code::op::Special;
use crate::lanes::{self, Row, WARP};

/// Reading a timer moves it on, by about what a round of polling really takes.
const NANOSECONDS_PER_READING: u64 = 32;

impl Turn<'_> {
    /// Sets the row, apart from the spared lanes.
    pub fn special(&mut self, register: Special, row: &Row, spared: u32) {
        lanes::with_vectors(
            #[inline(always)]
            || self.write_special(register, row, spared),
        );
    }

    #[inline(always)]
    fn write_special(&mut self, register: Special, row: &Row, spared: u32) {
        let (shape, rank) = (&self.launch.shape, self.rank as u64);
        let block = &self.cluster.blocks[self.rank].place;
        let along = |dim: &Dim, axis: u8| u64::from(dim.0[usize::from(axis)]);
        let half = |value: u64, high: bool| if high { value >> 32 } else { value };
        let in_every_lane = match register {
            Special::Thread(axis) => {
                let stride: u32 = shape.block.0[..axis.into()].iter().product();
                let (first, extent) = ((self.number * WARP) as u32, shape.block.0[usize::from(axis)]);
                // Counting on from the first lane's coordinate saves two divisions in each lane.
                let (mut coordinate, mut repeats) = (first / stride % extent, first % stride);
                let mut coordinates = [u64::from(coordinate); WARP];
                if stride == 1 && coordinate + WARP as u32 <= extent {
                    return lanes::write_all(row, spared, lanes::from_fn(|lane| u64::from(coordinate) + lane as u64));
                } else if repeats + WARP as u32 > stride {
                    for in_lane in &mut coordinates {
                        (*in_lane, repeats) = (coordinate.into(), repeats + 1);
                        if repeats == stride {
                            (coordinate, repeats) = (if coordinate + 1 == extent { 0 } else { coordinate + 1 }, 0);
                        }
                    }
                }
                return lanes::write_all(row, spared, coordinates);
            }
            Special::Lane => return lanes::write_all(row, spared, lanes::from_fn(|lane| lane as u64)),
            Special::LaneMask { before, own, after } => {
                let [before, own, after] = [before, own, after].map(u64::from);
                return lanes::write_all(
                    row,
                    spared,
                    lanes::from_fn(|lane| (before * ((1 << lane) - 1)) | own << lane | (after * (!1 << lane))),
                );
            }
            Special::Threads(axis) => along(&shape.block, axis),
            Special::Block(axis) => along(block, axis),
            Special::Blocks(axis) => along(&shape.grid, axis),
            Special::Cluster(axis) => along(&shape.clusters().point(self.cluster.number), axis),
            Special::Clusters(axis) => along(&shape.clusters(), axis),
            Special::BlockInCluster(axis) => along(&shape.cluster_shape().point(rank), axis),
            Special::BlocksInCluster(axis) => along(&shape.cluster_shape(), axis),
            Special::Warp => self.number as u64,
            Special::Multiprocessor => along(block, 0) % u64::from(MULTIPROCESSORS),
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
        lanes::write_all(row, spared, [in_every_lane; WARP]);
    }
}
