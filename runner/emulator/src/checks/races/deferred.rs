//! Reads of shared memory that need no record yet.
//!
//! Most kernels write a tile, pass a barrier, read the tile, and pass another. A read cannot race while every write to
//! its array lies behind a barrier, and the next barrier makes it harmless. So such reads are only listed, and are
//! recorded if any other access comes before that barrier.

use super::instruction::{Footprint, Instruction};
use crate::checks::clock::{Agent, Time};
use crate::code::access::Space;
use crate::code::source::Site;
use crate::lanes::WARP;

const MOST_READS: usize = 4096;

pub struct Read {
    pub agent: Agent,
    pub time: Time,
    pub site: Site,
    pub size: u8,
    pub lanes: u32,
    addresses: [u32; WARP],
}

impl Read {
    pub fn footprint(&self) -> Footprint {
        Footprint {
            addresses: self.addresses.map(|address| Space::Shared.to_generic(address.into())),
            ..Footprint::default()
        }
    }
}

/// For one array of one block.
#[derive(Default)]
pub struct Deferred {
    /// No barrier lies between any two of them.
    reads: Vec<Read>,
    /// The time of the latest write. An asynchronous copy's is later than any barrier.
    latest_write: Time,
}

impl Deferred {
    fn drop_harmless(&mut self, last_barrier: Time) {
        if self.reads.last().is_some_and(|read| read.time <= last_barrier) {
            self.reads.clear();
        }
    }

    /// Lists the plain load, if that is enough.
    #[inline]
    pub fn takes(&mut self, (agent, time, site): (Agent, Time, Site), last_barrier: Time, load: &Instruction) -> bool {
        self.drop_harmless(last_barrier);
        let is_enough = self.latest_write <= last_barrier && self.reads.len() < MOST_READS;
        if is_enough {
            let addresses = load.footprint.addresses.map(|address| address as u32);
            self.reads.push(Read { agent, time, site, size: load.size, lanes: load.lanes, addresses });
        }
        is_enough
    }

    /// Takes note of an access that is not deferred, and returns the reads that must be recorded before it.
    #[inline]
    pub fn give_way(&mut self, (agent, time): (Agent, Time), writes: bool, last_barrier: Time) -> Vec<Read> {
        if writes {
            self.latest_write = self.latest_write.max(if agent.is_warp() { time } else { Time::MAX });
        }
        self.drop_harmless(last_barrier);
        if self.reads.is_empty() { Vec::new() } else { std::mem::take(&mut self.reads) }
    }
}
