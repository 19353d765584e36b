//! Lets registers share a slot when their lives do not overlap.
//!
//! PTX uses each of thousands of registers once. A slot takes 256 bytes in every warp, so without this a warp's
//! registers would not fit the host's caches.

use crate::code::Function;
use crate::code::op::{Slot, Step};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

const NONE: u32 = u32::MAX;

/// Steps that always run one after another.
struct Block {
    steps: Range<u32>,
    predecessors: Vec<u32>,
}

fn blocks(steps: &mut [Step]) -> Vec<Block> {
    let mut is_start = vec![false; steps.len() + 1];
    (is_start[0], is_start[steps.len()]) = (true, true);
    for (position, step) in steps.iter_mut().enumerate() {
        let target = step.op.target().copied();
        is_start[position + 1] |= target.is_some() || !step.op.falls_through();
        is_start[target.unwrap_or(0) as usize] = true;
    }
    let starts: Vec<u32> = (0..=steps.len() as u32).filter(|&position| is_start[position as usize]).collect();
    let mut blocks: Vec<Block> =
        starts.windows(2).map(|pair| Block { steps: pair[0]..pair[1], predecessors: Vec::new() }).collect();
    for index in 0..blocks.len() {
        let last = &mut steps[blocks[index].steps.end as usize - 1].op;
        let jumps_to = last.target().map(|target| starts.partition_point(|start| start < target));
        for successor in jumps_to.into_iter().chain(last.falls_through().then_some(index + 1)) {
            blocks[successor].predecessors.push(index as u32);
        }
    }
    blocks
}

/// The first and the last moment at which a register holds a value. Step `n` reads at `2n` and writes at `2n + 1`.
#[derive(Clone, Copy)]
struct Life {
    first: u32,
    last: u32,
}

impl Life {
    fn include(&mut self, moment: u32) {
        (self.first, self.last) = (self.first.min(moment), self.last.max(moment));
    }
}

/// Each register's life, and the registers that some path reads before it writes them.
fn lives(function: &mut Function) -> (Vec<Life>, Vec<Slot>) {
    let blocks = blocks(&mut function.steps);
    let mut lives = vec![Life { first: NONE, last: 0 }; function.slots as usize];
    // For each register, the blocks that write it and those that read what an earlier block wrote.
    let (mut writes, mut reads) = (Vec::new(), Vec::new());
    let mut last_written_in = vec![NONE; function.slots as usize];
    for (index, block) in (0..).zip(&blocks) {
        for position in block.steps.clone() {
            let step = &function.steps[position as usize];
            for Slot(slot) in step.sources().into_iter().filter(|slot| slot.is_variable()) {
                lives[slot as usize].include(2 * position);
                reads.extend((last_written_in[slot as usize] != index).then_some((slot, index)));
            }
            if step.d.is_variable() {
                lives[step.d.0 as usize].include(2 * position + 1);
                last_written_in[step.d.0 as usize] = index;
                writes.push((step.d.0, index));
            }
        }
    }
    reads.sort_unstable();
    writes.sort_unstable();

    // A register is live on every path from a read back to a write. Each mark holds the register that set it last.
    let (mut writes_it, mut is_live_at_start) = (vec![NONE; blocks.len()], vec![NONE; blocks.len()]);
    let (mut unwritten, mut pending) = (Vec::new(), Vec::new());
    for reads in reads.chunk_by(|one, other| one.0 == other.0) {
        let slot = reads[0].0;
        let own_writes =
            writes[writes.partition_point(|write| write.0 < slot)..].iter().take_while(|write| write.0 == slot);
        own_writes.for_each(|&(_, block)| writes_it[block as usize] = slot);
        pending.extend(reads.iter().map(|&(_, block)| block as usize));
        while let Some(index) = pending.pop() {
            if std::mem::replace(&mut is_live_at_start[index], slot) == slot {
                continue;
            }
            lives[slot as usize].include(2 * blocks[index].steps.start);
            for &before in &blocks[index].predecessors {
                lives[slot as usize].include(2 * blocks[before as usize].steps.end - 1);
                pending.extend((writes_it[before as usize] != slot).then_some(before as usize));
            }
        }
        unwritten.extend((is_live_at_start[0] == slot).then_some(Slot(slot)));
    }
    (lives, unwritten)
}

pub(super) fn share(function: &mut Function) {
    let (lives, unwritten) = lives(function);
    let mut by_birth: Vec<usize> = (0..lives.len()).filter(|&slot| lives[slot].first != NONE).collect();
    by_birth.sort_unstable_by_key(|&slot| lives[slot].first);
    let mut shared: Vec<Slot> = (0..function.slots).map(Slot).collect();
    let (mut living, mut vacant) = (BinaryHeap::new(), Vec::new());
    function.slots = Slot::RESERVED;
    for slot in by_birth {
        while let Some(&Reverse((_, freed))) = living.peek().filter(|Reverse((last, _))| *last < lives[slot].first) {
            living.pop();
            vacant.push(Slot(freed));
        }
        shared[slot] = vacant.pop().unwrap_or_else(|| function.add_slot());
        living.push(Reverse((lives[slot].last, shared[slot].0)));
    }
    for step in &mut function.steps {
        for slot in [&mut step.d, &mut step.a, &mut step.b, &mut step.c].into_iter().filter(|slot| slot.is_variable()) {
            *slot = shared[slot.0 as usize];
        }
    }
    function.unwritten = unwritten.into_iter().map(|slot| shared[slot.0 as usize]).collect();
}
