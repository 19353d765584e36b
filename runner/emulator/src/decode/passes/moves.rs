//! Removes the moves that only give a value a second name.

use super::{Additions, Census};
use crate::arithmetic::Compute;
use crate::code::Function;
use crate::code::op::{Op, Slot};

pub(super) fn remove(function: &mut Function) {
    let census = Census::of(function);
    // For each register: the step that copied a slot into it, and that slot.
    let mut copies: Vec<Option<(usize, Slot)>> = vec![None; function.slots as usize];
    let mut last_writes = vec![0; function.slots as usize];
    let (mut reads, mut stretch_start) = (census.reads.clone(), 0);
    for (position, step) in function.steps.iter_mut().enumerate() {
        // Since the last target of a jump, every lane that is here has run every step.
        if census.is_target[position] {
            stretch_start = position;
        }
        for source in [&mut step.a, &mut step.b, &mut step.c].into_iter().filter(|slot| slot.is_variable()) {
            let is_unchanged = |copied: usize, slot: Slot| !slot.is_variable() || last_writes[slot.0 as usize] < copied;
            let copy = copies[source.0 as usize];
            if let Some((_, original)) =
                copy.filter(|&(copied, slot)| copied >= stretch_start && is_unchanged(copied, slot))
            {
                reads[source.0 as usize] -= 1;
                if original.is_variable() {
                    reads[original.0 as usize] += 1;
                }
                *source = original;
            }
        }
        if step.d.is_variable() {
            let is_copy = step.op == Op::Compute(Compute::Move) && step.a.0 >= Slot::RESERVED;
            copies[step.d.0 as usize] = is_copy.then_some((position, step.a));
            last_writes[step.d.0 as usize] = position;
        }
    }
    let is_unused = |&position: &usize| {
        let step = &function.steps[position];
        step.op == Op::Compute(Compute::Move) && step.d.is_variable() && reads[step.d.0 as usize] == 0
    };
    Additions { removed: (0..function.steps.len()).filter(is_unused).collect(), ..Additions::default() }
        .apply(function);
}
