//! Finds the ways in which a function synchronises.

use crate::code::access::{Ordering, Scope};
use crate::code::op::{Atomic, Op, Step};
use crate::code::{Function, Habits};

pub(super) fn of(function: &Function) -> Habits {
    function.steps.iter().fold(Habits::default(), |habits, step| habits.with(of_step(function, step)))
}

fn of_step(function: &Function, step: &Step) -> Habits {
    let of_ordering = |ordering: Ordering| Habits {
        widest_release: ordering.releases().then_some(ordering.scope),
        acquires_below_device: ordering.acquires() && ordering.scope < Scope::Device,
        ..Habits::default()
    };
    let within_block = Habits { widest_release: Some(Scope::Block), ..Habits::default() };
    match step.op {
        Op::Load(access) => Habits { has_strong_load: access.ordering.is_strong(), ..of_ordering(access.ordering) },
        Op::Atomic(Atomic { access, only_reads, .. }) => {
            Habits { has_strong_load: only_reads, ..of_ordering(access.ordering) }
        }
        Op::Store(access) => of_ordering(access.ordering),
        Op::Fence(ordering) => Habits { has_acquire_fence: ordering.acquires(), ..of_ordering(ordering) },
        Op::Mbarrier(access, _) => within_block.with(Habits { widest_release: None, ..of_ordering(access.ordering) }),
        Op::ClusterArrive(_) => within_block,
        Op::Barrier { .. } if function.constant(step.c) != Some(0) => within_block,
        _ => Habits::default(),
    }
}
