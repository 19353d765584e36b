//! Asynchronous copies. The race check hears of one when it starts, and its bytes land as late as the waits allow.

use super::Port;
use super::mbarrier::Change;
use crate::arithmetic::update::Update;
use crate::checks::clock::{Agent, Clock, Knowledge, Stamp, Time, Unit};
use crate::checks::map::Join;
use crate::checks::races::{Actor, Kind};
use crate::code::access::{Ordering, Scope, Space, in_block};
use crate::code::op::{Copy, Group};
use crate::error::{Code, Outcome, Stop};
use crate::lanes::{self, Row, WARP};
use crate::memory::Origin;
use crate::memory::spot::Spot;
use crate::ptx::Type;
use std::collections::VecDeque;

#[derive(Clone, Copy)]
pub enum Source {
    Memory(u64),
    /// Repeated as often as needed.
    Value([u8; 16]),
}

impl Source {
    pub const ZEROES: Source = Source::Value([0; 16]);
}

/// Addresses are generic.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub to: u64,
    pub from: Source,
    pub bytes: u64,
    pub align: u8,
    pub reduce: Option<(Update, Type)>,
}

/// What an mbarrier waits for.
pub enum Landing {
    Bytes {
        transfers: Vec<Transfer>,
        bytes: u64,
        knowledge: Knowledge,
    },
    /// The small copies of one thread, up to a time, and then an arrival.
    Arrival {
        rank: usize,
        warp: usize,
        stamp: Stamp,
    },
}

/// One thread's unfinished copies of one group kind.
#[derive(Default)]
struct Queue {
    transfers: VecDeque<(Time, Transfer)>,
    /// The last time of each committed group.
    groups: VecDeque<Time>,
}

/// By `Group`. A time ends with each commit, and with each arrival that waits for copies.
#[derive(Default)]
pub struct WarpCopies {
    ended_times: [Time; 2],
    queues: [[Queue; WARP]; 2],
}

impl Port<'_> {
    fn copies(&mut self) -> &mut WarpCopies {
        self.residence.blocks[self.rank].copies.entry(self.warp).or_default()
    }

    /// The agents of a group kind's reads and writes.
    fn copy_agents(&self, group: Group) -> [Agent; 2] {
        let warp = self.warp as u32;
        let units = match group {
            Group::Small => [Unit::SmallCopies { warp }; 2],
            Group::Bulk => [Unit::BulkReads { warp }, Unit::BulkWrites { warp }],
        };
        units.map(|unit| self.residence.orders[self.rank].agent().with_unit(unit))
    }

    fn end_time(&mut self, group: Group) -> Time {
        let ended = &mut self.copies().ended_times[group as usize];
        *ended += 1;
        *ended
    }

    pub fn copy(&mut self, copy: Copy, lanes: u32, operands: [&Row; 3], stages: &[Row]) -> Outcome<()> {
        if let Copy::Commit(group) = copy {
            let time = self.end_time(group);
            lanes::each(lanes).for_each(|lane| self.copies().queues[group as usize][lane].groups.push_back(time));
            return Ok(());
        }
        for lane in lanes::each(lanes) {
            let stages: [u64; 6] = std::array::from_fn(|index| stages[index][lane].get());
            self.copy_in_lane(copy, lane, operands.map(|row| row[lane].get()), stages)
                .map_err(|stop| stop.in_lane(lane))?;
        }
        Ok(())
    }

    fn copy_in_lane(&mut self, copy: Copy, lane: usize, [to, from, count]: [u64; 3], stages: [u64; 6]) -> Outcome<()> {
        let (count, ranks, mbarrier) = (u64::from(count as u32), (count >> 32) as u32, stages[5]);
        match copy {
            Copy::Commit(_) => unreachable!("all lanes commit at once"),
            Copy::Wait { group, only_reads } => self.wait_for_groups(group, lane, to as usize, only_reads),
            Copy::Small { size } => {
                let (size, read) = (u64::from(size), count.min(size.into()));
                let data = Transfer { to, from: Source::Memory(from), bytes: read, align: size as u8, reduce: None };
                let zeroes =
                    Transfer { to: to + read, from: Source::ZEROES, bytes: size - read, align: 1, reduce: None };
                self.start_in_group(Group::Small, lane, &[data, zeroes])
            }
            Copy::Bulk { .. } if !count.is_multiple_of(16) => {
                Err(Stop::fault(Code::ILLEGAL_INSTRUCTION, format!("bulk copy of {count} bytes, no multiple of 16")))
            }
            Copy::Bulk { reduce, has_mbarrier, multicasts } => {
                let transfers = vec![Transfer { to, from: Source::Memory(from), bytes: count, align: 16, reduce }];
                if has_mbarrier {
                    self.start_in_blocks(multicasts.then_some(ranks), mbarrier, lane, transfers)
                } else {
                    self.start_in_group(Group::Bulk, lane, &transfers)
                }
            }
            Copy::Tensor { rank, loads, multicasts } => {
                let corner = stages.map(|stage| stage as i32);
                let transfers = self.tensor_transfers(lane, (to, from), &corner[..rank.into()], loads)?;
                if loads {
                    self.start_in_blocks(multicasts.then_some(ranks), mbarrier, lane, transfers)
                } else {
                    self.start_in_group(Group::Bulk, lane, &transfers)
                }
            }
            Copy::Value { size, reduce } => {
                let from = Source::Value((u128::from(stages[1]) << 64 | u128::from(stages[0])).to_le_bytes());
                // Unlike a copy, this releases what its thread did before.
                let knowledge = self.member().release(1 << lane);
                self.start_reported(
                    mbarrier,
                    lane,
                    vec![Transfer { to, from, bytes: size.into(), align: size, reduce }],
                    knowledge,
                )
            }
        }
    }

    /// Checks the bounds, and shows the race check the reads and the writes of the two agents.
    fn announce(&mut self, lane: usize, transfer: &Transfer, agents: [Agent; 2], time: Time) -> Outcome<()> {
        let atomically = transfer.reduce.map_or(Ordering::PLAIN, |_| Ordering::relaxed(Scope::Device));
        let read =
            if let Source::Memory(from) = transfer.from { Some((from, Kind::Read, Ordering::PLAIN)) } else { None };
        for (side, agent) in [read, Some((transfer.to, Kind::Write, atomically))].into_iter().zip(agents) {
            let Some((start, kind, ordering)) = side else { continue };
            let allocation = self.allocation_of(start, transfer.bytes, transfer.align, kind == Kind::Write)?;
            if ordering.is_strong() {
                self.bus.checks.note_unlisted_writes(&allocation);
            }
            let site = self.site;
            let (member, bus, _) = self.split();
            bus.checks.with_races(&bus.memory, &member, &allocation, |races, view, locations| {
                let actor = Actor { view, agent, time, site, ordering };
                races.range(actor, (&allocation, locations), kind, lane, start..start + transfer.bytes)
            })?;
        }
        Ok(())
    }

    fn start_in_group(&mut self, group: Group, lane: usize, transfers: &[Transfer]) -> Outcome<()> {
        let (agents, time) = (self.copy_agents(group), self.copies().ended_times[group as usize] + 1);
        for transfer in transfers.iter().filter(|transfer| transfer.bytes > 0) {
            self.announce(lane, transfer, agents, time)?;
            self.copies().queues[group as usize][lane].transfers.push_back((time, *transfer));
        }
        Ok(())
    }

    /// A multicast goes to the same place in each block, and reports to that block's mbarrier at the same place.
    fn start_in_blocks(
        &mut self,
        ranks: Option<u32>,
        mbarrier: u64,
        lane: usize,
        transfers: Vec<Transfer>,
    ) -> Outcome<()> {
        let Some(ranks) = ranks else { return self.start_reported(mbarrier, lane, transfers, Knowledge::default()) };
        for rank in lanes::each(ranks) {
            let moved = transfers.iter().map(|transfer| Transfer { to: in_block(rank, transfer.to), ..*transfer });
            self.start_reported(in_block(rank, mbarrier), lane, moved.collect(), Knowledge::default())?;
        }
        Ok(())
    }

    fn start_reported(
        &mut self,
        mbarrier: u64,
        lane: usize,
        mut transfers: Vec<Transfer>,
        mut knowledge: Knowledge,
    ) -> Outcome<()> {
        let (state, _) = self.mbarrier_at(mbarrier)?;
        state.copies += 1;
        let (agent, time) = (state.agent, state.copies);
        transfers.retain(|transfer| transfer.bytes > 0);
        transfers.iter().try_for_each(|transfer| self.announce(lane, transfer, [agent; 2], time))?;
        knowledge.before.join(&Clock::of_whole(agent, time));
        let bytes = transfers.iter().map(|transfer| transfer.bytes).sum();
        self.mbarrier_at(mbarrier)?.0.landings.push_back(Landing::Bytes { transfers, bytes, knowledge });
        Ok(())
    }

    pub(super) fn arrival_after_copies(&mut self, lane: usize) -> Landing {
        let stamp =
            Stamp { agent: self.copy_agents(Group::Small)[1], lanes: 1 << lane, time: self.end_time(Group::Small) };
        Landing::Arrival { rank: self.rank, warp: self.warp, stamp }
    }

    fn wait_for_groups(&mut self, group: Group, lane: usize, unfinished: usize, only_reads: bool) -> Outcome<()> {
        let groups = &mut self.copies().queues[group as usize][lane].groups;
        let Some(last) = groups.len().checked_sub(unfinished + 1) else { return Ok(()) };
        let time = groups[last];
        // A later wait for the writes must still find the last of these groups.
        groups.drain(..last + usize::from(!only_reads));
        self.land_queue((self.rank, self.warp), group, lane, time)?;
        for agent in self.copy_agents(group).into_iter().take(if only_reads || group == Group::Small { 1 } else { 2 }) {
            self.member().acquire(1 << lane, &Clock::of(Stamp { agent, lanes: 1 << lane, time }).into());
        }
        Ok(())
    }

    fn land_queue(&mut self, (rank, warp): (usize, usize), group: Group, lane: usize, until: Time) -> Outcome<()> {
        loop {
            let copies = self.residence.blocks[rank].copies.get_mut(&warp);
            let queue = copies.map(|copies| &mut copies.queues[group as usize][lane].transfers);
            let Some((_, transfer)) = queue.and_then(|queue| queue.pop_front_if(|(time, _)| *time <= until)) else {
                return Ok(());
            };
            self.land(&transfer)?;
        }
    }

    /// Lands the copies that report to the mbarrier, oldest first, until it is enough. Returns whether there were any.
    pub(super) fn land_reported(&mut self, address: u64, is_enough: impl Fn() -> bool) -> Outcome<bool> {
        let mut any = false;
        while !is_enough() {
            let mbarrier = self.block_at(address).mbarriers.get_mut(&address);
            let (change, knowledge) = match mbarrier.and_then(|mbarrier| mbarrier.landings.pop_front()) {
                None => break,
                Some(Landing::Bytes { transfers, bytes, knowledge }) => {
                    transfers.iter().try_for_each(|transfer| self.land(transfer))?;
                    (Change { bytes: -(bytes as i64), ..Change::default() }, knowledge)
                }
                Some(Landing::Arrival { rank, warp, stamp }) => {
                    self.land_queue((rank, warp), Group::Small, lanes::first(stamp.lanes), stamp.time)?;
                    (Change { arrivals: 1, ..Change::default() }, Clock::of(stamp).into())
                }
            };
            self.change_mbarrier(address, change, &self.release_at(address, knowledge))?;
            any = true;
        }
        Ok(any)
    }

    /// The block is ending. A copy into its shared memory may be abandoned, but one out of it has yet to read.
    pub(super) fn refuse_unfinished_copies(&self) -> Outcome<()> {
        let mut queues =
            self.residence.blocks[self.rank].copies.values().flat_map(|copies| &copies.queues[Group::Bulk as usize]);
        match queues.all(|queue| queue.transfers.is_empty()) {
            true => Ok(()),
            false => Err(Stop::undefined("a block ends without waiting for a bulk copy from its shared memory")),
        }
    }

    fn land(&mut self, transfer: &Transfer) -> Outcome<()> {
        let Transfer { to, from, bytes, reduce, .. } = *transfer;
        let target = self.allocation_of(to, bytes, 1, true)?;
        let data: Vec<u8> = match from {
            Source::Value(value) => value.into_iter().cycle().take(bytes as usize).collect(),
            Source::Memory(from) => {
                let source = self.allocation_of(from, bytes, 1, false).map_err(|stop| match Space::of(from) {
                    Space::Shared => Stop::undefined("a block has ended before a copy from its shared memory"),
                    _ => stop,
                })?;
                // SAFETY: the range was checked.
                unsafe { std::slice::from_raw_parts(source.bytes_at(from), bytes as usize) }.to_vec()
            }
        };
        let Some((update, ty)) = reduce else {
            // SAFETY: the range was checked.
            unsafe { target.bytes_at(to).copy_from(data.as_ptr(), data.len()) };
            return Ok(());
        };
        let size = ty.bytes() as usize;
        for (index, element) in data.chunks(size).enumerate() {
            let operand = element.iter().rev().fold(0, |value, &byte| value << 8 | u128::from(byte));
            // SAFETY: the range was checked, and is aligned to its elements.
            let spot = unsafe { Spot::new(target.bytes_at(to).add(index * size), size as u8) };
            spot.update(false, |old| update.apply(ty, target.origin != Origin::Shared, old, [operand, 0]));
        }
        Ok(())
    }
}
