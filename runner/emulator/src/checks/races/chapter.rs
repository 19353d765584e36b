//! The accesses of one period to one allocation, in a short form.

use super::event::Kind;
use super::instruction::{Action, Footprint, Instruction};
use crate::checks::clock::{Agent, Time};
use crate::checks::lists;
use crate::checks::order::View;
use crate::checks::task::Task;
use crate::code::access::Ordering;
use crate::code::source::Site;
use crate::lanes::{self, WARP};
use crate::memory::Allocation;
use std::hash::{Hash, Hasher};
use std::ops::Range;

/// Up to so many instructions have their latest entry remembered, so that it can be extended.
const MOST_RECENT: usize = 512;
const MOST_BREAKS: u32 = 12;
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

    /// How many warps further on the other is, if they are of one block and differ in nothing else.
    #[inline(always)]
    fn warps_to(&self, other: &Moment) -> Option<i32> {
        let is_alike = self.agent.is_in_block_of(other.agent) && Moment { agent: self.agent, ..*other } == *self;
        is_alike.then(|| other.agent.0.wrapping_sub(self.agent.0) as i32)
    }
}

/// What an access does in each of its lanes.
#[derive(Clone, Copy, Eq)]
#[repr(C, align(8))]
pub struct Manner {
    pub ordering: Ordering,
    pub action: Action,
    pub size: u8,
    pub first_lane: u8,
    /// As in a footprint, unless the lanes differ in them.
    pub changed: u8,
    pub bytes: [u8; 2],
}

impl PartialEq for Manner {
    #[inline(always)]
    fn eq(&self, other: &Manner) -> bool {
        self.bits() == other.bits()
    }
}

impl Hash for Manner {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.bits());
    }
}

/// The value of the lowest lane, if all the lanes have it.
#[inline(always)]
fn common<T: Copy + PartialEq>(values: &[T; WARP], lanes: u32) -> Option<T> {
    let first = values[lanes::first(lanes)];
    let is_common = lanes.is_power_of_two() || lanes & lanes::of_all(|lane| values[lane] != first) == 0;
    is_common.then_some(first)
}

impl Manner {
    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: its fields take one byte each, and leave no padding.
        unsafe { std::mem::transmute::<Manner, u64>(self) }
    }

    /// Also tells whether it holds for all the lanes.
    #[inline(always)]
    pub fn of(ordering: Ordering, instruction: &Instruction) -> (Manner, bool) {
        let Instruction { action, size, lanes, first_lane, footprint } = *instruction;
        let changed = if action == Action::Load { Some(0) } else { common(&footprint.changed, lanes) };
        let bytes = if ordering.is_strong() { common(&footprint.bytes, lanes) } else { Some([0; 2]) };
        let is_common = changed.is_some() && bytes.is_some();
        let (changed, bytes) = (changed.unwrap_or(0), bytes.unwrap_or_default());
        (Manner { ordering, action, size, first_lane, changed, bytes }, is_common)
    }
}

/// Where the lanes' accesses lie, counted from an entry's start: so many bytes from one lane to the next or, with
/// `SCATTERED`, an index into `Chapter::offsets`.
#[derive(Clone, Copy, PartialEq)]
pub struct Pattern(u32);

impl Pattern {
    const SCATTERED: u32 = 1 << 31;
    pub const ONE_PLACE: Pattern = Pattern(0);
}

/// What the rounds of an entry have in common.
#[derive(Clone, Copy)]
pub struct Heading {
    pub site: Site,
    pub manner: Manner,
    pub lanes: u32,
    pub pattern: Pattern,
}

/// An instruction that a warp ran several times in a loop, or that neighbouring warps ran one after another.
struct Entry {
    heading: Heading,
    /// The index into `Chapter::moments`, and an offset in the allocation, of the first round.
    moment: u32,
    start: u32,
    /// Each round is so many bytes and so many warps further on. Sums of offsets wrap around.
    advance: u32,
    warp_advance: i8,
    has_effects: bool,
    rounds: u16,
}

impl Entry {
    /// Counts another round, so many warps from the first, if the access is one.
    #[inline(always)]
    fn takes_round(&mut self, start: u32, warps: i32) -> bool {
        let distance = start.wrapping_sub(self.start);
        if self.rounds == 1 {
            (self.advance, self.warp_advance) = (distance, warps as i8);
        }
        let is_next = distance == u32::from(self.rounds).wrapping_mul(self.advance)
            && warps == i32::from(self.rounds) * i32::from(self.warp_advance)
            && self.rounds < u16::MAX;
        // The same access again adds nothing.
        self.rounds += u16::from(is_next && (distance, warps) != (0, 0));
        is_next
    }
}

pub struct Chapter {
    pub task: Task,
    entries: Vec<Entry>,
    moments: Vec<Moment>,
    /// For each scattered pattern: the lanes that do not go on where the one before ends, and then their offsets.
    offsets: Vec<u32>,
    /// Those lanes of the last such pattern.
    last_breaks: u32,
    /// For each lane of each entry whose lanes differ in them: what it changed, and its bytes.
    effects: Vec<(u8, [u8; 2])>,
    /// Those of a stream's copy or fill, which has no others.
    pub ranges: Vec<(Kind, Range<u64>)>,
    /// By the instruction's step: an index into `entries`. Its length is a power of two.
    recent: Vec<u32>,
    /// The entries up to the last one that read the values of others. A round added to one would seem to be read too.
    sealed: u32,
    /// What the lists take.
    bytes: usize,
}

impl Chapter {
    pub fn new(task: &Task) -> Chapter {
        let (entries, moments, offsets, effects, ranges, recent) = Default::default();
        Chapter {
            task: task.clone(),
            entries,
            moments,
            offsets,
            effects,
            ranges,
            recent,
            last_breaks: 0,
            sealed: 0,
            bytes: 0,
        }
    }

    #[inline(always)]
    pub fn bytes(&self) -> usize {
        size_of::<Chapter>() + self.bytes
    }

    pub fn is_empty(&self) -> bool {
        self.bytes == 0
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.moments.clear();
        self.offsets.clear();
        self.effects.clear();
        self.ranges.clear();
        (self.last_breaks, self.sealed, self.bytes) = (0, 0, 0);
    }

    /// Whether a pattern could no longer name its offsets.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.offsets.len() + WARP >= Pattern::SCATTERED as usize
    }

    /// Nothing more will be added.
    pub fn close(&mut self) {
        self.recent = Vec::new();
        self.entries.shrink_to_fit();
        self.moments.shrink_to_fit();
        self.offsets.shrink_to_fit();
        self.effects.shrink_to_fit();
    }

    /// The size of its smallest access.
    pub fn narrowest(&self) -> u8 {
        self.entries.iter().fold(u8::MAX, |size, entry| size.min(entry.heading.manner.size))
    }

    pub fn add_range(&mut self, kind: Kind, range: Range<u64>) {
        push(&mut self.ranges, (kind, range), &mut self.bytes);
    }

    /// The pattern of scattered accesses, and their start. Mostly the last pattern fits again.
    #[inline(always)]
    fn scatter(&mut self, offset_of: impl Fn(usize) -> u32, lanes: u32, size: u8) -> (Pattern, u32) {
        let mut gaps = 0;
        for lane in 1..WARP {
            gaps |= u32::from(offset_of(lane).wrapping_sub(offset_of(lane - 1)) != size.into()) << lane;
        }
        let breaks = lanes & (gaps | !(lanes << 1));
        // A few runs are worth noting. With many, it is quicker to list every lane.
        let breaks = if breaks.count_ones() > MOST_BREAKS { lanes } else { breaks };
        let (mut packed, mut count) = ([0; WARP], 0);
        lanes::for_each(
            breaks,
            #[inline(always)]
            |lane| (packed[count % WARP], count) = (offset_of(lane), count + 1),
        );
        let packed = &packed[..count];
        if std::mem::replace(&mut self.last_breaks, breaks) == breaks {
            let index = self.offsets.len() - packed.len();
            let start = packed[0].wrapping_sub(self.offsets[index]);
            let mut misfits = 0;
            for (offset, last) in packed.iter().zip(&self.offsets[index..]) {
                misfits |= offset ^ start.wrapping_add(*last);
            }
            if misfits == 0 {
                return (Pattern(Pattern::SCATTERED | (index as u32 - 1)), start);
            }
        }
        let pattern = Pattern(Pattern::SCATTERED | self.offsets.len() as u32);
        push(&mut self.offsets, breaks, &mut self.bytes);
        lists::reserve(&mut self.offsets, count);
        self.offsets.extend_from_slice(packed);
        self.bytes += size_of_val(packed);
        (pattern, 0)
    }

    #[inline(always)]
    pub fn add(
        &mut self,
        moment: Moment,
        (site, ordering): (Site, Ordering),
        allocation: &Allocation,
        instruction: &Instruction,
    ) {
        let Instruction { lanes, footprint, .. } = *instruction;
        let offset_of = |lane: usize| footprint.addresses[lane].wrapping_sub(allocation.start) as u32;
        let (pattern, start) = match footprint.stride {
            Some(stride) => {
                (Pattern(stride), offset_of(lanes::first(lanes)).wrapping_sub(lanes.trailing_zeros() * stride))
            }
            None => self.scatter(offset_of, lanes, instruction.size),
        };
        let (manner, is_common) = Manner::of(ordering, instruction);
        if !is_common {
            for lane in lanes::each(lanes) {
                push(&mut self.effects, (footprint.changed[lane], footprint.bytes[lane]), &mut self.bytes);
            }
        }
        self.add_round(moment, Heading { site, manner, lanes, pattern }, start, !is_common);
    }

    #[inline(always)]
    pub fn add_round(&mut self, moment: Moment, heading: Heading, start: u32, has_effects: bool) {
        let index = self.entries.len();
        if index >= self.recent.len() && index < MOST_RECENT {
            self.recent.resize((8 * self.recent.len()).max(8), NONE);
        }
        if heading.manner.action == (Action::Update { observes: true }) {
            self.sealed = index as u32 + 1;
        } else if !has_effects {
            // At one time of a block the order of its accesses makes no difference, unless they read each other's values.
            let place = heading.site.step as usize & (self.recent.len() - 1);
            let recent = &mut self.recent[place];
            if let Some(entry) = self.entries.get_mut(*recent as usize)
                && entry.heading.manner == heading.manner
                && entry.heading.site == heading.site
                && (entry.heading.lanes, entry.heading.pattern) == (heading.lanes, heading.pattern)
                && !entry.has_effects
                && (*recent >= self.sealed || heading.manner.action == Action::Load)
                && let Some(warps) = self.moments[entry.moment as usize].warps_to(&moment)
                && entry.takes_round(start, warps)
            {
                return;
            }
            *recent = index as u32;
        }
        if self.moments.last() != Some(&moment) {
            push(&mut self.moments, moment, &mut self.bytes);
        }
        let moment = self.moments.len() as u32 - 1;
        let entry = Entry { heading, moment, start, advance: 0, warp_advance: 0, has_effects, rounds: 1 };
        push(&mut self.entries, entry, &mut self.bytes);
    }

    fn scattered_offsets(&self, index: usize, size: u8) -> [u32; WARP] {
        let (breaks, mut next, mut offset) = (self.offsets[index], index, 0u32);
        std::array::from_fn(|lane| {
            offset = offset.wrapping_add(size.into());
            if breaks >> lane & 1 == 1 {
                next += 1;
                offset = self.offsets[next];
            }
            offset
        })
    }

    /// Shows each instruction, in an order that agrees with happens-before.
    pub fn visit(&self, allocation: &Allocation, mut visit: impl FnMut(Moment, (Site, Ordering), &Instruction)) {
        let (mut footprint, mut effects) = (Footprint::default(), self.effects.iter());
        for entry in &self.entries {
            let Heading { site, manner, lanes, pattern } = entry.heading;
            let Manner { ordering, action, size, first_lane, changed, bytes } = manner;
            (footprint.changed, footprint.bytes) = ([changed; WARP], [bytes; WARP]);
            if entry.has_effects {
                for (lane, &effect) in lanes::each(lanes).zip(&mut effects) {
                    (footprint.changed[lane], footprint.bytes[lane]) = effect;
                }
            }
            let scattered = pattern.0.checked_sub(Pattern::SCATTERED);
            footprint.stride = scattered.is_none().then_some(pattern.0);
            let offsets = match scattered {
                Some(index) => self.scattered_offsets(index as usize, size),
                None => lanes::from_fn(|lane| (lane as u32).wrapping_mul(pattern.0)),
            };
            let (mut moment, mut start) = (self.moments[entry.moment as usize], entry.start);
            for _ in 0..entry.rounds {
                footprint.addresses = offsets.map(|offset| allocation.start + u64::from(start.wrapping_add(offset)));
                visit(
                    moment,
                    (site, ordering),
                    &Instruction { action, size, lanes, first_lane, footprint: &footprint },
                );
                moment.agent.0 = moment.agent.0.wrapping_add_signed(entry.warp_advance.into());
                start = start.wrapping_add(entry.advance);
            }
        }
    }
}

#[inline(always)]
fn push<T>(list: &mut Vec<T>, item: T, bytes: &mut usize) {
    *bytes += size_of::<T>();
    lists::push(list, item);
}
