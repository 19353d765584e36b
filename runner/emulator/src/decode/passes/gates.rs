//! Finds the loads whose value may be thrown away.
//!
//! Compilers turn `ready ? data : 0` into a load of `data` and a selection, so the load can race in a correct program.
//! A gate is a step that passes a value on only under some condition: a selection, or the `and` or `or` of predicates.
//! Where a loaded value can get further only through gates, the load is tentative, and is confirmed if they let it by.

use super::{Additions, Census};
use crate::arithmetic::Compute;
use crate::code::Function;
use crate::code::access::Space;
use crate::code::op::{Op, Slot, Step};

/// How far a value is followed. Whatever is used later counts as mattering.
const REACH: usize = 96;

/// The loaded value, or one computed from it.
struct Value {
    slot: Slot,
    /// It is stored, decides a branch or an address, or is used beyond the steps that are followed.
    escapes: bool,
    uses: Vec<Use>,
}

struct Use {
    position: usize,
    /// The value that the step computes.
    result: usize,
    /// The predicate, and the truth for which the step passes the value on.
    gate: Option<(Slot, bool)>,
}

pub(super) fn find(function: &mut Function, census: &Census, additions: &mut Additions) {
    for load in 0..function.steps.len() {
        let step = function.steps[load];
        let Op::Load(access) = step.op else { continue };
        if access.ordering.is_strong() || access.space == Space::Local || step.d == step.a {
            continue;
        }
        let roots: Vec<Slot> =
            if access.size <= 8 { vec![step.d] } else { (0..usize::from(access.size / 8)).map(Slot::stage).collect() };
        let values = follow(&function.steps, census, load, &roots);
        let mut always_matters = vec![false; values.len()];
        for (index, value) in values.iter().enumerate().rev() {
            always_matters[index] =
                value.escapes || value.uses.iter().any(|step| step.gate.is_none() && always_matters[step.result]);
        }
        let last_use = values.iter().flat_map(|value| &value.uses).map(|step| step.position).max();
        let Some(end) = last_use.filter(|_| !always_matters[..roots.len()].contains(&true)) else { continue };

        let (no, yes) = (function.add_constant(0), function.add_constant(1));
        let address = additions.compute(function, load, Compute::Move, &[step.a]);
        let mut matters = vec![yes; values.len()];
        for index in (0..values.len()).rev().filter(|&index| !always_matters[index]) {
            matters[index] = no;
            for &Use { position, result, gate } in &values[index].uses {
                let mut passes = matters[result];
                if let Some((predicate, when)) = gate {
                    let is_open = additions.compute(
                        function,
                        position - 1,
                        Compute::Xor,
                        &[predicate, if when { no } else { yes }],
                    );
                    passes = additions.compute(function, end, Compute::And, &[passes, is_open]);
                }
                let so_far = matters[index];
                matters[index] = if so_far == no {
                    passes
                } else {
                    additions.compute(function, end, Compute::Or, &[so_far, passes])
                };
            }
        }
        let any = matters[1..roots.len()]
            .iter()
            .fold(matters[0], |any, &root| additions.compute(function, end, Compute::Or, &[any, root]));
        additions.0.push((end, Step::new(Op::ConfirmLoad { access, load: load as u32 }, Slot::SINK, &[address, any])));
        function.steps[load].op = Op::TentativeLoad(access);
    }
}

/// The values that depend on the load, in order and starting with the roots, up to the next jump or synchronisation.
fn follow(steps: &[Step], census: &Census, load: usize, roots: &[Slot]) -> Vec<Value> {
    let mut values: Vec<Value> = roots.iter().map(|&slot| Value { slot, escapes: false, uses: Vec::new() }).collect();
    let reads_of = |slot: Slot| if slot.is_variable() { census.reads(slot) } else { 0 };
    let mut unseen_reads: Vec<u32> = roots.iter().map(|&slot| reads_of(slot)).collect();
    // The stages hold the loaded words only while the load's own instruction unpacks them.
    let mut is_unpacking = true;
    for (position, step) in steps.iter().enumerate().skip(load + 1).take(REACH) {
        let is_access =
            matches!(step.op, Op::Load(_) | Op::TentativeLoad(_) | Op::Store(_)) && !step.op.is_switch_point();
        let is_pure = matches!(step.op, Op::Compute(_) | Op::Special(_) | Op::SharedAddress(_) | Op::IsIn(_));
        is_unpacking &= step.a.is_stage();
        let is_settled = !is_unpacking && unseen_reads.iter().all(|&reads| reads == 0);
        if census.is_target[position] || !(is_access || is_pure) || is_settled || values[0].escapes {
            break;
        }
        let is_current = |slot: Slot| slot.is_variable() || (slot.is_stage() && is_unpacking);
        let sources =
            step.sources().map(|slot| values.iter().rposition(|value| value.slot == slot).filter(|_| is_current(slot)));
        let result = values.len();
        let passes_on = matches!(step.op, Op::Compute(_)) && (step.d.is_variable() || step.d == Slot::SINK);
        for (operand, index) in sources.iter().enumerate().filter_map(|(operand, index)| Some((operand, (*index)?))) {
            unseen_reads[index] = unseen_reads[index].saturating_sub(1);
            let gate = match step.op {
                Op::Compute(Compute::Select) if sources[2].is_none() => Some((step.c, operand == 0)),
                Op::Compute(logic @ (Compute::Both | Compute::Either))
                    if operand < 2 && sources[1 - operand].is_none() =>
                {
                    Some((step.sources()[1 - operand], logic == Compute::Both))
                }
                _ => None,
            };
            values[index].escapes |= !passes_on;
            values[index].uses.extend(passes_on.then_some(Use { position, result, gate }));
        }
        if passes_on && sources.iter().any(Option::is_some) {
            values.push(Value { slot: step.d, escapes: false, uses: Vec::new() });
            unseen_reads.push(reads_of(step.d));
        }
    }
    for (value, unseen) in values.iter_mut().zip(unseen_reads) {
        value.escapes |= unseen > 0 || (value.slot.is_variable() && census.only_write(value.slot).is_none());
    }
    values
}
