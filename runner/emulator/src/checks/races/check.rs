//! Compares one instruction's access with the history of each word that it touches, and adds it to that history.

use super::event::{ByteLanes, Class, Event, Events, Kind, Record};
use super::history::{Cell, Crowd, History, PAGE_WORDS, Page};
use super::{Race, rules};
use crate::checks::clock::Stamp;
use crate::checks::locations::Locations;
use crate::checks::order::View;
use crate::code::access::Scope;
use crate::lanes;

/// What a record did to a cell. Neighbouring words mostly have equal cells, and then need no judging of their own.
#[derive(Clone, Copy, Default)]
pub struct Precedent {
    record: Record,
    before: Cell,
    after: Cell,
}

pub struct Check<'a> {
    pub view: &'a View<'a>,
    pub events: &'a mut Events,
    pub history: &'a mut History,
    pub locations: &'a Locations,
    pub found: &'a mut Vec<Race>,
    /// The records in all overflows of all allocations.
    pub overflowed: &'a mut usize,
    /// The address of word 0.
    pub base: u64,
    pub event: Event,
    /// The number of `event`, or 0 until it has one.
    pub number: u32,
    /// A read-modify-write whose result the program uses. It comes after the strong stores that it read.
    pub observes: bool,
    pub precedent: Precedent,
    /// The latest, each with the number of the earlier event, and at the place that the number gives.
    pub verdicts: [(u32, Verdict); 8],
    /// Conflicting records of the current word that are not ordered before the access.
    pub suspects: Vec<Race>,
}

/// What becomes of an earlier event's records, as far as their lanes do not matter.
#[derive(Clone, Copy, Default)]
pub enum Verdict {
    #[default]
    Keep,
    Drop,
    ByLanes {
        is_included: bool,
        conflict: u8,
        is_same_warp: bool,
    },
}

/// The access to one word.
struct Touch {
    word: usize,
    record: Record,
    /// Nothing so far has depended on which word or which lanes these are.
    sets_precedent: bool,
    is_echo: bool,
}

/// The records of a cell, with room for one too many.
#[derive(Default)]
pub struct Kept {
    records: [Record; 4],
    count: usize,
}

impl Kept {
    #[inline(always)]
    fn push(&mut self, record: Record) {
        self.records[self.count % 4] = record;
        self.count += 1;
    }

    pub fn all(&self) -> &[Record] {
        &self.records[..self.count]
    }

    pub fn remove(&mut self, index: usize) -> Record {
        let removed = self.records[index];
        self.records.copy_within(index + 1.., index);
        self.records[3] = Record::NONE;
        self.count -= 1;
        removed
    }

    pub fn replace(&mut self, index: usize, record: Record) {
        self.records[index] = record;
    }
}

impl Check<'_> {
    /// Says what the next touches are. `lanes` is relative to the lane that they name.
    #[inline(always)]
    pub fn describe(&mut self, kind: Kind, lanes: ByteLanes, meant: u8) {
        let class = &self.event.class;
        if self.number == 0 || class.kind != kind || self.event.lanes != lanes || class.meant != meant & class.bytes {
            self.renumber(kind, lanes, meant);
        }
    }

    #[inline(never)]
    fn renumber(&mut self, kind: Kind, lanes: ByteLanes, meant: u8) {
        let bytes = (0..4).fold(0, |bytes, byte| bytes | u8::from(lanes[byte] != 0) << byte);
        self.event.class = Class { kind, bytes, meant: meant & bytes, ..self.event.class };
        self.event.lanes = lanes;
        self.number = self.events.number(&self.event);
        self.verdicts = Default::default();
    }

    #[inline(always)]
    pub fn touch(&mut self, word: usize, lane: usize) {
        self.touch_run(word, 1, lane);
    }

    /// Touches so many words, whose lanes follow the event's slope from this one on.
    #[inline(always)]
    pub fn touch_run(&mut self, first: usize, count: usize, lane: usize) {
        let (record, mut word) = (Record::new(self.number, self.event.slope, first, lane), first);
        while word < first + count {
            let Precedent { record: known, before, after } = self.precedent;
            let cells = self.history.cells(word);
            if record == known && cells[0] == before {
                for cell in cells.iter_mut().take(first + count - word).take_while(|cell| **cell == before) {
                    (*cell, word) = (after, word + 1);
                }
            } else {
                let before = cells[0];
                *self.history.cell(word) = self.judge_cell(word, before, record);
                word += 1;
            }
        }
    }

    /// Touches every word of a page, with an event that is flat.
    pub fn touch_page(&mut self, number: usize, lane: usize) {
        let mut words = number * PAGE_WORDS..(number + 1) * PAGE_WORDS;
        if let Page::Alike(before) = *self.history.page(number) {
            let after = self.judge_cell(words.start, before, Record::new(self.number, self.event.slope, 0, lane));
            if after.overflow == 0 {
                *self.history.page(number) = Page::Alike(after);
                return;
            }
            *self.history.cell(words.start) = after;
            words.start += 1;
        }
        self.touch_run(words.start, words.len(), lane);
        if self.event.class.is_write() {
            self.history.shrink(number);
        }
    }

    #[inline(never)]
    fn judge_cell(&mut self, word: usize, before: Cell, record: Record) -> Cell {
        let mut touch = Touch { word, record, sets_precedent: true, is_echo: false };
        let (mut kept, mut after) = (Kept::default(), before);
        for earlier in before.records {
            if earlier != Record::NONE && self.must_keep(&mut touch, earlier) {
                kept.push(earlier);
            }
        }
        if after.overflow != 0 {
            touch.sets_precedent = false;
            self.judge_overflow(&mut touch, &mut after);
        }
        if !self.suspects.is_empty() {
            self.accuse(&mut touch, &after);
        }
        let own = if touch.is_echo { self.as_echo(word, record) } else { record };
        if !kept.records.contains(&own) {
            kept.push(own);
        }
        if kept.count > after.records.len() {
            touch.sets_precedent &= self.make_room(word, &mut kept, &mut after);
        }
        after.records.copy_from_slice(&kept.records[..3]);
        if touch.sets_precedent {
            self.precedent = Precedent { record, before, after };
        }
        after
    }

    fn as_echo(&mut self, word: usize, rewrite: Record) -> Record {
        let echo = Event { class: Class { kind: Kind::Echo, ..self.event.class }, ..self.event };
        Record::new(self.events.number(&echo), echo.slope, word, rewrite.lane(&echo, word))
    }

    #[inline(never)]
    fn verdict(&self, earlier: &Event) -> Verdict {
        let later = &self.event;
        if earlier.class.bytes & later.class.bytes == 0 {
            return Verdict::Keep;
        }
        let is_included = rules::includes(later, earlier);
        if self.view.is_behind_barrier(earlier.agent, earlier.time) {
            return if is_included { Verdict::Drop } else { Verdict::Keep };
        }
        let conflict = rules::conflict(self.view, earlier, later);
        let is_same_warp = earlier.agent == self.view.agent || (conflict == 0 && earlier.agent == later.agent);
        match conflict {
            0 if self.observes && earlier.class.is_write() && rules::takes_over(later, earlier) => Verdict::Drop,
            0 if !(is_same_warp && is_included) => Verdict::Keep,
            _ => Verdict::ByLanes { is_included, conflict, is_same_warp },
        }
    }

    /// Notes a possible race with the record, and tells whether later accesses still need it.
    #[inline(always)]
    fn must_keep(&mut self, touch: &mut Touch, record: Record) -> bool {
        let place = record.event() as usize % self.verdicts.len();
        if self.verdicts[place].0 != record.event() {
            self.verdicts[place] = (record.event(), self.verdict(self.events.get(record)));
        }
        let (is_included, conflict, is_same_warp) = match self.verdicts[place].1 {
            Verdict::Keep => return true,
            Verdict::Drop => return false,
            Verdict::ByLanes { is_included, conflict, is_same_warp } => (is_included, conflict, is_same_warp),
        };
        if is_same_warp {
            let earlier = self.events.get(record);
            touch.sets_precedent &= earlier.slope == self.event.slope;
            let (earlier, later) = (record.lanes(earlier, touch.word), touch.record.lanes(&self.event, touch.word));
            let is_own = |byte: usize| match conflict >> byte & 1 {
                0 => lanes::is_subset(earlier[byte], later[byte]) || !is_included,
                _ => earlier[byte] == later[byte] && later[byte].is_power_of_two(),
            };
            if (0..4).all(is_own) {
                return !is_included;
            }
        }
        conflict == 0 || !(self.follows(touch, record, conflict) && is_included)
    }

    /// Asks the lanes' clocks whether the record happens before them.
    #[inline(never)]
    fn follows(&mut self, touch: &mut Touch, record: Record, bytes: u8) -> bool {
        touch.sets_precedent = false;
        let earlier = self.events.get(record);
        let (earlier_lanes, own_lanes) =
            (record.lanes(earlier, touch.word), touch.record.lanes(&self.event, touch.word));
        let (suspects, mut previous) = (self.suspects.len(), None);
        for byte in (0..4).filter(|byte| bytes >> byte & 1 == 1) {
            let pair = (earlier_lanes[byte], own_lanes[byte]);
            if previous.replace(pair) == Some(pair) {
                continue;
            }
            let stamp = Stamp { agent: earlier.agent, lanes: pair.0, time: earlier.time };
            for lane in lanes::each(pair.1) {
                let unordered = stamp.lanes & !self.view.lanes_before(lane, stamp);
                if unordered != 0 {
                    let address = self.base + (4 * touch.word + byte) as u64;
                    let (earlier, later) = ((*earlier, lanes::first(unordered)), (self.event, lane));
                    self.suspects.push(Race { earlier, later, address, is_uncertain: false });
                }
            }
        }
        self.suspects.len() == suspects
    }

    fn judge_overflow(&mut self, touch: &mut Touch, cell: &mut Cell) {
        let Class { ordering, .. } = self.event.class;
        let crowds = if self.event.class.is_write() { 3 } else { 1 };
        for index in 0..crowds {
            let crowd = &mut self.history.overflow(cell).0[index];
            let is_in_block = crowd.only_block.is_some_and(|agent| agent.is_in_block_of(self.event.agent));
            let is_in_scope = |scope: Scope| is_in_block || scope.min(ordering.scope) >= Scope::Device;
            let is_all_atomic = ordering.is_strong() && crowd.narrowest.is_some_and(is_in_scope);
            let takes_over = self.observes && crowds > 1 && index == 0;
            if crowd.records.is_empty()
                || is_all_atomic && !takes_over
                || crowd.all_before == Some(self.view.task.id) && crowds == 1
            {
                continue;
            }
            let mut crowd: Crowd = std::mem::take(crowd);
            *self.overflowed -= crowd.records.len();
            let count = crowd.records.len();
            crowd.records.retain(|&record| self.must_keep(touch, record));
            if crowd.records.len() < count {
                crowd.summarise(self.events);
            }
            *self.overflowed += crowd.records.len();
            let is_before_task = |&record: &Record| {
                let Event { agent, time, .. } = *self.events.get(record);
                agent.task() != self.view.task.id && self.view.is_behind_barrier(agent, time)
            };
            crowd.all_before = crowd.records.iter().all(is_before_task).then_some(self.view.task.id);
            self.history.overflow(cell).0[index] = crowd;
        }
        self.history.drop_empty_overflow(cell);
    }

    /// Passes on the suspects that have no excuse.
    #[cold]
    fn accuse(&mut self, touch: &mut Touch, cell: &Cell) {
        for mut race in std::mem::take(&mut self.suspects) {
            let ((earlier, earlier_lane), lane) = (race.earlier, race.later.1);
            let is_plain_store = earlier.class.is_write() && !earlier.class.is_strong() && earlier.agent.is_warp();
            let is_excused = match self.event.class.kind {
                Kind::Rewrite if is_plain_store => {
                    touch.is_echo = true;
                    true
                }
                // libcu++'s pipeline lets one lane speak for its warp after a `match`, and then ends its mbarriers. A
                // lane that really comes too late still faults, since it finds no mbarrier.
                Kind::Invalidation if earlier.class.is_strong() && !earlier.class.is_write() => {
                    let any_lane = Stamp { agent: earlier.agent, lanes: u32::MAX, time: earlier.time };
                    self.view.lanes_before(lane, any_lane) != 0
                }
                Kind::Read if is_plain_store => self.follows_echo(touch.word, cell, race.address as usize % 4, lane),
                _ if earlier.class.is_write() && earlier.class.is_strong() && !self.event.class.is_strong() => {
                    let writer = Stamp { agent: earlier.agent, lanes: 1 << earlier_lane, time: earlier.time };
                    race.is_uncertain = self.locations.are_incomplete;
                    self.locations.was_read_before(race.address, self.view, lane, writer)
                }
                _ => false,
            };
            if !is_excused {
                self.found.push(race);
            }
        }
    }

    fn follows_echo(&self, word: usize, cell: &Cell, byte: usize, lane: usize) -> bool {
        self.history.records(cell).any(|record| {
            let echo = self.events.get(record);
            let stamp = Stamp { agent: echo.agent, lanes: record.lanes(echo, word)[byte], time: echo.time };
            echo.class.kind == Kind::Echo && self.view.lanes_before(lane, stamp) != 0
        })
    }
}
