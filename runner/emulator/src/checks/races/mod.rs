//! Finds data races by happens-before, so that one run shows a race whichever of its two accesses came first.

mod chapter;
mod check;
mod event;
mod history;
mod instruction;
mod journal;
mod marks;
pub mod report;
mod room;
mod rules;
mod screen;

pub use event::Kind;
pub use instruction::{Action, Footprint, Instruction, bytes_in_word};

use super::clock::{Agent, Clock, Stamp, Time, Unit};
use super::locations::Locations;
use super::order::{View, WarpOrder};
use crate::code::access::Ordering;
use crate::code::source::{Site, Traces};
use crate::error::Outcome;
use crate::lanes;
use crate::memory::{Allocation, AllocationId, Origin};
use check::Check;
use event::{Class, Event, Events, FLAT};
use history::{History, PAGE_WORDS};
use instruction::{ALL_BYTES, spread};
use screen::Screen;
use std::ops::Range;

/// Records of 4 bytes each, beyond the three that every word has room for.
const MOST_OVERFLOWED: usize = 1 << 28;

/// The bytes that the journals together may take beyond their shares. Then one that exceeds its own by more than a little
/// is written into the histories.
const MOST_EXCESS: isize = 64 << 20;
const LITTLE_EXCESS: isize = 16 << 10;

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
    /// Both by allocation.
    screens: Vec<Screen>,
    histories: Vec<History>,
    journal_excess: isize,
    overflowed: usize,
    /// What happens before every task that is running or yet to come.
    pub settled: Clock,
    pub found: Vec<Race>,
}

#[inline(always)]
fn of_allocation<'a, T: Default>(all: &'a mut Vec<T>, allocation: &Allocation) -> &'a mut T {
    let index = allocation.id.0 as usize;
    if index >= all.len() {
        all.resize_with(index + 1, T::default);
    }
    &mut all[index]
}

/// Whether only one block can reach the allocation.
#[inline(always)]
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
        let (history, base) = (of_allocation(&mut self.histories, allocation), allocation.start & !3);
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

    /// Asks the allocation's screen, and tells whether the access has passed it and its journal has room to spare.
    #[inline(always)]
    fn screen(&mut self, view: &View, allocation: &Allocation, ask: impl FnOnce(&mut Screen) -> bool) -> (bool, bool) {
        let screen = of_allocation(&mut self.screens, allocation);
        self.journal_excess -= screen.journal.excess();
        screen.enter(view, allocation, &self.settled);
        let passes = ask(screen);
        self.journal_excess += screen.journal.excess();
        (passes, self.journal_excess <= MOST_EXCESS || screen.journal.excess() <= LITTLE_EXCESS)
    }

    #[inline(always)]
    pub fn instruction(
        &mut self,
        actor: Actor,
        place: (&Allocation, &Locations),
        instruction: &Instruction,
    ) -> Outcome<()> {
        match self.screen(
            actor.view,
            place.0,
            #[inline(always)]
            |screen| screen.passes(actor, place.0, instruction),
        ) {
            (true, true) => Ok(()),
            (passes, _) => self.record_instruction(actor, place, Some(instruction).filter(|_| !passes)),
        }
    }

    #[inline(never)]
    fn record_instruction(
        &mut self,
        actor: Actor,
        place: (&Allocation, &Locations),
        instruction: Option<&Instruction>,
    ) -> Outcome<()> {
        self.record_journal(actor.view, place)?;
        if let Some(instruction) = instruction {
            instruction.show(&mut self.begin(actor, place.0, place.1, instruction.slope())?);
        }
        Ok(())
    }

    /// Writes what has passed the screen into the histories, so that it stands before the next access.
    fn record_journal(&mut self, now: &View, (allocation, locations): (&Allocation, &Locations)) -> Outcome<()> {
        let screen = of_allocation(&mut self.screens, allocation);
        screen.give_up();
        if screen.journal.is_empty() {
            return Ok(());
        }
        self.journal_excess -= screen.journal.excess();
        let chapters = screen.journal.take();
        self.journal_excess += screen.journal.excess();
        for chapter in chapters {
            let mut outcome = Ok(());
            chapter.visit(allocation, |moment, (site, ordering), instruction| {
                let state = WarpOrder::synced_at(moment.warp_synced);
                let view = View::of_earlier(
                    now.tasks,
                    &chapter.task,
                    (moment.agent, moment.time),
                    moment.block_synced,
                    &state,
                );
                match self.begin(Actor::warp(&view, site, ordering), allocation, locations, instruction.slope()) {
                    Ok(mut check) => instruction.show(&mut check),
                    Err(stop) => outcome = Err(stop),
                }
            });
            outcome?;
            let (state, agent) = (WarpOrder::default(), Agent::new(chapter.task.id, 0, Unit::Warp(0)));
            let view = View::of_earlier(now.tasks, &chapter.task, (agent, 1), 0, &state);
            for (kind, range) in chapter.ranges.iter().cloned() {
                self.record_range(
                    Actor::warp(&view, Site::default(), Ordering::PLAIN),
                    (allocation, locations),
                    kind,
                    0,
                    range,
                )?;
            }
        }
        Ok(())
    }

    /// One lane's access to a range of bytes.
    pub fn range(
        &mut self,
        actor: Actor,
        place: (&Allocation, &Locations),
        kind: Kind,
        lane: usize,
        range: Range<u64>,
    ) -> Outcome<()> {
        let (passes, has_room) =
            self.screen(actor.view, place.0, |screen| screen.passes_range(actor, place.0, kind, range.clone()));
        if !(passes && has_room) {
            self.record_journal(actor.view, place)?;
        }
        if passes { Ok(()) } else { self.record_range(actor, place, kind, lane, range) }
    }

    fn record_range(
        &mut self,
        actor: Actor,
        (allocation, locations): (&Allocation, &Locations),
        kind: Kind,
        lane: usize,
        range: Range<u64>,
    ) -> Outcome<()> {
        const PAGE_BYTES: u64 = 4 * PAGE_WORDS as u64;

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
    pub fn last_use(&mut self, actor: Actor, place: (&Allocation, &Locations), lane: usize) -> Outcome<()> {
        let (is_all_before, _) = self.screen(actor.view, place.0, |screen| screen.is_all_before());
        if !is_all_before {
            self.record_journal(actor.view, place)?;
            self.find_unordered_use(actor, place.0, lane);
        }
        Ok(())
    }

    fn find_unordered_use(&mut self, actor: Actor, allocation: &Allocation, lane: usize) {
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
        if let Some(screen) = self.screens.get_mut(allocation.0 as usize) {
            self.journal_excess -= screen.journal.excess();
            screen.reset();
            self.journal_excess += screen.journal.excess();
        }
        if let Some(history) = self.histories.get_mut(allocation.0 as usize) {
            self.overflowed -= history.crowds().map(|crowd| crowd.records.len()).sum::<usize>();
            *history = History::default();
        }
    }
}
