//! Finds data races by happens-before, so that one run shows a race whichever of its two accesses came first.

mod check;
mod deferred;
mod event;
mod history;
mod instruction;
pub mod report;
mod room;
mod rules;

pub use event::Kind;
pub use instruction::{Action, Footprint, Instruction, bytes_in_word};

use super::clock::{Agent, Stamp, Time};
use super::order::{View, WarpOrder};
use super::values::Locations;
use crate::code::access::Ordering;
use crate::code::source::{Site, Traces};
use crate::error::Outcome;
use crate::lanes;
use crate::memory::{Allocation, AllocationId, Origin};
use check::Check;
use event::{Class, Event, Events, FLAT};
use history::{History, PAGE_WORDS};
use instruction::{ALL_BYTES, spread};

/// Records of 4 bytes each, beyond the three that every word has room for.
const MOST_OVERFLOWED: usize = 1 << 28;

/// Each access is an event and one of its lanes.
pub struct Race {
    earlier: (Event, usize),
    later: (Event, usize),
    pub address: u64,
    /// What might have ordered the two was forgotten for lack of room.
    pub is_uncertain: bool,
}

impl Race {
    /// Races between the same two instructions are one fault.
    pub fn instructions(&self, traces: &Traces) -> [(u32, u32); 2] {
        let mut instructions = [self.earlier.0.site, self.later.0.site].map(|site| traces.instruction(site));
        instructions.sort_unstable();
        instructions
    }
}

/// Who makes an access, and with which instruction.
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    /// What the warp knows.
    pub view: &'a View<'a>,
    /// The warp itself, or its asynchronous copies.
    pub agent: Agent,
    pub time: Time,
    pub site: Site,
    pub ordering: Ordering,
}

impl<'a> Actor<'a> {
    pub fn warp(view: &'a View<'a>, site: Site, ordering: Ordering) -> Actor<'a> {
        Actor { view, agent: view.agent, time: view.time, site, ordering }
    }
}

#[derive(Default)]
pub struct Races {
    events: Events,
    /// By allocation.
    histories: Vec<History>,
    overflowed: usize,
    pub found: Vec<Race>,
}

#[inline]
fn history_of<'a>(histories: &'a mut Vec<History>, allocation: &Allocation) -> &'a mut History {
    let index = allocation.id.0 as usize;
    if index >= histories.len() {
        histories.resize_with(index + 1, History::default);
    }
    &mut histories[index]
}

/// Whether only one block can reach the allocation.
fn is_private(allocation: &Allocation, view: &View) -> bool {
    allocation.origin == Origin::Shared && view.task.blocks_in_cluster == 1
}

impl Races {
    #[inline]
    fn begin<'a>(
        &'a mut self,
        actor: Actor<'a>,
        allocation: &Allocation,
        locations: &'a Locations,
        slope: u8,
    ) -> Outcome<Check<'a>> {
        if self.events.are_many() {
            self.events.collect(|visit| self.histories.iter().for_each(|history| history.visit(visit)))?;
        }
        if self.overflowed > MOST_OVERFLOWED {
            return Err(event::too_many());
        }
        let (history, base) = (history_of(&mut self.histories, allocation), allocation.start & !3);
        // An aligned access may overlap the end.
        history.set_size((allocation.end().next_multiple_of(32) - base) as usize / 4);
        let Actor { view, agent, time, site, ordering } = actor;
        let class = Class { kind: Kind::Read, ordering, bytes: 0, meant: 0 };
        Ok(Check {
            view,
            events: &mut self.events,
            history,
            locations,
            found: &mut self.found,
            overflowed: &mut self.overflowed,
            base,
            event: Event { agent, time, site, lanes: [0; 4], class, slope },
            number: 0,
            observes: false,
            precedent: Default::default(),
            verdicts: Default::default(),
            suspects: Vec::new(),
        })
    }

    #[inline]
    pub fn instruction(
        &mut self,
        actor: Actor,
        place: (&Allocation, &Locations),
        instruction: &Instruction,
    ) -> Outcome<()> {
        let Actor { view, agent, time, site, ordering } = actor;
        let is_load = instruction.action == Action::Load;
        if is_load && is_private(place.0, view) && !ordering.is_strong() {
            let deferred = &mut history_of(&mut self.histories, place.0).deferred;
            if deferred.takes((agent, time, site), view.block_synced, instruction) {
                return Ok(());
            }
        }
        self.record_deferred(actor, place, !is_load)?;
        instruction.show(&mut self.begin(actor, place.0, place.1, instruction.slope())?);
        Ok(())
    }

    /// Records the reads that were deferred, so that they stand before the next access.
    fn record_deferred(
        &mut self,
        next: Actor,
        (allocation, locations): (&Allocation, &Locations),
        writes: bool,
    ) -> Outcome<()> {
        if !is_private(allocation, next.view) {
            return Ok(());
        }
        let deferred = &mut history_of(&mut self.histories, allocation).deferred;
        for read in deferred.give_way((next.agent, next.time), writes, next.view.block_synced) {
            let (no_knowledge, footprint) = (WarpOrder::default(), read.footprint());
            let view = next.view.of_other_warp(read.agent, read.time, &no_knowledge);
            let load = Instruction { action: Action::Load, size: read.size, lanes: read.lanes, footprint: &footprint };
            load.show(&mut self.begin(
                Actor::warp(&view, read.site, Ordering::PLAIN),
                allocation,
                locations,
                load.slope(),
            )?);
        }
        Ok(())
    }

    /// One lane's access to a range of bytes.
    pub fn range(
        &mut self,
        actor: Actor,
        (allocation, locations): (&Allocation, &Locations),
        kind: Kind,
        lane: usize,
        range: std::ops::Range<u64>,
    ) -> Outcome<()> {
        const PAGE_BYTES: u64 = 4 * PAGE_WORDS as u64;
        self.record_deferred(actor, (allocation, locations), kind.is_write())?;
        let mut check = self.begin(actor, allocation, locations, FLAT)?;
        let (mut offset, end) = (range.start - check.base, range.end - check.base);
        while offset < end {
            let is_whole_page = offset.is_multiple_of(PAGE_BYTES) && end - offset >= PAGE_BYTES;
            let length = if is_whole_page { PAGE_BYTES } else { (4 - offset % 4).min(end - offset) };
            check.describe(kind, spread(bytes_in_word(offset, length), 1), ALL_BYTES);
            if is_whole_page {
                check.touch_page((offset / PAGE_BYTES) as usize, lane);
            } else {
                check.touch(offset as usize / 4, lane);
            }
            offset += length;
        }
        Ok(())
    }

    /// The allocation is about to go, which races with every plain access by a thread that is not ordered before.
    pub fn last_use(&mut self, actor: Actor, allocation: &Allocation, lane: usize) {
        let Some(history) = self.histories.get(allocation.id.0 as usize) else { return };
        let Actor { view, agent, time, site, ordering } = actor;
        let class = Class { kind: Kind::Write, ordering, bytes: 0, meant: 0 };
        let end = Event { agent, time, site, lanes: [0; 4], class, slope: FLAT };
        for word in history.words_in_use() {
            for record in history.records(&history.peek(word)) {
                let event = self.events.get(record);
                let lanes = record.lanes(event, word).into_iter().fold(0, |all, lanes| all | lanes);
                let unordered = lanes & !view.lanes_before(lane, Stamp { agent: event.agent, lanes, time: event.time });
                // Within a kernel, a read of a strong store orders it, and a copy's end is checked when it lands.
                let counts = event.agent.task() != agent.task() || (!event.class.is_strong() && event.agent.is_warp());
                if unordered != 0 && counts {
                    let (earlier, address) =
                        ((*event, lanes::first(unordered)), (allocation.start & !3) + 4 * word as u64);
                    return self.found.push(Race { earlier, later: (end, lane), address, is_uncertain: false });
                }
            }
        }
    }

    /// History ends with the allocation.
    pub fn forget(&mut self, allocation: AllocationId) {
        if let Some(history) = self.histories.get_mut(allocation.0 as usize) {
            self.overflowed -= history.crowds().map(|crowd| crowd.records.len()).sum::<usize>();
            *history = History::default();
        }
    }
}
