//! Barrier objects in shared memory.

use super::Port;
use super::copies::Landing;
use super::strong::Progress;
use crate::checks::clock::{Agent, Knowledge, Time, Unit};
use crate::checks::order::Release;
use crate::checks::races::Kind;
use crate::code::access::{Access, Ordering, Scope, Space};
use crate::code::op;
use crate::error::{Code, Outcome, Stop};
use crate::lanes::{self, Row};
use crate::memory::Allocation;
use crate::memory::spot::Spot;
use std::collections::VecDeque;

const COUNT: u64 = (1 << op::Mbarrier::COUNT_BITS) - 1;
const BYTES: u64 = (1 << 21) - 1;
/// Copies land when a thread asks twice in a row, or else after so many questions.
const PATIENCE: u32 = 2048;

/// PTX keeps the layout opaque. A state also serves as the token of an arrival.
#[derive(Clone, Copy)]
struct State {
    pending: u64,
    expected: u64,
    /// Wraps, since bytes may be completed before they are expected.
    bytes: u64,
    /// Counts modulo 8.
    phase: u64,
}

impl State {
    fn unpack(word: u64) -> State {
        State { pending: word & COUNT, expected: word >> 20 & COUNT, bytes: word >> 40 & BYTES, phase: word >> 61 }
    }

    fn pack(self) -> u64 {
        (self.pending & COUNT) | (self.expected & COUNT) << 20 | self.bytes << 40 | self.phase << 61
    }

    fn has_left(self, phase: u64, by_parity: bool) -> bool {
        if by_parity { (self.phase ^ phase) & 1 == 1 } else { self.phase != State::unpack(phase).phase }
    }
}

/// What an initialised mbarrier has beside its word in memory.
pub struct Mbarrier {
    /// Until `mbarrier.inval`.
    is_valid: bool,
    /// Stands for the copies that report to it, and counts them.
    pub agent: Agent,
    pub copies: Time,
    /// The copies that have yet to land, oldest first.
    pub landings: VecDeque<Landing>,
    questions: u32,
    /// What was released at it so far, and until its last complete phase.
    arriving: Release,
    arrived: Release,
}

#[derive(Clone, Copy, Default)]
pub struct Change {
    /// Negative to await more.
    pub arrivals: i64,
    pub drops: bool,
    pub bytes: i64,
}

impl Port<'_> {
    fn mbarrier_memory(&mut self, address: u64) -> Outcome<(Allocation, Spot)> {
        if Space::of(address) != Space::Shared {
            return Err(Stop::undefined(format!("an mbarrier at {address:#x}, which is not in shared memory")));
        }
        let allocation = self.allocation_of(address, 8, 8, true)?;
        // SAFETY: the range was checked.
        Ok((allocation, unsafe { Spot::new(allocation.bytes_at(address), 8) }))
    }

    pub(super) fn mbarrier_at(&mut self, address: u64) -> Outcome<(&mut Mbarrier, Spot)> {
        let (_, spot) = self.mbarrier_memory(address)?;
        // A thread that is still waiting when another ends the mbarrier is in a race, and those may be allowed.
        let is_lenient = !self.bus.checks.finds_races();
        let found =
            self.block_at(address).mbarriers.get_mut(&address).filter(|mbarrier| mbarrier.is_valid || is_lenient);
        Ok((found.ok_or_else(|| Stop::undefined("use of an mbarrier that is not initialised, or no longer"))?, spot))
    }

    /// Returns the state before.
    pub(super) fn change_mbarrier(&mut self, address: u64, change: Change, release: &Release) -> Outcome<u64> {
        let (mbarrier, spot) = self.mbarrier_at(address)?;
        let token = spot.load_word();
        let mut state = State::unpack(token);
        let Some(pending) = state.pending.checked_add_signed(-change.arrivals) else {
            let text = format!("{} arrivals at an mbarrier that awaits {}", change.arrivals, state.pending);
            return Err(Stop::fault(Code::ILLEGAL_INSTRUCTION, text));
        };
        mbarrier.arriving.join(release);
        state.pending = pending;
        state.expected = state.expected.saturating_add_signed(if change.drops { -change.arrivals } else { 0 });
        state.bytes = state.bytes.wrapping_add_signed(change.bytes) & BYTES;
        if state.pending == 0 && state.bytes == 0 {
            state = State { pending: state.expected, phase: state.phase + 1, ..state };
            mbarrier.arrived = mbarrier.arriving.clone();
        }
        spot.store_word(state.pack());
        Ok(token)
    }

    /// For those who wait at the mbarrier, whatever the scope of their wait.
    pub(super) fn release_at(&self, address: u64, knowledge: Knowledge) -> Release {
        Release::single(self.residence.orders[Port::rank_at(address)].agent().0, knowledge)
    }

    /// The rows are the step's address, its two operands and its result.
    pub fn mbarrier(&mut self, access: &Access, verb: op::Mbarrier, lanes: u32, rows: [&Row; 4]) -> Outcome<Progress> {
        let mut progress = Progress::default();
        for lane in lanes::each(lanes) {
            let (address, operands) = (access.address(rows[0][lane].get()), [rows[1][lane].get(), rows[2][lane].get()]);
            let outcome = self.mbarrier_in_lane(access.ordering, verb, (lane, address), operands, &mut progress);
            rows[3][lane].set(outcome.map_err(|stop| stop.in_lane(lane))?);
        }
        if access.ordering.releases() {
            self.member().end_release();
        }
        Ok(progress)
    }

    fn mbarrier_in_lane(
        &mut self,
        ordering: Ordering,
        verb: op::Mbarrier,
        (lane, address): (usize, u64),
        [first, second]: [u64; 2],
        progress: &mut Progress,
    ) -> Outcome<u64> {
        let (allocation, spot) = self.mbarrier_memory(address)?;
        let (count, bytes) = (i64::from(first as u32), i64::from(second as u32));
        // Its operations are atomic together, and race only with its start, its end, and plain writes over it. An
        // arrival that releases nothing to the mbarrier's block is ordered by the wait that sees it, so it is left out.
        let is_in_reach = ordering.scope > Scope::Block || Port::rank_at(address) == self.rank;
        let access = match verb {
            op::Mbarrier::Init => Some((Kind::Write, Ordering::PLAIN)),
            op::Mbarrier::Invalidate => Some((Kind::Invalidation, Ordering::PLAIN)),
            op::Mbarrier::Test { .. } => Some((Kind::Read, ordering)),
            op::Mbarrier::Arrive { .. } if ordering.releases() && is_in_reach => Some((Kind::Read, ordering)),
            _ => None,
        };
        if let Some(access) = access {
            self.check_range(&allocation, access, lane, address..address + 8)?;
        }
        if !matches!(verb, op::Mbarrier::Test { .. }) {
            *progress = Progress { has_changed_memory: true, is_news: true, is_private: false };
        }
        let nothing = Release::default();
        match verb {
            op::Mbarrier::Init => self.init_mbarrier(address, spot, count as u64).map(|()| 0),
            op::Mbarrier::Invalidate => {
                self.land_reported(address, || false)?;
                self.block_at(address).mbarriers.entry(address).and_modify(|mbarrier| mbarrier.is_valid = false);
                Ok(0)
            }
            op::Mbarrier::ExpectBytes => self.change_mbarrier(address, Change { bytes, ..Change::default() }, &nothing),
            op::Mbarrier::CompleteBytes => {
                self.change_mbarrier(address, Change { bytes: -bytes, ..Change::default() }, &nothing)
            }
            op::Mbarrier::Arrive { drops } => {
                // An arrival for the next phase shows that the copies of this one must have landed.
                self.land_reported(address, || State::unpack(spot.load_word()).pending >= count as u64)?;
                let reach = if self.task.blocks_in_cluster > 1 { Scope::Cluster } else { Scope::Block };
                let release = self.member().publish(lane, ordering, reach, &nothing);
                self.change_mbarrier(address, Change { arrivals: count, drops, bytes }, &release)
            }
            op::Mbarrier::ArriveAfterCopies { is_extra } => {
                if is_extra {
                    self.change_mbarrier(address, Change { arrivals: -1, ..Change::default() }, &nothing)?;
                }
                let landing = self.arrival_after_copies(lane);
                self.mbarrier_at(address)?.0.landings.push_back(landing);
                Ok(0)
            }
            op::Mbarrier::Test { by_parity } => {
                let is_over = || State::unpack(spot.load_word()).has_left(first, by_parity);
                let is_news = self.member().is_news(lane, address, spot.load_word().into());
                let (mbarrier, _) = self.mbarrier_at(address)?;
                mbarrier.questions = if mbarrier.landings.is_empty() { 0 } else { mbarrier.questions + 1 };
                if mbarrier.questions > 0 && (!is_news || mbarrier.questions > PATIENCE) {
                    mbarrier.questions = 0;
                    progress.has_changed_memory |= self.land_reported(address, is_over)?;
                }
                let release = if is_over() { self.mbarrier_at(address)?.0.arrived.clone() } else { nothing };
                self.member().observe(lane, ordering, address, &release);
                progress.is_news |= is_news || is_over();
                Ok(is_over().into())
            }
        }
    }

    fn init_mbarrier(&mut self, address: u64, spot: Spot, count: u64) -> Outcome<()> {
        if !(1..=COUNT).contains(&count) {
            return Err(Stop::undefined(format!("an mbarrier for {count} arrivals; it takes 1 to {COUNT}")));
        }
        // The phases of an earlier mbarrier here are counted on, so that such a late thread is let go, as on a GPU.
        let is_again = self.block_at(address).mbarriers.contains_key(&address);
        let phase = if is_again { State::unpack(spot.load_word()).phase.next_multiple_of(2) } else { 0 };
        spot.store_word(State { pending: count, expected: count, bytes: 0, phase }.pack());
        let block_agent = self.residence.orders[Port::rank_at(address)].agent();
        let block = self.block_at(address);
        let made = block.mbarriers.len() as u32;
        // An address keeps its agent and its count, so that what threads know of earlier copies covers no new one.
        let (agent, copies) = match block.mbarriers.get(&address) {
            Some(earlier) => (earlier.agent, earlier.copies),
            None if made < Unit::MBARRIERS => (block_agent.with_unit(Unit::Mbarrier(made)), 0),
            None => return Err(Stop::unimplemented(format!("more than {made} mbarriers in a block"))),
        };
        let (landings, arriving, arrived) = Default::default();
        let mbarrier = Mbarrier { is_valid: true, agent, copies, landings, questions: 0, arriving, arrived };
        block.mbarriers.insert(address, mbarrier);
        Ok(())
    }
}
