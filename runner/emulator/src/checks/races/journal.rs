//! The accesses to one allocation that have passed the screen, kept until a history needs them or nothing can.

use super::event::Kind;
use super::instruction::{Action, Footprint, Instruction};
use crate::checks::clock::{Agent, TaskId, Time};
use crate::checks::order::View;
use crate::checks::task::Task;
use crate::code::access::Ordering;
use crate::code::source::Site;
use crate::lanes::{self, WARP};
use crate::memory::Allocation;
use std::collections::VecDeque;
use std::ops::Range;

/// The number of instructions whose latest entry is remembered, so that a loop can extend it.
const RECENT: usize = 64;
/// A journal of up to so many bytes is kept for the next allocation.
const SHORT: usize = 1 << 20;
/// The bytes that a journal may take for each byte of memory.
const SHARE: usize = 4;
const NONE: u32 = u32::MAX;

/// A warp at one time, and the barriers that lie behind it.
#[derive(Clone, Copy, PartialEq)]
pub struct Moment {
    pub agent: Agent,
    pub time: Time,
    pub block_synced: Time,
    pub warp_synced: Time,
}

impl Moment {
    #[inline(always)]
    pub fn of(view: &View) -> Moment {
        Moment { agent: view.agent, time: view.time, block_synced: view.block_synced, warp_synced: view.warp_synced() }
    }
}

/// Where the lanes' accesses lie, counted from an entry's start.
#[derive(Clone, Copy, PartialEq)]
enum Pattern {
    /// So many bytes from one lane to the next.
    Even(u32),
    /// An index into `Chapter::offsets`.
    Scattered(u32),
}

/// What the rounds of a loop have in common.
#[derive(Clone, Copy, PartialEq)]
struct Heading {
    moment: Moment,
    site: Site,
    ordering: Ordering,
    action: Action,
    size: u8,
    lanes: u32,
    first_lane: u8,
    pattern: Pattern,
    /// As in a footprint, for every lane, unless `Chapter::effects` has them.
    changed: u8,
    bytes: [u8; 2],
}

struct Entry {
    heading: Heading,
    /// An offset in the allocation. Sums with it wrap around.
    start: u32,
    /// It ran so many times, each time so many bytes further on.
    rounds: u32,
    advance: u32,
    /// The index into `Chapter::effects`, or `NONE`.
    effects: u32,
}

/// The accesses of one period.
pub struct Chapter {
    pub task: Task,
    entries: Vec<Entry>,
    offsets: Vec<[u32; WARP]>,
    effects: Vec<([u8; WARP], [[u8; 2]; WARP])>,
    /// Those of a stream's copy or fill, which has no others.
    pub ranges: Vec<(Kind, Range<u64>)>,
}

impl Chapter {
    fn new(task: &Task) -> Chapter {
        let (entries, offsets, effects, ranges) = Default::default();
        Chapter { task: task.clone(), entries, offsets, effects, ranges }
    }

    #[inline(always)]
    fn bytes(&self) -> usize {
        let lists = size_of_val(&self.entries[..]) + size_of_val(&self.offsets[..]) + size_of_val(&self.effects[..]);
        size_of::<Chapter>() + lists + size_of_val(&self.ranges[..])
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.offsets.clear();
        self.effects.clear();
        self.ranges.clear();
    }

    /// The pattern of scattered accesses, and their start. Mostly the last pattern fits again.
    #[inline(always)]
    fn scatter(&mut self, offsets: &[u32; WARP], lanes: u32) -> (Pattern, u32) {
        if let Some(last) = self.offsets.last() {
            let start = offsets[lanes::first(lanes)].wrapping_sub(last[lanes::first(lanes)]);
            let mut misfits = 0;
            for lane in 0..WARP {
                misfits |= u32::from(offsets[lane] != start.wrapping_add(last[lane])) << lane;
            }
            if misfits & lanes == 0 {
                return (Pattern::Scattered(self.offsets.len() as u32 - 1), start);
            }
        }
        self.offsets.push(*offsets);
        (Pattern::Scattered(self.offsets.len() as u32 - 1), 0)
    }

    /// Shows each instruction, in an order that agrees with happens-before.
    pub fn visit(&self, allocation: &Allocation, mut visit: impl FnMut(Moment, (Site, Ordering), &Instruction)) {
        let mut footprint = Footprint::default();
        for entry in &self.entries {
            let Heading { moment, site, ordering, action, size, lanes, first_lane, pattern, changed, bytes } =
                entry.heading;
            let effects = self.effects.get(entry.effects as usize);
            (footprint.changed, footprint.bytes) = effects.copied().unwrap_or(([changed; WARP], [bytes; WARP]));
            let offsets;
            (footprint.stride, offsets) = match pattern {
                Pattern::Even(stride) => (Some(stride), std::array::from_fn(|lane| lane as u32 * stride)),
                Pattern::Scattered(index) => (None, self.offsets[index as usize]),
            };
            for round in 0..entry.rounds {
                let start = entry.start.wrapping_add(round.wrapping_mul(entry.advance));
                footprint.addresses = offsets.map(|offset| allocation.start + u64::from(start.wrapping_add(offset)));
                visit(
                    moment,
                    (site, ordering),
                    &Instruction { action, size, lanes, first_lane, footprint: &footprint },
                );
            }
        }
    }
}

pub struct Journal {
    /// Oldest first, without the current one.
    earlier: VecDeque<Chapter>,
    earlier_bytes: usize,
    current: Option<Chapter>,
    /// By the instruction's step: an index into the current chapter's entries.
    recent: [u32; RECENT],
    /// The lowest and the highest offset at which an instruction has started.
    extent: [u32; 2],
}

impl Default for Journal {
    fn default() -> Journal {
        Journal { earlier: VecDeque::new(), earlier_bytes: 0, current: None, recent: [0; RECENT], extent: [NONE, 0] }
    }
}

/// The value of the lowest lane, if all the lanes have it.
#[inline(always)]
fn common<T: Copy + PartialEq>(values: &[T; WARP], lanes: u32) -> Option<T> {
    let first = values[lanes::first(lanes)];
    (*values == [first; WARP] || lanes::each(lanes).all(|lane| values[lane] == first)).then_some(first)
}

impl Journal {
    pub fn emptied(self) -> Journal {
        let mut current = self.current.filter(|chapter| chapter.bytes() <= SHORT);
        current.as_mut().map(Chapter::clear);
        Journal { current, ..Journal::default() }
    }

    #[inline(always)]
    pub fn can_hold(allocation: &Allocation) -> bool {
        allocation.size <= NONE.into()
    }

    #[inline(always)]
    fn bytes(&self) -> usize {
        self.earlier_bytes + self.current.as_ref().map_or(0, Chapter::bytes)
    }

    /// About how many bytes the instructions have ranged over.
    #[inline(always)]
    fn extent(&self) -> usize {
        self.extent[1].saturating_sub(self.extent[0]) as usize
    }

    /// By how many bytes it is longer than its share, which follows the memory that it is about.
    #[inline(always)]
    pub fn excess(&self) -> isize {
        self.bytes() as isize - (SHARE * self.extent()) as isize
    }

    /// Whether the current chapter is so long that it must name the same words many times.
    #[inline(always)]
    pub fn is_repetitive(&self) -> bool {
        self.current.as_ref().is_some_and(|chapter| chapter.bytes() > SHORT / 4 + SHARE * self.extent())
    }

    /// Forgets the current chapter, and starts another.
    pub fn start_again(&mut self, task: &Task) {
        match &mut self.current {
            Some(chapter) if chapter.task.id == task.id => chapter.clear(),
            other => *other = Some(Chapter::new(task)),
        }
    }

    pub fn start_chapter(&mut self, task: &Task) {
        let ended = self.current.replace(Chapter::new(task));
        if let Some(ended) = ended.filter(|ended| !(ended.entries.is_empty() && ended.ranges.is_empty())) {
            self.earlier_bytes += ended.bytes();
            self.earlier.push_back(ended);
        }
    }

    pub fn drop_oldest(&mut self, is_harmless: impl Fn(TaskId) -> bool) {
        while let Some(dropped) = self.earlier.pop_front_if(|chapter| is_harmless(chapter.task.id)) {
            self.earlier_bytes -= dropped.bytes();
        }
    }

    /// Takes every chapter that holds anything, oldest first.
    #[inline]
    pub fn take(&mut self) -> VecDeque<Chapter> {
        if let Some(current) = self.current.as_ref().filter(|current| current.bytes() > size_of::<Chapter>()) {
            self.start_chapter(&current.task.clone());
        }
        self.earlier_bytes = 0;
        std::mem::take(&mut self.earlier)
    }

    /// The size of the current chapter's smallest access.
    pub fn narrowest_in_period(&self) -> u8 {
        self.current
            .iter()
            .flat_map(|chapter| &chapter.entries)
            .fold(u8::MAX, |size, entry| size.min(entry.heading.size))
    }

    pub fn visit_period(&self, allocation: &Allocation, visit: impl FnMut(Moment, (Site, Ordering), &Instruction)) {
        self.current.as_ref().inspect(|chapter| chapter.visit(allocation, visit));
    }

    pub fn add_range(&mut self, kind: Kind, range: Range<u64>) {
        self.current.as_mut().expect("a period has begun").ranges.push((kind, range));
    }

    #[inline(always)]
    pub fn add(
        &mut self,
        moment: Moment,
        (site, ordering): (Site, Ordering),
        allocation: &Allocation,
        instruction: &Instruction,
    ) {
        let Instruction { action, size, lanes, first_lane, footprint } = *instruction;
        let chapter = self.current.as_mut().expect("a period has begun");
        let offset_of = |address: u64| address.wrapping_sub(allocation.start) as u32;
        let lowest = offset_of(footprint.addresses[lanes::first(lanes)]);
        self.extent = [self.extent[0].min(lowest), self.extent[1].max(lowest)];
        let (pattern, start) = match footprint.stride {
            Some(stride) => (Pattern::Even(stride), lowest.wrapping_sub(lanes.trailing_zeros() * stride)),
            None => chapter.scatter(&lanes::from_fn(|lane| offset_of(footprint.addresses[lane])), lanes),
        };

        let changed = if action == Action::Load { Some(0) } else { common(&footprint.changed, lanes) };
        let bytes = if ordering.is_strong() { common(&footprint.bytes, lanes) } else { Some([0; 2]) };
        let mut effects = NONE;
        if changed.is_none() || bytes.is_none() {
            effects = chapter.effects.len() as u32;
            chapter.effects.push((footprint.changed, footprint.bytes));
        }
        let (changed, bytes) = (changed.unwrap_or(0), bytes.unwrap_or_default());
        let heading = Heading { moment, site, ordering, action, size, lanes, first_lane, pattern, changed, bytes };

        if effects == NONE && action != (Action::Update { observes: true }) {
            // Within one moment the order of accesses makes no difference, unless they read each other's values.
            let recent = &mut self.recent[site.step as usize % RECENT];
            if chapter.entries.get_mut(*recent as usize).is_some_and(|entry| entry.takes_round(&heading, start)) {
                return;
            }
            *recent = chapter.entries.len() as u32;
        }
        chapter.entries.push(Entry { heading, start, rounds: 1, advance: 0, effects });
    }
}

impl Entry {
    /// Counts another round of the same loop, if the access is one.
    #[inline(always)]
    fn takes_round(&mut self, heading: &Heading, start: u32) -> bool {
        if self.heading != *heading || self.effects != NONE || self.rounds == u32::MAX {
            return false;
        }
        let distance = start.wrapping_sub(self.start);
        if self.rounds == 1 {
            self.advance = distance;
        }
        let is_next = distance == self.rounds.wrapping_mul(self.advance);
        // The same access again adds nothing.
        self.rounds += u32::from(is_next && self.advance != 0);
        is_next
    }
}
