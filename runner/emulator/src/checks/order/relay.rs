//! Lets one thread fence while another makes the strong access, with a barrier between them.
//!
//! In the usual last-block reduction every thread calls `__threadfence()`, the block synchronises, and one thread
//! counts it as done. The reader of that count fences too, and had its `fence.sc` come first, it could not have read
//! the count. So here the order of the two fences is no matter of luck, and they synchronise.

use super::WarpOrder;
use super::passed::Domains;
use crate::checks::clock::{Agent, Clock, Knowledge, Stamp};
use crate::checks::map::Join;
use crate::code::access::Scope;
use crate::lanes;
use std::sync::{Arc, OnceLock};

/// What barriers have passed on, by scope.
#[derive(Clone, Default)]
pub struct Baton {
    /// What threads knew at their `fence.sc`, which counts for narrower scopes too. Any later strong store releases it.
    pub fenced: [Knowledge; 4],
    /// What their strong reads found. Any later `fence.sc` acquires it.
    pub found: [Knowledge; 4],
    /// `fenced` as a store passes it on, by the scope of those who can read the store.
    pub published: [OnceLock<Domains>; 3],
}

impl Baton {
    fn to_change(baton: &mut Arc<Baton>) -> &mut Baton {
        let baton = Arc::make_mut(baton);
        baton.published = Default::default();
        baton
    }
}

/// None until there is something to pass on.
#[derive(Clone, Default)]
pub struct Relay(pub Option<Arc<Baton>>);

impl Relay {
    pub fn join(&mut self, other: &Relay) {
        match (&mut self.0, &other.0) {
            (Some(own), Some(other)) if !Arc::ptr_eq(own, other) => {
                let Baton { fenced, found, .. } = Baton::to_change(own);
                let others = other.fenced.iter().chain(&other.found);
                fenced.iter_mut().chain(found).zip(others).for_each(|(own, other)| own.join(other));
            }
            (None, other) => self.0 = other.clone(),
            _ => {}
        }
    }
}

impl WarpOrder {
    /// These lanes of the warp `agent` have come to a barrier.
    pub(super) fn pass_on(&mut self, agent: Agent, lanes: u32) {
        let lanes = lanes & self.to_relay;
        let Some(states) = self.lanes.as_ref().filter(|_| lanes != 0) else { return };
        let baton = Baton::to_change(self.relay.0.get_or_insert_default());
        for scope in 0..4 {
            let fence_of = |lane: usize| {
                let fences = &states[lane].fenced;
                let is_wider =
                    |fenced| matches!(fences.get(scope + 1), Some(Some(wider)) if Arc::ptr_eq(wider, fenced));
                fences[scope].as_ref().filter(|&fenced| fenced.is_sequential && !is_wider(fenced))
            };
            let mut unlisted = lanes::those(lanes, |lane| fence_of(lane).is_some());
            for lane in lanes::each(lanes) {
                baton.found[scope].join(&states[lane].unacquired[scope]);
                let Some(fenced) = fence_of(lane) else { continue };
                baton.fenced[scope].join(&fenced.knowledge);
                let together = lanes::those(unlisted, |other| fence_of(other).is_some_and(|it| it.time == fenced.time));
                if together != 0 {
                    baton.fenced[scope].before.join(&Clock::of(Stamp { agent, lanes: together, time: fenced.time }));
                    unlisted &= !together;
                }
            }
        }
        self.to_relay &= !lanes;
    }

    /// The widest scope at which a barrier has passed a fence on to the warp.
    #[inline]
    pub(super) fn relayed_scope(&self) -> Option<Scope> {
        let baton = self.relay.0.as_ref()?;
        Scope::ALL.into_iter().rfind(|&scope| !baton.fenced[scope as usize].is_empty())
    }
}
