//! A resident cluster: its warps, and the state of its barriers.

use super::calls::{self, Frames};
use super::warp::Warp;
use crate::bus::{Bus, Residence};
use crate::checks::task::Task;
use crate::code::launch::{Dim, Launch};
use crate::error::Outcome;
use crate::lanes::WARP;
use crate::random::Random;

#[derive(Clone, Copy, Default)]
pub struct Barrier {
    pub arrived_warps: u32,
    /// None for every live warp.
    pub expected_warps: Option<u32>,
    pub voters: u32,
    pub ayes: u32,
    /// The block's warps that wait at it, one bit each.
    pub waiting: u32,
}

pub struct Block {
    /// Its coordinates in the grid.
    pub place: Dim,
    pub live_warps: u32,
    /// As many as have been used.
    pub barriers: Vec<Barrier>,
}

pub struct Cluster {
    /// Its number in the grid, and that of its first block.
    pub number: u64,
    pub first_block: u64,
    /// Block by block.
    pub warps: Vec<Warp>,
    pub warps_per_block: usize,
    pub blocks: Vec<Block>,
    pub residence: Residence,
    pub live_threads: u32,
    /// The places that it has in the schedule's lines, and among the sleepers. With none it can never run again.
    pub prospects: u32,
    /// Warps that may run again; the grid takes them from here.
    pub woken: Vec<usize>,
    /// The current phase of the cluster's barrier, counted from 1, and the threads that hold it up.
    pub phase: u32,
    pub absent: u32,
}

impl Cluster {
    /// `warps` are those of an ended cluster, if any, whose memory is used again.
    pub fn new(
        (bus, launch, task, frames): (&mut Bus, &Launch, &Task, &Frames),
        number: u64,
        mut warps: Vec<Warp>,
        random: &mut Random,
    ) -> Outcome<Cluster> {
        let (blocks, threads) = (launch.shape.blocks_in_cluster(), launch.shape.block.volume() as u32);
        let warps_per_block = (threads as usize).div_ceil(WARP);
        warps.resize_with(blocks as usize * warps_per_block, Warp::default);
        for (index, warp) in warps.iter_mut().enumerate() {
            let lanes = (threads as usize - index % warps_per_block * WARP).min(WARP);
            (warp.live, warp.cluster_phases) = (u32::MAX >> (WARP - lanes), [0; WARP]);
            warp.stacks.reset(lanes);
            warp.private_accesses = 0;
            let path = calls::enter((bus, &launch.entry.program, random), warp, warp.live, frames.kernel.clone())?;
            warp.paths.push(path);
        }
        let first_block = number * u64::from(blocks);
        let new_block = |number| Block {
            place: launch.shape.block_at(number),
            live_warps: warps_per_block as u32,
            barriers: Vec::new(),
        };
        Ok(Cluster {
            number,
            first_block,
            woken: (0..warps.len()).collect(),
            warps,
            warps_per_block,
            blocks: (first_block..).take(blocks as usize).map(new_block).collect(),
            residence: Residence::new(bus, launch, task, first_block, random),
            live_threads: blocks * threads,
            prospects: 0,
            phase: 1,
            absent: blocks * threads,
        })
    }

    pub fn name_thread(&self, launch: &Launch, warp: usize, lane: usize) -> String {
        let block = self.first_block + (warp / self.warps_per_block) as u64;
        launch.shape.name_thread(block, warp % self.warps_per_block * WARP + lane)
    }
}
