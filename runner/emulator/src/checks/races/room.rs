//! Makes room when a word has more records than its cell holds. No race is lost by it.

use super::check::{Check, Kept};
use super::event::{Event, Kind, Record};
use super::history::{Cell, Overflow};
use super::rules;
use crate::checks::clock::Stamp;
use crate::code::access::Scope;
use rustc_hash::FxHashSet;

/// A shorter list is not worth weeding.
const LEAST_TO_WEED: usize = 16;

impl Check<'_> {
    /// The new record is the last. Returns whether the same would happen to an equal cell of a neighbouring word.
    pub fn make_room(&mut self, word: usize, kept: &mut Kept, cell: &mut Cell) -> bool {
        if let Some(index) = self.redundant(word, kept) {
            let has_slope = |&record: &Record| self.events.get(record).slope == self.event.slope;
            let is_repeatable = kept.all().iter().all(has_slope)
                || !kept.all()[..3].iter().any(|&record| self.events.get(record).agent == self.event.agent);
            kept.remove(index);
            return is_repeatable;
        }
        if self.merge_lanes(word, kept) {
            return true;
        }
        let (older, own) = (&kept.all()[..3], kept.all()[3]);
        let lane = own.lane(self.events.get(own), word);
        if let Some(index) = older.iter().position(|&record| self.is_superseded(word, lane, record)) {
            kept.remove(index);
            return false;
        }
        // A plain write stays, since every later access must look at it.
        let rank = |&index: &usize| {
            let class = self.events.get(older[index]).class;
            (class.is_write() && !class.is_strong(), class.is_write())
        };
        let evicted = kept.remove((0..older.len()).min_by_key(rank).unwrap_or(0));
        self.overflow(word, lane, cell, evicted);
        false
    }

    /// Where nothing but a kernel's end orders two blocks, two like accesses from different blocks stand for any
    /// number: a later access cannot be in both blocks. The same holds for warps between two barriers of their block,
    /// and for lanes between two of their warp.
    fn redundant(&self, word: usize, kept: &Kept) -> Option<usize> {
        let (own, widest_release) = (self.events.get(kept.all()[3]), self.view.task.habits.widest_release);
        let event = |index: usize| self.events.get(kept.all()[index]);
        let is_like = |&index: &usize| event(index).class == own.class && event(index).agent.task() == own.agent.task();
        if own.class.kind == Kind::Echo || (own.class.is_write() && !own.class.is_strong()) {
            return None;
        }
        let like = || (0..3).filter(is_like);
        if widest_release <= Some(Scope::Block)
            && let Some(witness) = like().find(|&index| !event(index).agent.is_in_block_of(own.agent))
        {
            return like().find(|&index| index != witness);
        }
        if widest_release.is_some() || !own.agent.is_warp() {
            return None;
        }
        let in_block =
            || like().filter(|&index| event(index).agent.is_in_block_of(own.agent) && event(index).agent.is_warp());
        let is_other_lane =
            |&index: &usize| kept.all()[index].lanes(event(index), word) != kept.all()[3].lanes(own, word);
        let in_own_warp = || in_block().find(is_other_lane).filter(|_| !self.view.task.habits.syncs_parts_of_warps);
        let witness = in_block().find(|&index| event(index).agent != own.agent).or_else(in_own_warp)?;
        in_block().find(|&index| index != witness)
    }

    /// Joins two records that differ only in their lanes and bytes.
    fn merge_lanes(&mut self, word: usize, kept: &mut Kept) -> bool {
        let origin = |index: usize| {
            let Event { agent, time, site, class, slope, .. } = *self.events.get(kept.all()[index]);
            // Bytes may differ only where all of them count.
            (agent, time, site, class.kind, slope, class.is_strong().then_some((class.bytes, class.meant)))
        };
        let mut pairs = [(2, 3), (1, 3), (0, 3), (1, 2), (0, 2), (0, 1)].into_iter();
        let Some((first, second)) = pairs.find(|&(first, second)| origin(first) == origin(second)) else {
            return false;
        };
        let [one, other] = [first, second].map(|index| kept.all()[index]);
        let (mut event, other_event) = (*self.events.get(one), self.events.get(other));
        let (lanes, other_lanes) = (one.lanes(&event, word), other.lanes(other_event, word));
        // Counting from a lane that moves with the word gives neighbouring words the same event.
        let lane = one.lane(&event, word);
        event.lanes = std::array::from_fn(|byte| (lanes[byte] | other_lanes[byte]).rotate_right(lane as u32));
        event.class.bytes |= other_event.class.bytes;
        event.class.meant |= other_event.class.meant;
        kept.replace(second, Record::new(self.events.number(&event), event.slope, word, lane));
        kept.remove(first);
        true
    }

    /// Whether the lane's current access comes after the record, and includes it.
    fn is_superseded(&self, word: usize, lane: usize, record: Record) -> bool {
        let earlier = self.events.get(record);
        let lanes = record.lanes(earlier, word).into_iter().fold(0, |all, lanes| all | lanes);
        let stamp = Stamp { agent: earlier.agent, lanes, time: earlier.time };
        rules::includes(&self.event, earlier) && self.view.lanes_before(lane, stamp) == lanes
    }

    fn overflow(&mut self, word: usize, lane: usize, cell: &mut Cell, record: Record) {
        let event = *self.events.get(record);
        let index = Overflow::index_for(&event.class);
        let mut crowd = std::mem::take(&mut self.history.overflow(cell).0[index]);
        *self.overflowed -= crowd.records.len();
        if crowd.records.len() >= LEAST_TO_WEED && crowd.records.len() == crowd.records.capacity() {
            self.weed(word, lane, &mut crowd.records);
            crowd.records.reserve(crowd.records.len());
        }
        crowd.push(record, &event);
        *self.overflowed += crowd.records.len();
        self.history.overflow(cell).0[index] = crowd;
    }

    /// Drops the records that the current access or a later one of the same threads stands for.
    fn weed(&self, word: usize, lane: usize, records: &mut Vec<Record>) {
        let mut seen = FxHashSet::default();
        records.sort_by_key(|&record| std::cmp::Reverse(self.events.get(record).time));
        records.retain(|&record| {
            let event = self.events.get(record);
            // A thread's first echo counts as well as its last.
            let time = if event.class.kind == Kind::Echo { event.time } else { 0 };
            seen.insert((event.agent, event.class, record.lanes(event, word), time))
                && !self.is_superseded(word, lane, record)
        });
        records.reverse();
    }
}
