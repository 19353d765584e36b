//! Release and acquire patterns: what fences and strong stores pass on, and what strong reads take in.

use super::{Fenced, Member, Release};
use crate::checks::clock::{Clock, GrowingClock, Knowledge, Stamp, Time};
use crate::checks::map::Join;
use crate::code::access::{Ordering, Scope};
use crate::lanes;
use std::sync::Arc;

impl Member<'_> {
    /// `wider` holds all that happened before the `fence.sc` operations of the cluster, and of the device.
    pub fn fence(&mut self, lanes: u32, ordering: Ordering, wider: Option<(&mut Clock, &mut GrowingClock)>) {
        let scopes = ..=ordering.scope as usize;
        if ordering.acquires() && self.state().lanes.is_some() {
            for lane in lanes::each(lanes) {
                for scope in 0..=scopes.end {
                    let found = std::mem::take(&mut self.state().lane(lane).unacquired[scope]);
                    self.acquire(1 << lane, &found);
                }
            }
        }
        let is_sequential = wider.is_some();
        if let Some((cluster, device)) = wider {
            if let Some(baton) = self.state().relay.0.clone() {
                baton.found[scopes].iter().for_each(|found| self.acquire(lanes, found));
            }
            self.state().to_relay |= lanes;
            let known = self.until_now(lanes);
            let mut chains = [&mut self.block.fences, cluster];
            let chains = &mut chains[..=ordering.scope.min(Scope::Cluster) as usize];
            let parts = [&known.before, &known.visible].into_iter().chain(chains.iter().map(|earlier| &**earlier));
            let visible = match ordering.scope {
                Scope::Device | Scope::System => device.add(parts),
                Scope::Block | Scope::Cluster => parts.fold(Clock::default(), |mut all, part| {
                    all.join(part);
                    all
                }),
            };
            chains.iter_mut().for_each(|later| **later = visible.clone());
            self.acquire(lanes, &Knowledge { visible, before: Clock::default() });
        }
        if ordering.releases() {
            let time = self.block.tick();
            self.state().fenced |= lanes;
            // The lanes that know nothing of their own share one record.
            let mut of_warp = None;
            for lane in lanes::each(lanes) {
                let is_knowing = self.state().knowing >> lane & 1 == 1;
                let mut record = || Arc::new(Fenced { knowledge: self.knowledge(1 << lane), time, is_sequential });
                let fenced = if is_knowing { record() } else { of_warp.get_or_insert_with(record).clone() };
                self.state().lane(lane).fenced[scopes].fill(Some(fenced));
            }
        }
    }

    /// What a strong store passes on at this scope: by its own order, or by an earlier fence.
    pub fn released_at(&mut self, lane: usize, ordering: Ordering, scope: Scope) -> Option<Knowledge> {
        if ordering.releases() && ordering.scope >= scope {
            return Some(self.until_now(1 << lane));
        }
        let Fenced { mut knowledge, time, .. } =
            self.state().lanes.as_ref()?[lane].fenced[scope as usize].as_deref()?.clone();
        knowledge.before.join(&Clock::of(Stamp { time, ..self.stamp(1 << lane) }));
        Some(knowledge)
    }

    /// The widest scope at which a strong store of the lane passes anything on.
    pub fn release_scope(&self, lane: usize, ordering: Ordering) -> Option<Scope> {
        let fences = self.block.warps[self.warp].lanes.as_ref().map(|lanes| &lanes[lane].fenced);
        let fenced = fences.and_then(|fences| Scope::ALL.into_iter().rfind(|&scope| fences[scope as usize].is_some()));
        let relayed = Scope::ALL.into_iter().rfind(|&scope| self.block.warps[self.warp].relayed(scope).is_some());
        fenced.max(relayed).max(ordering.releases().then_some(ordering.scope))
    }

    #[inline]
    pub fn has_fenced(&self, lanes: u32) -> bool {
        let state = &self.block.warps[self.warp];
        state.fenced & lanes != 0 || state.relayed(Scope::Block).is_some()
    }

    pub fn may_release(&self, lane: usize, ordering: Ordering) -> bool {
        ordering.releases() || self.has_fenced(1 << lane)
    }

    /// What a strong store passes on. `reach` is the scope of the threads that can read it at all.
    pub fn publish(&mut self, lane: usize, ordering: Ordering, reach: Scope) -> Release {
        let mut release = Release::default();
        if !self.may_release(lane, ordering) {
            return release;
        }
        // Scopes whose knowledge has the same source share it. No source is older than that of a wider scope.
        let source = |member: &mut Self, scope: Scope| match ordering.releases() && ordering.scope >= scope {
            true => Some(Time::MAX),
            false => member.state().lane(lane).fenced[scope as usize].as_ref().map(|fenced| fenced.time),
        };
        let mut wider: Option<(Time, Knowledge)> = None;
        for scope in Scope::ALL.into_iter().rev().filter(|&scope| scope <= reach) {
            if let Some(relayed) = self.block.warps[self.warp].relayed(scope) {
                release.join(&Release::single(self.domain(scope), relayed.clone()));
            }
            let Some(time) = source(self, scope) else { continue };
            if wider.as_ref().is_none_or(|(wider_time, _)| *wider_time != time) {
                wider = self.released_at(lane, ordering, scope).map(|knowledge| (time, knowledge));
            } else if scope < Scope::Device && !self.task.habits.acquires_below_device && reach >= Scope::Device {
                continue;
            }
            if let Some((_, knowledge)) = &wider {
                release.join(&Release::single(self.domain(scope), knowledge.clone()));
            }
        }
        release
    }

    /// What the host can acquire from a strong store. A kernel starts only once the work before it is visible to all.
    pub fn publish_to_host(&mut self, lane: usize, ordering: Ordering) -> Knowledge {
        // Whatever fence came before it, a store of a narrower scope does not synchronise with the host.
        if ordering.scope < Scope::System {
            return self.task.before.clone().into();
        }
        let mut knowledge = self.released_at(lane, ordering, Scope::System).unwrap_or_default();
        knowledge.before.join(&self.task.before);
        self.state().relayed(Scope::System).inspect(|relayed| knowledge.join(relayed));
        knowledge
    }

    /// Takes in what a strong read found at the address.
    pub fn observe(&mut self, lane: usize, ordering: Ordering, address: u64, release: &Release) {
        let earlier = self.state().look_at(lane, address);
        if !(ordering.acquires() && ordering.scope >= Scope::Device) {
            self.state().hold(lane, release.clone());
        }
        // PTX lets an acquire complete an earlier strong read of the same location.
        if ordering.acquires() {
            self.take_in(lane, ordering, &earlier);
        }
        self.take_in(lane, ordering, release);
    }

    fn take_in(&mut self, lane: usize, ordering: Ordering, release: &Release) {
        if release.is_empty() {
            return;
        }
        // Only the host releases at system scope, and no later fence makes up for a read whose scope leaves it out.
        for scope in Scope::ALL.into_iter().filter(|&scope| scope < Scope::System || ordering.scope == Scope::System) {
            let Some(knowledge) = release.get(self.domain(scope)) else { continue };
            if ordering.acquires() && scope <= ordering.scope {
                self.acquire(1 << lane, knowledge);
            } else if self.task.habits.has_acquire_fence {
                self.state().lane(lane).unacquired[scope as usize].join(knowledge);
                self.state().to_relay |= 1 << lane;
            }
        }
    }

    /// The address of the lane's last strong access, or 0.
    pub fn last_address(&self, lane: usize) -> u64 {
        self.block.warps[self.warp].looks.as_ref().map_or(0, |looks| looks.addresses[lane])
    }

    /// As `Looks::is_news`. Call it before `observe`.
    pub fn is_news(&mut self, lane: usize, address: u64, value: u128) -> bool {
        self.state().looks().is_news(lane, address, value)
    }

    pub fn note_store(&mut self, lane: usize, address: u64) {
        let earlier = self.state().look_at(lane, address);
        self.state().hold(lane, earlier);
    }
}
