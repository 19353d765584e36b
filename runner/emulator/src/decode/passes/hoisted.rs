//! Finds the loads that a compiler may have moved ahead of a branch or out of a loop.
//!
//! It does so only where the address is surely valid, as that of a named variable is. Such a load becomes tentative.
//! Each register that may hold its value gets a flag that says whether it does, and the load is confirmed where a
//! flagged value is used for more than computing, or passes a gate.

use super::gates::gate;
use super::{Additions, Census};
use crate::arithmetic::Compute;
use crate::code::Function;
use crate::code::access::Space;
use crate::code::op::{Op, Slot, Step};
use std::ops::Range;

/// Beyond these, a load simply counts where it stands.
const MOST_REGISTERS: usize = 12;
const MOST_STEPS: usize = 1024;

pub(super) fn find(function: &mut Function, census: &Census, additions: &mut Additions) {
    for load in 0..function.steps.len() {
        let step = function.steps[load];
        let Op::Load(access) = step.op else { continue };
        let is_candidate = !access.ordering.is_strong() && access.space != Space::Local && step.d.is_variable();
        if !is_candidate || !is_named(function, census, step.a) {
            continue;
        }
        let Some((holders, stretch)) = follow(&function.steps, census, load) else { continue };
        let (no, yes) = (function.add_constant(0), function.add_constant(1));
        let flags: Vec<Slot> = holders.iter().map(|_| function.add_slot()).collect();
        let flag_of = |slot: Slot| holders.iter().position(|&holder| holder == slot).map(|index| flags[index]);
        let address = additions.after(function, load, Compute::Move, &[step.a]);
        let confirm = Op::ConfirmLoad { access, load: load as u32 };

        let writes =
            holders.iter().flat_map(|&holder| census.writes(holder)).filter(|position| !stretch.contains(position));
        for position in stretch.clone().chain(writes) {
            let step = function.steps[position];
            let sources = step.sources().map(|slot| flag_of(slot).filter(|_| stretch.contains(&position)));
            let mut passed_on = if position == load { yes } else { no };
            for (operand, flag) in sources.iter().enumerate().filter_map(|(operand, flag)| Some((operand, (*flag)?))) {
                let is_used = match gate(&step, operand, sources.map(|source| source.is_some())) {
                    Some((predicate, when)) => {
                        let is_open = additions.before(
                            function,
                            position,
                            Compute::Xor,
                            &[predicate, if when { no } else { yes }],
                        );
                        additions.before(function, position, Compute::And, &[flag, is_open])
                    }
                    None if only_computes(&step) => {
                        passed_on = additions.before(function, position, Compute::Or, &[passed_on, flag]);
                        continue;
                    }
                    None => flag,
                };
                additions.add_before(position, Step::new(confirm, Slot::SINK, &[address, is_used]));
            }
            if let Some(flag) = flag_of(step.d) {
                additions.add_after(position, Step::new(Compute::Move, flag, &[passed_on]));
            }
        }
        function.steps[load].op = Op::TentativeLoad(access);
    }
}

fn only_computes(step: &Step) -> bool {
    matches!(step.op, Op::Compute(_)) && step.d.is_variable()
}

/// Whether the slot holds the address of a variable.
fn is_named(function: &Function, census: &Census, slot: Slot) -> bool {
    match census.only_write(slot).map(|position| &function.steps[position]) {
        Some(Step { op: Op::SharedAddress(_), .. }) => true,
        Some(&Step { op: Op::Compute(Compute::Move), a, .. }) => {
            function.constant(a).is_some()
                || census.only_write(a).is_some_and(|source| matches!(function.steps[source].op, Op::SharedAddress(_)))
        }
        _ => function.constant(slot).is_some(),
    }
}

/// The registers that may hold the loaded value before any gate, and the steps in which they are used. None if the
/// value is surely used, or if a synchronisation may come before its use, after which it would be too late to confirm
/// the load.
fn follow(steps: &[Step], census: &Census, load: usize) -> Option<(Vec<Slot>, Range<usize>)> {
    let (mut holders, mut unseen_reads) = (vec![steps[load].d], census.reads(steps[load].d));
    // Loops that close after a use can lead back to it.
    let (mut end, mut is_straight) = (load + 1, true);
    let mut position = load + 1;
    while unseen_reads > 0 || position < end {
        let step = steps.get(position).filter(|_| position - load < MOST_STEPS)?;
        is_straight &= !census.is_target[position];
        let is_loaded = step.sources().map(|slot| holders.contains(&slot));
        let passes_freely = (0..3).any(|operand| is_loaded[operand] && gate(step, operand, is_loaded).is_none());
        unseen_reads -= is_loaded.iter().filter(|&&is_loaded| is_loaded).count() as u32;
        if passes_freely && !only_computes(step) && is_straight {
            return None;
        }
        if passes_freely && only_computes(step) && !holders.contains(&step.d) {
            // A read that this has passed already is never seen, and so ends the search.
            holders.push(step.d);
            unseen_reads += census.reads(step.d);
        }
        end = end.max(census.last_jump_to[position] as usize + 1).max(position + 1);
        let only_jumps = matches!(step.op, Op::Jump { .. } | Op::Branch { .. }) || !step.op.falls_through();
        let is_last = unseen_reads == 0 && position + 1 == end;
        if holders.len() > MOST_REGISTERS || !(step.op.is_plain() || only_jumps || is_last) {
            return None;
        }
        is_straight &= !only_jumps;
        position += 1;
    }
    (!is_straight).then_some((holders, load..end))
}
