//! Finds the loads of which some part may be thrown away.
//!
//! Compilers turn `ready ? data : 0` into a load of `data` and a selection, and load four elements where three are
//! needed. So such a load can race, or overrun an array, in a correct program. A gate is a step that passes a value on
//! only under some condition: a selection, or the `and` or `or` of predicates. A load is tentative unless all of it
//! surely matters, and each of its parts is confirmed if the gates let it by.

use super::{Additions, Census};
use crate::arithmetic::Compute;
use crate::code::Function;
use crate::code::access::{Access, Space};
use crate::code::op::{Op, Slot, Step};

/// How far a value is followed. Whatever is used later counts as mattering.
const REACH: usize = 96;

/// A loaded word, or a value computed from one.
struct Value {
    slot: Slot,
    /// It is stored, decides a branch or an address, or is used beyond the steps that are followed.
    escapes: bool,
    /// That, or it reaches such a value without passing a gate.
    always_matters: bool,
    uses: Vec<Use>,
}

struct Use {
    position: usize,
    /// The value that the step computes.
    result: usize,
    gate: Option<Gate>,
}

/// A predicate, and the truth for which the step passes the value on.
pub type Gate = (Slot, bool);

/// The gate that this operand of the step passes, unless the condition itself is loaded.
pub fn gate(step: &Step, operand: usize, is_loaded: [bool; 3]) -> Option<Gate> {
    match step.op {
        Op::Compute(Compute::Select) if !is_loaded[2] => Some((step.c, operand == 0)),
        Op::Compute(logic @ (Compute::Both | Compute::Either)) if operand < 2 && !is_loaded[1 - operand] => {
            Some((step.sources()[1 - operand], logic == Compute::Both))
        }
        _ => None,
    }
}

/// Some bytes of a load, and the value that holds them.
struct Part {
    offset: u8,
    size: u8,
    value: usize,
}

pub(super) fn find(function: &mut Function, census: &Census, additions: &mut Additions) {
    for load in 0..function.steps.len() {
        let step = function.steps[load];
        let Op::Load(access) = step.op else { continue };
        if access.ordering.is_strong() || access.space == Space::Local || step.d == step.a {
            continue;
        }
        let words = usize::from(access.size.div_ceil(8));
        let roots: Vec<Slot> = if access.size <= 8 { vec![step.d] } else { (0..words).map(Slot::stage).collect() };
        let values = follow(&function.steps, census, load, &roots);
        let parts: Vec<Part> =
            (0..words).flat_map(|word| parts(&function.steps, &values, word, access.size.min(8))).collect();
        let sure_parts = parts.iter().filter(|part| values[part.value].always_matters);
        let sure_bytes = sure_parts.fold(0u64, |bytes, part| bytes | ((1 << part.size) - 1) << part.offset);
        let last_use = values.iter().flat_map(|value| &value.uses).map(|step| step.position).max();
        let Some(end) = last_use.filter(|_| sure_bytes.count_ones() < access.size.into()) else { continue };

        let address = additions.after(function, load, Compute::Move, &[step.a]);
        let matters = conditions(function, additions, &values, end);
        for Part { offset, size, value } in parts {
            let Some(condition) = matters[value] else { continue };
            let access = Access { offset: access.offset.wrapping_add(offset.into()), size, align: size, ..access };
            let confirm = Op::ConfirmLoad { access, load: load as u32 };
            additions.add_after(end, Step::new(confirm, Slot::SINK, &[address, condition]));
        }
        function.steps[load].op = Op::TentativeLoad(access);
    }
}

/// The elements of a loaded word, if it is only taken apart, or else the whole.
fn parts(steps: &[Step], values: &[Value], word: usize, word_size: u8) -> Vec<Part> {
    let element = |user: &Use| {
        let Op::Compute(Compute::FieldUnsigned { left, right } | Compute::FieldSigned { left, right }) =
            steps[user.position].op
        else {
            return None;
        };
        let (position, bits) = (right - left, 64 - right);
        let is_element =
            bits >= 8 && bits.is_power_of_two() && position % bits == 0 && position + bits <= 8 * word_size;
        is_element.then_some(Part { offset: 8 * word as u8 + position / 8, size: bits / 8, value: user.result })
    };
    let elements: Option<Vec<Part>> = values[word].uses.iter().map(element).collect();
    let whole = Part { offset: 8 * word as u8, size: word_size, value: word };
    elements.filter(|_| !values[word].escapes).unwrap_or(vec![whole])
}

/// For each value, a predicate that tells after step `end` whether it has mattered. None if it never does.
fn conditions(function: &mut Function, additions: &mut Additions, values: &[Value], end: usize) -> Vec<Option<Slot>> {
    let (no, yes) = (function.add_constant(0), function.add_constant(1));
    let mut matters: Vec<Option<Slot>> = values.iter().map(|value| value.always_matters.then_some(yes)).collect();
    for (index, value) in values.iter().enumerate().rev().filter(|(_, value)| !value.always_matters) {
        for &Use { position, result, gate } in &value.uses {
            let Some(mut passes) = matters[result] else { continue };
            if let Some((predicate, when)) = gate {
                let is_open =
                    additions.after(function, position - 1, Compute::Xor, &[predicate, if when { no } else { yes }]);
                passes = additions.after(function, end, Compute::And, &[passes, is_open]);
            }
            let so_far = matters[index];
            matters[index] =
                Some(so_far.map_or(passes, |so_far| additions.after(function, end, Compute::Or, &[so_far, passes])));
        }
    }
    matters
}

/// The values that depend on the load, in order and starting with the roots, up to the next jump or synchronisation.
fn follow(steps: &[Step], census: &Census, load: usize, roots: &[Slot]) -> Vec<Value> {
    let new_value = |slot: Slot| Value { slot, escapes: false, always_matters: false, uses: Vec::new() };
    let reads_of = |slot: Slot| if slot.is_variable() { census.reads(slot) } else { 0 };
    let mut values: Vec<Value> = roots.iter().copied().map(new_value).collect();
    let mut unseen_reads: Vec<u32> = roots.iter().copied().map(reads_of).collect();
    // The stages hold the loaded words only while the load's own instruction unpacks them.
    let mut is_unpacking = true;
    for (position, step) in steps.iter().enumerate().skip(load + 1).take(REACH) {
        is_unpacking &= step.a.is_stage();
        let is_settled = !is_unpacking && unseen_reads.iter().all(|&reads| reads == 0);
        if census.is_target[position] || !step.op.is_plain() || is_settled || (!is_unpacking && values[0].escapes) {
            break;
        }
        let is_current = |slot: Slot| slot.is_variable() || (slot.is_stage() && is_unpacking);
        let sources =
            step.sources().map(|slot| values.iter().rposition(|value| value.slot == slot).filter(|_| is_current(slot)));
        let (result, is_loaded) = (values.len(), sources.map(|source| source.is_some()));
        let passes_on = matches!(step.op, Op::Compute(_)) && (step.d.is_variable() || step.d == Slot::SINK);
        for (operand, index) in sources.iter().enumerate().filter_map(|(operand, index)| Some((operand, (*index)?))) {
            unseen_reads[index] = unseen_reads[index].saturating_sub(1);
            values[index].escapes |= !passes_on;
            values[index].uses.extend(passes_on.then_some(Use {
                position,
                result,
                gate: gate(step, operand, is_loaded),
            }));
        }
        if passes_on && is_loaded.contains(&true) {
            values.push(new_value(step.d));
            unseen_reads.push(reads_of(step.d));
        }
    }
    for index in (0..values.len()).rev() {
        let is_rewritten = values[index].slot.is_variable() && census.only_write(values[index].slot).is_none();
        values[index].escapes |= unseen_reads[index] > 0 || is_rewritten;
        let passes_freely = |user: &Use| user.gate.is_none() && values[user.result].always_matters;
        values[index].always_matters = values[index].escapes || values[index].uses.iter().any(passes_freely);
    }
    values
}
