//! Finds the ways in which a function synchronises.

use crate::arithmetic::update::Update;
use crate::code::access::{Access, Ordering, Scope, Space};
use crate::code::op::{Atomic, Builtin, Collective, Op, Step};
use crate::code::{Function, Habits};

pub(super) fn of(function: &Function) -> Habits {
    function.steps.iter().fold(Habits::default(), |habits, step| {
        let only_adds = matches!(step.op, Op::Atomic(Atomic { observes: false, update: Update::Add, .. }));
        habits.with(Habits { shows_order: step.op.is_switch_point() && !only_adds, ..of_step(function, step) })
    })
}

fn of_step(function: &Function, step: &Step) -> Habits {
    let of_ordering = |ordering: Ordering| Habits {
        widest_release: ordering.releases().then_some(ordering.scope),
        acquires: ordering.acquires(),
        acquires_below_device: ordering.acquires() && ordering.scope < Scope::Device,
        ..Habits::default()
    };
    let of_polling = |access: Access| Habits {
        polls_global: access.space != Space::Shared,
        polls_shared: access.space != Space::Global,
        ..of_ordering(access.ordering)
    };
    let within_block = Habits { widest_release: Some(Scope::Block), ..Habits::default() };
    match step.op {
        Op::Load(access) if access.ordering.is_strong() => of_polling(access),
        Op::Atomic(Atomic { access, only_reads: true, .. }) => of_polling(access),
        Op::Atomic(Atomic { access, .. }) => Habits { has_updates: true, ..of_ordering(access.ordering) },
        Op::Store(access) => of_ordering(access.ordering),
        Op::Fence(ordering) => Habits { has_acquire_fence: ordering.acquires(), ..of_ordering(ordering) },
        Op::Mbarrier(access, _) => within_block.with(Habits { widest_release: None, ..of_ordering(access.ordering) }),
        Op::Collective(Collective::Sync) => {
            let is_whole = function.constant(step.c).is_some_and(|mask| mask as u32 == u32::MAX);
            Habits { syncs_parts_of_warps: !is_whole, ..Habits::default() }
        }
        Op::Builtin(Builtin::Runtime(call)) if call.submits() => {
            Habits { widest_release: Some(Scope::Device), submits_work: true, ..Habits::default() }
        }
        Op::ClusterArrive(_) => within_block,
        Op::Barrier { .. } if function.constant(step.c) != Some(0) => within_block,
        _ => Habits::default(),
    }
}
