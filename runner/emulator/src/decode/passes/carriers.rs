//! Finds the strong accesses that stand in for narrower ones.
//!
//! PTX has no 8-bit atomics, so libraries round the byte's address down and use the aligned unit around it. Such an
//! access gets the original address back, from which the race check learns which byte was meant.

use super::{Additions, Census};
use crate::arithmetic::Compute;
use crate::code::Function;
use crate::code::op::{Atomic, Op, Slot};

/// How many moves and changes of address space may lie between the rounding and the access.
const REACH: usize = 4;

pub(super) fn find(function: &mut Function, census: &Census, additions: &mut Additions) {
    for position in 0..function.steps.len() {
        let step = function.steps[position];
        let (Op::Load(access) | Op::Atomic(Atomic { access, .. })) = step.op else { continue };
        if !access.ordering.is_strong()
            || !matches!(access.size, 2 | 4)
            || access.align != access.size
            || access.offset != 0
        {
            continue;
        }
        let low_bits = u64::from(access.size - 1);
        let Some(written) = census.only_write(step.a) else { continue };
        let Some((rounded, pointer)) = rounding(function, census, written, low_bits) else { continue };
        let mask = function.add_constant(low_bits);
        let remainder = additions.after(function, rounded, Compute::And, &[pointer, mask]);
        let original = additions.after(function, written, Compute::Or, &[step.a, remainder]);
        let step = &mut function.steps[position];
        if let Op::Load(access) | Op::Atomic(Atomic { access, .. }) = &mut step.op {
            (step.a, access.rounds_down) = (original, true);
        }
    }
}

/// The step that cleared just these bits of an address, and the address before.
fn rounding(function: &Function, census: &Census, mut position: usize, low_bits: u64) -> Option<(usize, Slot)> {
    for _ in 0..REACH {
        let step = &function.steps[position];
        match step.op {
            Op::Compute(Compute::And) if function.constant(step.b)? as u32 == !low_bits as u32 => {
                return Some((position, step.a));
            }
            Op::Compute(Compute::Move | Compute::Join { low: 32 }) => position = census.only_write(step.a)?,
            _ => return None,
        }
    }
    None
}
