//! Release and acquire patterns: what fences and strong stores pass on, and what strong reads take in.

use super::passed::{Domains, Offer};
use super::{DeviceFences, Member, Release, Snapshot};
use crate::checks::clock::{Clock, Knowledge, Stamp};
use crate::checks::map::Join;
use crate::code::access::{Ordering, Scope};
use crate::lanes;
use std::sync::Arc;

impl Member<'_> {
    /// `wider` holds all that happened before the `fence.sc` operations of the cluster, and of the device.
    pub fn fence(&mut self, lanes: u32, ordering: Ordering, wider: Option<(&mut Clock, &mut DeviceFences)>) {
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
            let visible = self.take_place_among_fences(lanes, ordering.scope, cluster, device);
            self.acquire(lanes, &Knowledge { visible, before: Clock::default() });
        }
        if ordering.releases() {
            let time = self.block.tick();
            self.state().fenced |= lanes;
            // The lanes that know nothing of their own share one record.
            let mut of_warp = None;
            for lane in lanes::each(lanes) {
                let is_knowing = self.state().knowing >> lane & 1 == 1;
                let mut record = || Arc::new(Snapshot { knowledge: self.knowledge(1 << lane), time, is_sequential });
                let fenced = if is_knowing { record() } else { of_warp.get_or_insert_with(record).clone() };
                self.state().lane(lane).fenced[scopes].fill(Some(fenced));
            }
        }
    }

    /// Returns all that happened before the earlier `fence.sc` operations that this one is ordered with.
    fn take_place_among_fences(
        &mut self,
        lanes: u32,
        scope: Scope,
        cluster: &mut Clock,
        device: &mut DeviceFences,
    ) -> Clock {
        if self.task.has_one_thread {
            if scope < Scope::Device {
                return Clock::default();
            }
            let known = self.knowledge(lanes);
            return device.add_only_thread([&known.before, &known.visible], self.stamp(lanes));
        }
        let known = self.until_now(lanes);
        let mut chains = [&mut self.block.fences, cluster];
        let chains = &mut chains[..=scope.min(Scope::Cluster) as usize];
        let parts = [&known.before, &known.visible].into_iter().chain(chains.iter().map(|earlier| &**earlier));
        let visible = match scope {
            Scope::Device | Scope::System => device.add(parts),
            Scope::Block | Scope::Cluster => parts.fold(Clock::default(), |mut all, part| {
                all.join(part);
                all
            }),
        };
        chains.iter_mut().for_each(|later| **later = visible.clone());
        visible
    }

    /// What a strong store passes on at this scope: by its own order, or by an earlier fence.
    pub fn released_at(&mut self, lane: usize, ordering: Ordering, scope: Scope) -> Option<Knowledge> {
        if ordering.releases() && ordering.scope >= scope {
            return Some(self.until_now(1 << lane));
        }
        let fenced = self.state().lanes.as_ref()?[lane].fenced[scope as usize].as_deref()?;
        let (mut knowledge, time) = (fenced.knowledge.clone(), fenced.time);
        knowledge.before.join(&Clock::of(Stamp { time, ..self.stamp(1 << lane) }));
        Some(knowledge)
    }

    /// The widest scope at which a strong store of the lane passes anything on.
    pub fn release_scope(&self, lane: usize, ordering: Ordering) -> Option<Scope> {
        let fences = self.block.warps[self.warp].lanes.as_ref().map(|lanes| &lanes[lane].fenced);
        let fenced = fences.and_then(|fences| Scope::ALL.into_iter().rfind(|&scope| fences[scope as usize].is_some()));
        let relayed = self.block.warps[self.warp].relayed_scope();
        fenced.max(relayed).max(ordering.releases().then_some(ordering.scope))
    }

    #[inline]
    pub fn has_fenced(&self, lanes: u32) -> bool {
        let state = &self.block.warps[self.warp];
        state.fenced & lanes != 0 || state.relayed_scope().is_some()
    }

    #[inline]
    pub fn may_release(&self, lane: usize, ordering: Ordering) -> bool {
        ordering.releases() || self.has_fenced(1 << lane)
    }

    /// What a strong store passes on, with what it carries on from an earlier one. `reach` is the scope of the threads
    /// that can read it at all.
    pub fn publish(&mut self, lane: usize, ordering: Ordering, reach: Scope, carried: &Release) -> Release {
        if !self.may_release(lane, ordering) {
            return carried.clone();
        }
        let offer = self.offer(lane, ordering, reach);
        let state = &self.block.warps[self.warp];
        let Some(baton) = &state.relay.0 else { return carried.with(&Domains::default(), offer) };
        let relayed = baton.published[reach as usize].get_or_init(|| {
            let (mut domains, mut knowledge) = (Domains::default(), Knowledge::default());
            for scope in Scope::ALL.into_iter().rev() {
                knowledge.join(&baton.fenced[scope as usize]);
                if scope <= reach && !knowledge.is_empty() && self.scopes().any(|needed| needed == scope) {
                    domains.join_at(self.domain(scope), &knowledge);
                }
            }
            domains
        });
        carried.with(relayed, offer)
    }

    /// What the lane's store releases by its own order, or by the lane's own fences.
    fn offer(&mut self, lane: usize, ordering: Ordering, reach: Scope) -> Option<Offer> {
        let time = self.block.time;
        let now = ordering
            .releases()
            .then(|| Arc::new(Snapshot { knowledge: self.knowledge(1 << lane), time, is_sequential: false }));
        let fences = self.block.warps[self.warp].lanes.as_ref().map(|lanes| &lanes[lane].fenced);
        // Where every acquire reaches the device's domain, a narrower one need not repeat what a wider one has.
        let needs_every_scope = self.task.habits.acquires_below_device || reach < Scope::Device;
        let (mut snapshots, mut wider) = ([const { None }; 3], None);
        for scope in self.scopes().filter(|&scope| scope <= reach) {
            let by_order = now.as_ref().filter(|_| ordering.scope >= scope);
            let Some(snapshot) = by_order.or_else(|| fences?[scope as usize].as_ref()) else { continue };
            if wider.replace(snapshot.time) != Some(snapshot.time) || needs_every_scope {
                snapshots[scope as usize] = Some(snapshot.clone());
            }
        }
        let (agent, blocks_in_cluster) = (self.stamp(0).agent, self.task.blocks_in_cluster as u32);
        wider.map(|_| Offer { agent, lanes: 1 << lane, blocks_in_cluster, snapshots })
    }

    /// What the host can acquire from a strong store. A kernel starts only once the work before it is visible to all.
    pub fn publish_to_host(&mut self, lane: usize, ordering: Ordering) -> Knowledge {
        // Whatever fence came before it, a store of a narrower scope does not synchronise with the host.
        if ordering.scope < Scope::System {
            return self.task.before.clone().into();
        }
        let mut knowledge = self.released_at(lane, ordering, Scope::System).unwrap_or_default();
        knowledge.before.join(&self.task.before);
        self.state().relay.0.as_ref().inspect(|baton| knowledge.join(&baton.fenced[Scope::System as usize]));
        knowledge
    }

    /// Takes in what a strong read found at the address.
    #[inline]
    pub fn observe(&mut self, lane: usize, ordering: Ordering, address: u64, release: &Release) {
        let earlier = self.state().look_at(lane, address);
        if !self.task.habits.acquires {
            return;
        }
        if !(ordering.acquires() && ordering.scope >= Scope::Device) {
            self.state().hold(lane, release.clone());
        }
        // PTX lets an acquire complete an earlier strong read of the same location.
        if ordering.acquires() {
            self.take_in(lane, ordering, &earlier);
        }
        self.take_in(lane, ordering, release);
    }

    #[inline(always)]
    fn take_in(&mut self, lane: usize, ordering: Ordering, release: &Release) {
        if !release.is_empty()
            && (ordering.acquires() || self.task.habits.has_acquire_fence)
            && let Some(domains) = release.news_for(self.stamp(1 << lane))
        {
            self.take_in_domains(lane, ordering, domains);
        }
    }

    fn take_in_domains(&mut self, lane: usize, ordering: Ordering, domains: &Domains) {
        let last_taken = &mut self.state().lane(lane).last_taken;
        if last_taken.as_ref().is_some_and(|(last, how)| last.is_same(domains) && *how == ordering) {
            return;
        }
        *last_taken = Some((domains.clone(), ordering));
        // Only the host releases at system scope, and no later fence makes up for a read whose scope leaves it out.
        for scope in self.scopes().filter(|&scope| scope < Scope::System || ordering.scope == Scope::System) {
            let Some(knowledge) = domains.get(self.domain(scope)) else { continue };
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
    #[inline]
    pub fn is_news(&mut self, lane: usize, address: u64, value: u128) -> bool {
        self.state().looks().is_news(lane, address, value)
    }

    pub fn note_store(&mut self, lane: usize, address: u64) {
        let earlier = self.state().look_at(lane, address);
        self.state().hold(lane, earlier);
    }
}
