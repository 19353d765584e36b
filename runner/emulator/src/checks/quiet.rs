//! The strong accesses that leave the seed no choice and pass no knowledge on, which most are.
//!
//! They have the same effect here as in `strong`, for much less work. A lane that needs more is left to that module.

use super::Checks;
use super::clock::Stamp;
use super::locations::Locations;
use super::order::{Looks, Member, Release};
use super::strong::Verb;
use crate::code::access::{Access, Ordering};
use crate::lanes::{self, WARP};
use crate::memory::spot::Spot;
use crate::memory::{Allocation, Origin};

/// The accesses of one instruction's lanes to one allocation, of at most 8 bytes each.
pub struct Batch<'a> {
    pub allocation: &'a Allocation,
    pub addresses: &'a [u64; WARP],
    pub size: u8,
    pub verb: Verb<'a>,
    /// Those that have yet to make theirs, which they do from `first_lane` on.
    pub lanes: u32,
    pub first_lane: u8,
    /// What each lane has found, and the bits of it that it has changed.
    pub old: &'a mut [u64; WARP],
    pub difference: &'a mut [u64; WARP],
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
        let stamp = member.stamp(0);
        let looks = member.into_looks(lanes).filter(|_| !allocation.origin.is_visible_to_host());
        let locations = &mut self.locations[allocation.id.0 as usize];
        Some(Quiet { locations, new_locations: &mut self.new_locations, looks, stamp, needs_history })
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
                self.locations.prefetch(batch.addresses, batch.lanes);
                if self.needs_history {
                    return self.with_history(batch, size, batch.lanes, &apply);
                }
                loop {
                    self.without_history(batch, size, &apply);
                    let (left, next) = (batch.lanes, lanes::each_from(batch.first_lane, batch.lanes).next());
                    let Some(lane) = next else { return };
                    self.with_history(batch, size, 1 << lane, &apply);
                    if batch.lanes == left {
                        return;
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn without_history(&self, batch: &mut Batch, size: u8, apply: &impl Fn(usize, u64) -> Option<u64>) {
        let (allocation, observes, mut rest) = (*batch.allocation, batch.verb.observes(), batch.lanes);
        let (is_alone, has_locations) = (!allocation.origin.is_visible_to_host(), self.locations.len() > 0);
        for lane in lanes::each_from(batch.first_lane, rest) {
            let address = batch.addresses[lane];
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
            (batch.old[lane], batch.difference[lane]) = (old as u64, difference);
            rest ^= 1 << lane;
        }
        if rest != batch.lanes {
            (batch.lanes, batch.is_news, batch.is_shared) = (rest, true, true);
        }
    }

    #[inline(always)]
    fn with_history(&mut self, batch: &mut Batch, size: u8, lanes: u32, apply: &impl Fn(usize, u64) -> Option<u64>) {
        let Some(looks) = self.looks.as_deref_mut() else { return };
        let (allocation, verb, stamp) = (batch.allocation, batch.verb, self.stamp);
        let (reads, observes, follows_updates) = (verb.reads(), verb.observes(), verb.follows_updates());
        let is_update = matches!(verb, Verb::Update(_));
        let (mut rest, mut is_news, mut is_shared) = (batch.lanes, !reads, false);
        for lane in lanes::each_from(batch.first_lane, lanes) {
            let (address, own) = (batch.addresses[lane], Stamp { lanes: 1 << lane, ..stamp });
            let location = self.locations.open(allocation, (address, size), self.new_locations);
            if location.size != size || location.has_release {
                break;
            }
            // SAFETY: the access was checked.
            let spot = unsafe { Spot::new(allocation.bytes_at(address), size) };
            let old = spot.load_word();
            if location.newest.value != old.into() {
                location.restart(old.into(), Release::default());
            }
            if !location.newest.is_written_by(own) {
                let has_no_choice = !location.has_older()
                    || (location.newest.is_update && follows_updates)
                    || location.newest.is_last_read_by(own);
                if !has_no_choice {
                    break;
                }
                is_shared = true;
            }
            if reads {
                is_news |= looks.is_news(lane, address, old.into());
            }
            looks.addresses[lane] = address;
            if observes {
                location.newest.add_reader(own);
            }
            let new = apply(lane, old);
            if let Some(new) = new {
                spot.store_word(new);
                location.append(new, own, is_update);
            }
            (batch.old[lane], batch.difference[lane]) = (old, new.unwrap_or(old) ^ old);
            is_news |= batch.difference[lane] != 0;
            rest ^= 1 << lane;
        }
        (batch.lanes, batch.is_news, batch.is_shared) = (rest, batch.is_news | is_news, batch.is_shared | is_shared);
    }
}
