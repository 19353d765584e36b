//! What a strong store passes on to the threads that read it.

use super::Snapshot;
use crate::checks::clock::{Agent, Clock, Knowledge, Stamp, Unit};
use crate::checks::map::{Join, Map};
use crate::code::access::Scope;
use std::sync::{Arc, OnceLock};

/// Knowledge for each domain, which is one block, one cluster, the device or the system. A release fills its thread's
/// domains up to its scope, and an acquire reads its own thread's likewise.
pub type Domains = Map<Knowledge>;

pub const DEVICE_DOMAIN: u64 = 0;
pub const SYSTEM_DOMAIN: u64 = 1;

/// The domain of this scope in which the agent lies.
pub fn domain(agent: Agent, blocks_in_cluster: u64, scope: Scope) -> u64 {
    match scope {
        Scope::Block => agent.with_unit(Unit::Block).0,
        Scope::Cluster => Agent::new(agent.task(), agent.block() - agent.block() % blocks_in_cluster, Unit::Cluster).0,
        Scope::Device => DEVICE_DOMAIN,
        Scope::System => SYSTEM_DOMAIN,
    }
}

/// What some lanes of one warp have released.
#[derive(Clone)]
pub(super) struct Offer {
    pub agent: Agent,
    pub lanes: u32,
    pub blocks_in_cluster: u32,
    /// By scope, up to that of the device.
    pub snapshots: [Option<Arc<Snapshot>>; 3],
}

impl Offer {
    fn has_snapshots_of(&self, other: &Offer) -> bool {
        self.snapshots.iter().zip(&other.snapshots).all(|pair| match pair {
            (Some(own), Some(other)) => own.time == other.time && own.knowledge.is_same(&other.knowledge),
            (own, other) => own.is_none() && other.is_none(),
        })
    }

    /// Makes it stand for the other too, if one offer can.
    fn absorb(&mut self, other: &Offer) -> bool {
        if self.agent != other.agent {
            return false;
        }
        if self.lanes != other.lanes {
            let are_alike = self.has_snapshots_of(other);
            self.lanes |= if are_alike { other.lanes } else { 0 };
            return are_alike;
        }
        // A thread forgets nothing, so its later snapshot includes its earlier one.
        let time_of = |snapshot: &Option<Arc<Snapshot>>| snapshot.as_ref().map(|snapshot| snapshot.time);
        for (own, other) in self.snapshots.iter_mut().zip(&other.snapshots) {
            if time_of(other) > time_of(own) {
                own.clone_from(other);
            }
        }
        true
    }

    fn add_to(&self, domains: &mut Domains) {
        let mut last: Option<(&Arc<Snapshot>, Knowledge)> = None;
        for (scope, snapshot) in Scope::ALL.into_iter().zip(&self.snapshots) {
            let Some(snapshot) = snapshot else { continue };
            last.take_if(|(earlier, _)| !Arc::ptr_eq(earlier, snapshot));
            let (_, knowledge) = last.get_or_insert_with(|| {
                let mut knowledge = snapshot.knowledge.clone();
                knowledge.before.join(&Clock::of(Stamp { agent: self.agent, lanes: self.lanes, time: snapshot.time }));
                (snapshot, knowledge)
            });
            domains.join_at(domain(self.agent, self.blocks_in_cluster.into(), scope), knowledge);
        }
    }
}

struct Parts {
    earlier: Domains,
    /// It is kept apart because joining clocks is slow, and often the same warp's next release replaces it unread.
    latest: Option<Offer>,
    /// The two together, once another thread has needed them.
    whole: OnceLock<Domains>,
}

impl Parts {
    fn whole(&self) -> &Domains {
        let Some(latest) = &self.latest else { return &self.earlier };
        self.whole.get_or_init(|| {
            let mut whole = self.earlier.clone();
            latest.add_to(&mut whole);
            whole
        })
    }
}

#[derive(Clone, Default)]
pub struct Release(Option<Arc<Parts>>);

impl Release {
    fn new(earlier: Domains, latest: Option<Offer>) -> Release {
        let is_empty = earlier.is_empty() && latest.is_none();
        Release((!is_empty).then(|| Arc::new(Parts { earlier, latest, whole: OnceLock::new() })))
    }

    pub fn single(domain: u64, knowledge: Knowledge) -> Release {
        Release::new(Domains::single(domain, knowledge), None)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// It may leave out what the thread has released itself.
    pub(super) fn news_for(&self, thread: Stamp) -> Option<&Domains> {
        let parts = self.0.as_deref()?;
        let is_own = |offer: &Offer| (offer.agent, offer.lanes) == (thread.agent, thread.lanes);
        let news = if parts.latest.as_ref().is_some_and(is_own) { &parts.earlier } else { parts.whole() };
        (!news.is_empty()).then_some(news)
    }

    /// This, and more.
    pub(super) fn with(&self, domains: &Domains, mut offer: Option<Offer>) -> Release {
        let Some(parts) = &self.0 else { return Release::new(domains.clone(), offer) };
        let (mut earlier, keeps_latest) = match (&parts.latest, &mut offer) {
            (_, None) => (parts.earlier.clone(), true),
            (None, Some(_)) => (parts.earlier.clone(), false),
            (Some(latest), Some(offer)) => match offer.absorb(latest) {
                true => (parts.earlier.clone(), offer.lanes == latest.lanes && offer.has_snapshots_of(latest)),
                false => (parts.whole().clone(), false),
            },
        };
        earlier.join(domains);
        if keeps_latest && earlier.is_same(&parts.earlier) {
            return self.clone();
        }
        Release::new(earlier, offer.or_else(|| parts.latest.clone()))
    }

    pub fn join(&mut self, other: &Release) {
        match (&self.0, &other.0) {
            (_, None) => {}
            (None, _) => *self = other.clone(),
            (Some(own), Some(other)) if Arc::ptr_eq(own, other) => {}
            (_, Some(other)) => *self = self.with(&other.earlier, other.latest.clone()),
        }
    }

    /// Leaves out the domain of a block.
    pub fn without(&self, block: Agent) -> Release {
        let Some(Parts { earlier, latest, .. }) = self.0.as_deref() else { return Release::default() };
        let mut latest = latest.clone();
        if let Some(offer) = latest.as_mut().filter(|offer| offer.agent.is_in_block_of(block)) {
            offer.snapshots[Scope::Block as usize] = None;
        }
        Release::new(earlier.without(block.0), latest.filter(|offer| offer.snapshots.iter().any(Option::is_some)))
    }
}
