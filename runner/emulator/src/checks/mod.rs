//! PTX's memory consistency model. `bus` tells these modules of every access, fence and barrier.
//!
//! `order` keeps happens-before, `values` lets strong loads be stale where that allows it, and `races` finds the
//! conflicting accesses that it leaves unordered.

mod briefs;
pub mod clock;
mod lists;
mod locations;
pub mod map;
pub mod order;
pub mod quiet;
pub mod races;
mod streak;
pub mod strong;
pub mod task;
mod values;

use crate::code::source::Traces;
use crate::error::{Outcome, Report, Stop};
use crate::memory::{Allocation, Memory};
use clock::{Agent, Clock, Knowledge};
use locations::Locations;
use map::Join;
use order::{DeviceFences, View};
use parking_lot::Mutex;
use races::Races;
use std::sync::Arc;
use task::{Task, Tasks, Turn, Work};

/// The verdict is settled by the first race. A few more help to find its cause, and then the check only costs time.
const MOST_REPORTS: usize = 4;
/// After so many new locations, those without a release are forgotten.
const MOST_LOCATIONS: usize = 1 << 18;

/// All that the host has waited for or could have acquired. Its accesses are invisible, so its threads count as one.
pub type HostKnowledge = Arc<Mutex<Knowledge>>;

pub struct Checks {
    pub tasks: Tasks,
    pub traces: Traces,
    /// None where races are allowed.
    races: Option<Races>,
    reported: Vec<[(u32, u32); 2]>,
    /// For the queue to take.
    pub reports: Vec<Report>,
    /// By allocation.
    locations: Vec<Locations>,
    new_locations: usize,
    kept_locations: usize,
    pub fences: DeviceFences,
    running: usize,
    host: HostKnowledge,
    /// The strong stores so far to memory that the host can see.
    host_stores: clock::Time,
    /// The number of the latest kernel that has found a value which the host may have stored while it ran.
    last_to_hear_host: u32,
}

impl Checks {
    pub fn new(finds_races: bool, host: HostKnowledge) -> Checks {
        Checks {
            tasks: Tasks::default(),
            traces: Traces::default(),
            races: finds_races.then(Races::default),
            reported: Vec::new(),
            reports: Vec::new(),
            locations: Vec::new(),
            new_locations: 0,
            kept_locations: 0,
            fences: DeviceFences::default(),
            running: 0,
            host,
            host_stores: 0,
            last_to_hear_host: 0,
        }
    }

    pub fn begin(&mut self, work: Work, turn: Turn, mut before: Clock) -> Outcome<Task> {
        self.running += 1;
        if self.host_stores > 0 {
            before.join(&Clock::of_whole(Agent::HOST, self.host_stores));
        }
        self.tasks.begin(work, turn, before)
    }

    /// Returns what happens before the work that follows the task.
    pub fn end(&mut self, task: Task) -> Clock {
        self.running -= 1;
        if self.running == 0 {
            // An ended task's stores are visible to all anyway.
            self.fences = DeviceFences::default();
        }
        self.tasks.end(task)
    }

    #[inline]
    pub fn finds_races(&self) -> bool {
        self.races.is_some()
    }

    /// Has the race check look at an access, if races are not allowed, and reports what it finds.
    #[inline(always)]
    pub fn with_races(
        &mut self,
        memory: &Memory,
        member: &order::Member,
        allocation: &Allocation,
        check: impl FnOnce(&mut Races, &View, &Locations) -> Outcome<()>,
    ) -> Outcome<()> {
        self.locations_of(allocation);
        let Some(races) = &mut self.races else { return Ok(()) };
        check(races, &member.view(&self.tasks), &self.locations[allocation.id.0 as usize])?;
        if races.found.is_empty() { Ok(()) } else { self.report_races(memory, member, allocation) }
    }

    #[cold]
    fn report_races(&mut self, memory: &Memory, member: &order::Member, allocation: &Allocation) -> Outcome<()> {
        let view = member.view(&self.tasks);
        for race in self.races.iter_mut().flat_map(|races| std::mem::take(&mut races.found)) {
            if race.is_uncertain {
                return Err(Stop::unimplemented("more atomic locations than the race check can hold"));
            }
            if self.reported.len() < MOST_REPORTS && !self.reported.contains(&race.instructions(&self.traces)) {
                self.reported.push(race.instructions(&self.traces));
                self.reports.push(race.report(&view, &self.traces, &memory.describe(allocation, race.address)));
            }
        }
        if self.reported.len() == MOST_REPORTS {
            self.races = None;
        }
        Ok(())
    }

    /// The clock happens before every task that is running or yet to come, so nothing can race with what it lists.
    pub fn settle(&mut self, clock: &Clock) {
        self.races.iter_mut().for_each(|races| races.settled.join(clock));
    }

    #[inline]
    fn locations_of(&mut self, allocation: &Allocation) -> &mut Locations {
        let index = allocation.id.0 as usize;
        if index >= self.locations.len() {
            self.locations.resize_with(index + 1, Locations::default);
        }
        &mut self.locations[index]
    }

    /// An asynchronous copy makes strong writes to the allocation.
    pub fn note_unlisted_writes(&mut self, allocation: &Allocation) {
        self.locations_of(allocation).has_unlisted_writes = true;
    }

    #[inline]
    fn limit_locations(&mut self) {
        if self.new_locations > MOST_LOCATIONS.max(self.kept_locations) {
            let has_ended = |stamp: clock::Stamp| self.tasks.get(stamp.agent.task()).has_ended;
            self.locations.iter_mut().for_each(|locations| locations.prune(has_ended));
            (self.new_locations, self.kept_locations) = (0, self.locations.iter().map(Locations::len).sum());
        }
    }

    /// History ends with the allocation.
    pub fn forget(&mut self, allocation: &Allocation) {
        let freed = std::mem::take(self.locations_of(allocation)).len();
        self.new_locations = self.new_locations.saturating_sub(freed);
        if let Some(races) = &mut self.races {
            races.forget(allocation.id);
        }
    }
}
