//! The accesses to one allocation that have passed the screen, kept until a history needs them or nothing can.

use super::chapter::{Chapter, Heading, Manner, Moment, Pattern};
use super::event::Kind;
use super::instruction::Instruction;
use crate::checks::clock::TaskId;
use crate::checks::task::Task;
use crate::code::access::Ordering;
use crate::code::source::Site;
use crate::lanes;
use crate::memory::Allocation;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::ops::Range;

/// A journal of up to so many bytes is kept for the next allocation.
const SHORT: usize = 1 << 20;
/// The bytes that a journal may take for each byte of memory.
const SHARE: usize = 4;
/// A kernel's only thread that makes more different accesses is going through an array, which a chapter holds better.
const MOST_LATEST: usize = 512;

pub struct Journal {
    /// Oldest first, without the current one.
    earlier: VecDeque<Chapter>,
    earlier_bytes: usize,
    current: Option<Chapter>,
    /// While the current chapter is empty and of a kernel's only thread: its last access of each manner and offset.
    /// Whatever races with an earlier one races with that too.
    latest: FxHashMap<(Manner, u32), (Moment, Site)>,
    /// The lowest and the highest offset at which an instruction has started.
    extent: [u32; 2],
}

impl Default for Journal {
    fn default() -> Journal {
        let (earlier, latest) = Default::default();
        Journal { earlier, earlier_bytes: 0, current: None, latest, extent: [u32::MAX, 0] }
    }
}

#[inline(always)]
fn first_offset(allocation: &Allocation, instruction: &Instruction) -> u32 {
    instruction.footprint.addresses[lanes::first(instruction.lanes)].wrapping_sub(allocation.start) as u32
}

impl Journal {
    pub fn emptied(self) -> Journal {
        let mut current = self.current.filter(|chapter| chapter.bytes() <= SHORT);
        current.as_mut().map(Chapter::clear);
        Journal { current, ..Journal::default() }
    }

    #[inline(always)]
    pub fn can_hold(&self, allocation: &Allocation) -> bool {
        allocation.size <= u32::MAX.into() && !self.period().is_full()
    }

    #[inline(always)]
    fn chapter(&mut self) -> &mut Chapter {
        self.current.as_mut().expect("a period has begun")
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
        self.latest.clear();
        match &mut self.current {
            Some(chapter) if chapter.task.id == task.id => chapter.clear(),
            other => *other = Some(Chapter::new(task)),
        }
    }

    pub fn start_chapter(&mut self, task: &Task) {
        self.enter_latest();
        if let Some(mut ended) = self.current.replace(Chapter::new(task)).filter(|ended| !ended.is_empty()) {
            ended.close();
            self.earlier_bytes += ended.bytes();
            self.earlier.push_back(ended);
        }
    }

    pub fn drop_oldest(&mut self, is_harmless: impl Fn(TaskId) -> bool) {
        while let Some(dropped) = self.earlier.pop_front_if(|chapter| is_harmless(chapter.task.id)) {
            self.earlier_bytes -= dropped.bytes();
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty() && self.latest.is_empty() && self.current.as_ref().is_none_or(Chapter::is_empty)
    }

    /// Takes every chapter that holds anything, oldest first.
    pub fn take(&mut self) -> VecDeque<Chapter> {
        if let Some(task) = self.current.as_ref().map(|current| current.task.clone()) {
            self.start_chapter(&task);
        }
        self.earlier_bytes = 0;
        std::mem::take(&mut self.earlier)
    }

    /// The accesses of the period so far, after `renews` has declined one or where it was never asked.
    #[inline(always)]
    pub fn period(&self) -> &Chapter {
        self.current.as_ref().expect("a period has begun")
    }

    pub fn add_range(&mut self, kind: Kind, range: Range<u64>) {
        self.chapter().add_range(kind, range);
    }

    #[inline(always)]
    pub fn add(&mut self, moment: Moment, how: (Site, Ordering), allocation: &Allocation, instruction: &Instruction) {
        let offset = first_offset(allocation, instruction);
        self.extent = [self.extent[0].min(offset), self.extent[1].max(offset)];
        self.chapter().add(moment, how, allocation, instruction);
    }

    /// Takes an access of a kernel's only thread in place of its last like one, unless there are too many.
    #[inline(always)]
    pub fn renews(
        &mut self,
        moment: Moment,
        (site, ordering): (Site, Ordering),
        allocation: &Allocation,
        instruction: &Instruction,
    ) -> bool {
        if self.latest.len() == MOST_LATEST {
            self.enter_latest();
        }
        let has_room = self.chapter().is_empty();
        if has_room {
            let (manner, _) = Manner::of(ordering, instruction);
            self.latest.insert((manner, first_offset(allocation, instruction)), (moment, site));
        }
        has_room
    }

    #[inline(never)]
    fn enter_latest(&mut self) {
        let mut latest: Vec<_> = std::mem::take(&mut self.latest).into_iter().collect();
        latest.sort_by_key(|&((_, offset), (moment, site))| (moment.time, site, offset));
        for ((manner, offset), (moment, site)) in latest {
            self.chapter().add_round(
                moment,
                Heading { site, manner, lanes: 1, pattern: Pattern::ONE_PLACE },
                offset,
                false,
            );
        }
    }
}
