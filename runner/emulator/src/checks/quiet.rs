//! The strong accesses that leave the seed no choice and pass no knowledge on, which most are.
//!
//! They have the same effect here as in `strong`, for much less work. A lane that needs more is left to that module.

use super::Checks;
use super::briefs::User;
use super::clock::Stamp;
use super::locations::Locations;
use super::order::{Looks, Member};
use super::streak::Course;
use super::strong::Verb;
use crate::arithmetic::update::Update;
use crate::code::access::{Access, Ordering};
use crate::lanes::{self, WARP};
use crate::memory::spot::Spot;
use crate::memory::{Allocation, Origin};

/// What the lanes of a strong access have found. Those of other lanes are left from earlier accesses.
#[derive(Default)]
pub struct Findings {
    pub old: [u64; WARP],
    /// The upper halves, for accesses of 16 bytes.
    pub upper: [u64; WARP],
    /// The bits that each has changed. For 16 bytes it only tells whether there are any.
    pub difference: [u64; WARP],
}

/// The accesses of one instruction's lanes to one allocation, of at most 8 bytes each.
pub struct Batch<'a> {
    pub allocation: &'a Allocation,
    pub addresses: &'a [u64; WARP],
    pub size: u8,
    pub verb: Verb<'a>,
    /// Those that have yet to make theirs, which they do from `first_lane` on.
    pub lanes: u32,
    pub first_lane: u8,
    /// No lane of the instruction has made its access yet.
    pub is_first_try: bool,
    pub findings: &'a mut Findings,
    /// Some lane did more than find again what it had found before.
    pub is_news: bool,
    /// Some lane found a store other than its own.
    pub is_shared: bool,
}

pub struct Quiet<'a> {
    locations: &'a mut Locations,
    new_locations: &'a mut usize,
    /// None if only operations without a history are quiet.
    looks: Option<&'a mut Looks>,
    /// The warp, with no lanes.
    stamp: Stamp,
    needs_history: bool,
    finds_races: bool,
    /// It neither acquires what a location has released, nor ends that as a store does.
    passes_releases_by: bool,
}

/// Whether read-modify-writes that pass nothing on still need a history. Those of a histogram do not, since no load of
/// the kernel could return an older value.
fn needs_history(member: &Member, allocation: &Allocation, ordering: Ordering) -> bool {
    let habits = member.task.habits;
    let is_polled = if allocation.origin == Origin::Shared { habits.polls_shared } else { habits.polls_global };
    let may_acquire = ordering.acquires() || habits.has_acquire_fence;
    is_polled || (may_acquire && allocation.origin.is_visible_to_host())
}

impl Checks {
    /// None if no access of these lanes is quiet.
    #[inline(always)]
    pub fn quietly<'a>(
        &'a mut self,
        member: Member<'a>,
        allocation: &Allocation,
        (access, verb): (&Access, Verb),
        lanes: u32,
    ) -> Option<Quiet<'a>> {
        let may_release = !matches!(verb, Verb::Load) && (access.ordering.releases() || member.has_fenced(lanes));
        if may_release || access.size > 8 {
            return None;
        }
        self.limit_locations();
        self.locations_of(allocation);
        let needs_history = !matches!(verb, Verb::Update(_)) || needs_history(&member, allocation, access.ordering);
        let finds_races = self.finds_races();
        let passes_releases_by = !member.task.habits.acquires && !matches!(verb, Verb::Store);
        let stamp = member.stamp(0);
        let looks = member.into_looks(lanes).filter(|_| !allocation.origin.is_visible_to_host());
        let locations = &mut self.locations[allocation.id.0 as usize];
        Some(Quiet {
            locations,
            new_locations: &mut self.new_locations,
            looks,
            stamp,
            needs_history,
            finds_races,
            passes_releases_by,
        })
    }
}

impl Quiet<'_> {
    /// Makes the lanes' accesses, up to the first that is not quiet. `SIZE` is the batch's, or else 0. `apply` gives a
    /// lane's new value for an old one, unless it writes nothing.
    #[inline(always)]
    pub fn run<const SIZE: u8>(&mut self, batch: &mut Batch, apply: impl Fn(usize, u64) -> Option<u64>) {
        lanes::with_vectors(
            #[inline(always)]
            move || {
                let size = if SIZE == 0 { batch.size } else { SIZE };
                if self.continue_streak(batch, size, &apply) {
                    return;
                }
                self.locations.end_streak();
                if batch.is_first_try {
                    self.locations.prefetch(batch.allocation, batch.addresses, batch.lanes);
                }
                while batch.lanes != 0 {
                    let mut with_history = batch.lanes;
                    if !self.needs_history {
                        let before = batch.lanes;
                        self.without_history(batch, size, &apply);
                        self.locations.has_unlisted_writes |= batch.lanes != before;
                        with_history =
                            lanes::each_from(batch.first_lane, batch.lanes).next().map_or(0, |lane| 1 << lane);
                    }
                    self.with_history(batch, size, with_history, &apply);
                    if batch.lanes & with_history != 0 {
                        return;
                    }
                }
            },
        )
    }

    /// Makes the accesses if they only carry the allocation's streak on.
    #[inline(always)]
    fn continue_streak(&mut self, batch: &mut Batch, size: u8, apply: &impl Fn(usize, u64) -> Option<u64>) -> bool {
        let (Some(streak), Some(looks)) = (self.locations.streak.as_deref_mut(), self.looks.as_deref_mut()) else {
            return false;
        };
        let (allocation, verb, lanes) = (*batch.allocation, batch.verb, batch.lanes);
        let suits = |course: Course| {
            let is_of_its_kind = match verb {
                Verb::Load => true,
                Verb::Store => !course.is_update,
                Verb::Update(atomic) => course.is_update && atomic.update != Update::CompareExchange,
            };
            is_of_its_kind
                && (course.stamp, course.size) == (Stamp { lanes, ..self.stamp }, size)
                && (course.is_read || !verb.observes())
        };
        if !streak.course.is_some_and(suits)
            || lanes & lanes::of_all(|lane| batch.addresses[lane] != streak.addresses[lane]) != 0
        {
            return false;
        }
        // SAFETY: the accesses were checked.
        let spot = |lane: usize| unsafe { Spot::new(allocation.bytes_at(streak.addresses[lane]), size) };
        let old = *streak.newest();
        // A plain store may have come between.
        let mut changes = 0;
        lanes::for_each(
            lanes,
            #[inline(always)]
            |lane| changes |= spot(lane).load_word() ^ old[lane],
        );
        if changes != 0 {
            return false;
        }
        let mut new = old;
        if !matches!(verb, Verb::Load) {
            lanes::for_each(
                lanes,
                #[inline(always)]
                |lane| {
                    new[lane] = apply(lane, old[lane]).unwrap_or(old[lane]);
                    spot(lane).store_word(new[lane]);
                },
            );
            streak.push(new);
        }
        let mut is_news = !verb.reads() || (!matches!(verb, Verb::Load) && new != old);
        if verb.reads() {
            is_news |= looks.are_news(lanes, batch.addresses, &old);
        }
        looks.note_addresses(lanes, batch.addresses);
        let Findings { old: found, difference, .. } = batch.findings;
        (*found, *difference) = (old, lanes::from_fn(|lane| old[lane] ^ new[lane]));
        (batch.lanes, batch.is_news) = (0, is_news);
        true
    }

    /// The lanes have each just found their own store.
    #[inline(never)]
    fn try_to_start_streak(&mut self, batch: &Batch, lanes: u32) {
        let (mut updates, mut is_read) = (0, true);
        for lane in lanes::each(lanes) {
            let own = Stamp { lanes: 1 << lane, ..self.stamp };
            let location = self.locations.full(self.locations.slot(batch.addresses[lane]));
            let Some(location) = location.filter(|location| location.newest.is_only_of(own) && !location.has_release)
            else {
                return;
            };
            updates |= u32::from(location.newest.is_update) << lane;
            is_read &= !location.newest.readers.is_empty();
        }
        if updates == 0 || updates == lanes {
            let course =
                Course { stamp: Stamp { lanes, ..self.stamp }, size: batch.size, is_update: updates != 0, is_read };
            let Findings { old, difference, .. } = &*batch.findings;
            self.locations
                .streak
                .get_or_insert_default()
                .start(course, batch.addresses, |lane| old[lane] ^ difference[lane]);
        }
    }

    #[inline(always)]
    fn without_history(&self, batch: &mut Batch, size: u8, apply: &impl Fn(usize, u64) -> Option<u64>) {
        // The commonest case gets a loop without either question.
        match (!batch.allocation.origin.is_visible_to_host(), self.locations.len() > 0) {
            (true, false) => self.update_memory(batch, size, apply, (true, false)),
            other => self.update_memory(batch, size, apply, other),
        }
    }

    #[inline(always)]
    fn update_memory(
        &self,
        batch: &mut Batch,
        size: u8,
        apply: &impl Fn(usize, u64) -> Option<u64>,
        (is_alone, has_locations): (bool, bool),
    ) {
        let (allocation, observes, mut rest) = (*batch.allocation, batch.verb.observes(), batch.lanes);
        let (addresses, findings) = (batch.addresses, &mut *batch.findings);
        for lane in lanes::each_from(batch.first_lane, rest) {
            let address = addresses[lane];
            if has_locations && self.locations.overlaps(address, size) {
                break;
            }
            // SAFETY: the access was checked.
            let spot = unsafe { Spot::new(allocation.bytes_at(address), size) };
            let (old, new) = spot.update(
                is_alone,
                #[inline(always)]
                |old| apply(lane, old as u64).map(u128::from),
            );
            let difference = (new.unwrap_or(old) ^ old) as u64;
            // One that changes nothing may be waiting for a store, and then it matters that it has read it.
            if observes && difference == 0 {
                break;
            }
            (findings.old[lane], findings.difference[lane]) = (old as u64, difference);
            rest ^= 1 << lane;
        }
        if rest != batch.lanes {
            (batch.lanes, batch.is_news, batch.is_shared) = (rest, true, true);
        }
    }

    #[inline(always)]
    fn with_history(&mut self, batch: &mut Batch, size: u8, lanes: u32, apply: &impl Fn(usize, u64) -> Option<u64>) {
        let Some(looks) = self.looks.as_deref_mut() else { return };
        let (allocation, verb, stamp) = (&{ *batch.allocation }, batch.verb, self.stamp);
        let (addresses, findings, locations) = (batch.addresses, &mut *batch.findings, &mut *self.locations);
        let (reads, observes, follows_updates) = (verb.reads(), verb.observes(), verb.follows_updates());
        let is_update = matches!(verb, Verb::Update(_));
        let user = User { stamp, observes, is_update };
        let is_again = looks.addresses[lanes::first(lanes)] == addresses[lanes::first(lanes)];
        let (mut rest, mut is_news, mut is_shared) = (batch.lanes, !reads, false);
        for lane in lanes::each_from(batch.first_lane, lanes) {
            let (address, own) = (addresses[lane], Stamp { lanes: 1 << lane, ..stamp });
            // SAFETY: the access was checked.
            let spot = unsafe { Spot::new(allocation.bytes_at(address), size) };
            let (old, slot) = (spot.load_word(), locations.slot(address));
            let new = apply(lane, old);
            if let Some(location) = locations.full(slot) {
                if location.size != size || (location.has_release && !self.passes_releases_by) {
                    break;
                }
                location.catch_up(old);
                if !location.newest.is_written_by(own) {
                    let has_no_choice = !location.has_older()
                        || (location.newest.is_update && follows_updates)
                        || location.newest.is_last_read_by(own);
                    if !has_no_choice {
                        break;
                    }
                    is_shared = true;
                }
                if observes {
                    location.newest.add_reader(own);
                }
                if let Some(new) = new {
                    location.append(new, own, is_update);
                }
            } else if let Some(brief) = locations.brief_for(allocation, (slot, size), follows_updates) {
                // Nothing is older than the value that a brief starts from, so its readers matter only to the race
                // check, and only if a strong write left that value. The first still makes later updates keep a history.
                let can_excuse_race = self.finds_races && locations.has_unlisted_writes;
                if new.is_some() || brief.is_written() || brief.len() == 0 || can_excuse_race {
                    *self.new_locations += usize::from(brief.len() == 0);
                    locations.extend_brief((address, brief), (&user, lane), old, new);
                }
                is_shared = true;
            } else {
                break;
            }
            if reads {
                is_news |= looks.is_news(lane, address, old.into());
            }
            looks.addresses[lane] = address;
            if let Some(new) = new {
                spot.store_word(new);
            }
            let difference = new.unwrap_or(old) ^ old;
            (findings.old[lane], findings.difference[lane]) = (old, difference);
            is_news |= difference != 0;
            rest ^= 1 << lane;
        }
        (batch.lanes, batch.is_news, batch.is_shared) = (rest, batch.is_news | is_news, batch.is_shared | is_shared);
        if is_again && !is_shared && rest == 0 && !lanes.is_power_of_two() {
            self.try_to_start_streak(batch, lanes);
        }
    }
}
