//! Finds data races by happens-before, so that one run shows a race whichever of its two accesses came first.

mod check;
mod event;
mod history;
pub mod report;
mod room;
mod rules;

pub use event::Kind;

use super::clock::{Agent, Stamp, Time};
use super::order::View;
use super::values::Locations;
use crate::code::access::Ordering;
use crate::code::source::Site;
use crate::error::Outcome;
use crate::lanes::{self, WARP};
use crate::memory::{Allocation, AllocationId};
use check::Check;
use event::{Class, Event, Events, FLAT};
use history::{History, PAGE_WORDS};

/// Records of 4 bytes each, beyond the three that every word has room for.
const MOST_OVERFLOWED: usize = 1 << 28;
const ALL_BYTES: u8 = 0b1111;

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
    pub fn sites(&self) -> [Site; 2] {
        let mut sites = [self.earlier.0.site, self.later.0.site];
        sites.sort();
        sites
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

/// What each lane of an instruction did.
pub struct Footprint {
    /// Generic, and aligned to the size.
    pub addresses: [u64; WARP],
    /// The words that it changed, one bit each.
    pub changed: [u8; WARP],
    /// For a strong access within one word: the bytes that it touched, and those that it surely meant.
    pub bytes: [[u8; 2]; WARP],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Load,
    Store,
    Update { observes: bool },
}

#[derive(Default)]
pub struct Races {
    events: Events,
    /// By allocation.
    histories: Vec<History>,
    overflowed: usize,
    pub found: Vec<Race>,
}

/// The bytes of its word that an access of less than 4 bytes touches, or else all.
pub fn bytes_in_word(address: u64, size: u64) -> u8 {
    if size >= 4 { ALL_BYTES } else { ((1 << size) - 1) << (address % 4) }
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
        let index = allocation.id.0 as usize;
        if index >= self.histories.len() {
            self.histories.resize_with(index + 1, History::default);
        }
        let (history, base) = (&mut self.histories[index], allocation.start & !3);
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
        })
    }

    /// One instruction's accesses to one allocation, which were made in the order of their lanes.
    pub fn instruction(
        &mut self,
        actor: Actor,
        (allocation, locations): (&Allocation, &Locations),
        (action, size): (Action, u8),
        lanes: u32,
        footprint: &Footprint,
    ) -> Outcome<()> {
        let words = usize::from(size).div_ceil(4);
        let slope = if lanes.is_power_of_two() { FLAT } else { words.ilog2() as u8 };
        let is_strong = actor.ordering.is_strong();
        let mut check = self.begin(actor, allocation, locations, slope)?;
        check.observes = action == Action::Update { observes: true };
        let Footprint { addresses, changed, bytes } = footprint;
        let kind = |lane: usize, word: usize| match action {
            Action::Load => Kind::Read,
            Action::Store if is_strong || changed[lane] >> word & 1 == 1 => Kind::Write,
            Action::Store => Kind::Rewrite,
            Action::Update { .. } if changed[lane] != 0 => Kind::Write,
            Action::Update { .. } => Kind::Read,
        };
        // Lanes that do the same to the same bytes share a record, unless they race with each other.
        let can_share = |lane: usize, next: usize| match action {
            Action::Store if !is_strong => changed[lane] | changed[next] == 0,
            // Each of these stands for the one before, so that the last may use the word plainly.
            Action::Update { observes: true } if changed[lane] != 0 => false,
            _ => kind(lane, 0) == kind(next, 0) && (!is_strong || bytes[lane] == bytes[next]),
        };
        let mut rest = lanes;
        while rest != 0 {
            let lane = lanes::first(rest);
            let address = addresses[lane];
            let word = (address - check.base) as usize / 4;
            rest &= rest - 1;
            if size >= 4 || is_strong {
                let mut group = 1;
                while rest != 0 && addresses[lanes::first(rest)] == address && can_share(lane, lanes::first(rest)) {
                    group |= 1 << (lanes::first(rest) - lane);
                    rest &= rest - 1;
                }
                let [touched, meant] = if is_strong { bytes[lane] } else { [ALL_BYTES; 2] };
                for index in 0..words {
                    check.describe(kind(lane, index), spread(touched, group), meant);
                    check.touch(word + index, lane);
                }
            } else {
                let mut group = spread(bytes_in_word(address, size.into()), 1);
                while rest != 0 {
                    let next = lanes::first(rest);
                    let is_alike = addresses[next] / 4 == address / 4 && kind(next, 0) == kind(lane, 0);
                    if !is_alike || (kind(lane, 0) == Kind::Write && group[addresses[next] as usize % 4] != 0) {
                        break;
                    }
                    let added = spread(bytes_in_word(addresses[next], size.into()), 1 << (next - lane));
                    group = std::array::from_fn(|byte| group[byte] | added[byte]);
                    rest &= rest - 1;
                }
                check.describe(kind(lane, 0), group, ALL_BYTES);
                check.touch(word, lane);
            }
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

/// Gives the lanes to each of these bytes.
#[inline(always)]
fn spread(bytes: u8, lanes: u32) -> event::ByteLanes {
    std::array::from_fn(|byte| if bytes >> byte & 1 == 1 { lanes } else { 0 })
}
