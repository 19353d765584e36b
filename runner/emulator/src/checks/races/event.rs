//! Accesses, as the race check remembers them.
//!
//! The lanes of a warp mostly do the same to neighbouring words, so one event describes them all, and each word keeps
//! only a 4-byte record that points to it.

use crate::checks::clock::{Agent, Time};
use crate::code::access::Ordering;
use crate::code::source::Site;
use crate::error::{Outcome, Stop};
use std::hash::BuildHasher;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Also an atomic operation that changed nothing.
    Read,
    Write,
    /// A stream's write of a single flag, which kernels may be polling with strong loads.
    Signal,
    /// `mbarrier.inval`, which is a write.
    Invalidation,
    /// A plain store of the value that was there already. Like a read, it conflicts only with a change.
    Rewrite,
    /// A rewrite that was not ordered with the store whose value it repeats. Whoever comes after either finds the
    /// value.
    Echo,
}

impl Kind {
    #[inline]
    pub fn is_write(self) -> bool {
        matches!(self, Kind::Write | Kind::Signal | Kind::Invalidation)
    }
}

/// For each byte of a word, the lanes that touched it.
pub type ByteLanes = [u32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    pub agent: Agent,
    pub time: Time,
    pub site: Site,
    /// Relative to the lane that a record names.
    pub lanes: ByteLanes,
    pub class: Class,
    /// The lane goes up by one for every `1 << slope` words, where lanes take neighbouring elements.
    pub slope: u8,
}

/// All that decides which other accesses an event conflicts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    pub kind: Kind,
    pub ordering: Ordering,
    /// The bytes of the word that it touched, one bit each.
    pub bytes: u8,
    /// Those that it surely meant. An 8-bit atomic is made from a wider one, which only carries the others along.
    pub meant: u8,
}

/// The slope of an event whose lane is the same for every word.
pub const FLAT: u8 = 63;

impl Class {
    #[inline]
    pub fn is_write(&self) -> bool {
        self.kind.is_write()
    }

    #[inline]
    pub fn is_strong(&self) -> bool {
        self.ordering.is_strong()
    }
}

/// An event's number, with a lane in the low five bits. Zero is no record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record(u32);

impl Record {
    pub const NONE: Record = Record(0);

    #[inline(always)]
    pub fn new(event: u32, slope: u8, word: usize, lane: usize) -> Record {
        Record(event << 5 | (lane.wrapping_sub(word >> slope) % 32) as u32)
    }

    #[inline(always)]
    pub fn event(self) -> u32 {
        self.0 >> 5
    }

    /// The lane to which the event's are relative, for this word.
    #[inline(always)]
    pub fn lane(self, event: &Event, word: usize) -> usize {
        (self.0 as usize).wrapping_add(word >> event.slope) % 32
    }

    /// The lanes that made the access to this word.
    #[inline(always)]
    pub fn lanes(self, event: &Event, word: usize) -> ByteLanes {
        let lane = self.lane(event, word) as u32;
        event.lanes.map(|lanes| lanes.rotate_left(lane))
    }
}

const MOST_EVENTS: usize = 1 << 27;
const RECENT: usize = 1 << 10;
/// Collecting looks at every record, so it waits for at least this many new events.
const LEAST_GROWTH: usize = 1 << 15;

pub struct Events {
    /// The first is never used.
    all: Vec<Event>,
    vacant: Vec<u32>,
    /// By hash, so that a loop reuses its events: the rest of the hash, and the number.
    recent: Box<[(u32, u32); RECENT]>,
    collect_at: usize,
}

impl Default for Events {
    fn default() -> Events {
        let class = Class { kind: Kind::Read, ordering: Ordering::PLAIN, bytes: 0, meant: 0 };
        let none = Event { agent: Agent::HOST, time: 0, site: Site::default(), lanes: [0; 4], class, slope: FLAT };
        Events { all: vec![none], vacant: Vec::new(), recent: Box::new([(0, 0); RECENT]), collect_at: LEAST_GROWTH }
    }
}

impl Events {
    #[inline(always)]
    pub fn get(&self, record: Record) -> &Event {
        &self.all[record.event() as usize]
    }

    #[inline]
    pub fn number(&mut self, event: &Event) -> u32 {
        let [first, second, third, fourth] = event.lanes;
        let lanes = first ^ second.rotate_left(8) ^ third.rotate_left(16) ^ fourth.rotate_left(24);
        let hash = rustc_hash::FxBuildHasher.hash_one((
            event.agent.0,
            event.site.step,
            event.time,
            lanes ^ event.class.kind as u32,
        ));
        let (tag, recent) = &mut self.recent[hash as usize % RECENT];
        if std::mem::replace(tag, (hash >> 32) as u32) != (hash >> 32) as u32 || self.all[*recent as usize] != *event {
            *recent = self.vacant.pop().unwrap_or(self.all.len() as u32);
            match self.all.get_mut(*recent as usize) {
                Some(vacant) => *vacant = *event,
                None => self.all.push(*event),
            }
        }
        *recent
    }

    #[inline]
    pub fn are_many(&self) -> bool {
        self.all.len() - self.vacant.len() >= self.collect_at
    }

    /// Frees the events that none of the records points to. `visit_all` must show every record.
    pub fn collect(&mut self, visit_all: impl FnOnce(&mut dyn FnMut(&[Record]))) -> Outcome<()> {
        let (mut is_used, mut records) = (vec![false; self.all.len()], 0);
        visit_all(&mut |some| {
            records += some.len();
            some.iter().for_each(|record| is_used[record.event() as usize] = true);
        });
        self.vacant = (1..self.all.len() as u32).rev().filter(|&number| !is_used[number as usize]).collect();
        self.recent.fill((0, 0));
        let used = self.all.len() - self.vacant.len();
        self.collect_at = used + (used / 2).max(records / 64).max(LEAST_GROWTH);
        if self.collect_at + LEAST_GROWTH > MOST_EVENTS {
            return Err(too_many());
        }
        Ok(())
    }
}

pub fn too_many() -> Box<Stop> {
    Stop::unimplemented("more unordered accesses than the race check can hold; `ALLOW: race` runs the test without it")
}
