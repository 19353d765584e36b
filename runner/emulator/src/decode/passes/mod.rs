//! What is learnt from a whole function once its instructions are steps.

mod carriers;
mod gates;
mod habits;
mod slots;

use crate::code::Function;
use crate::code::op::{Op, Slot, Step};

pub fn run(function: &mut Function) {
    let census = Census::of(function);
    for step in &mut function.steps {
        if let Op::Atomic(atomic) = &mut step.op {
            atomic.observes &= atomic.access.size > 8 || (step.d.is_variable() && census.reads(step.d) > 0);
        }
    }
    let mut additions = Additions::default();
    carriers::find(function, &census, &mut additions);
    gates::find(function, &census, &mut additions);
    additions.apply(function);
    function.habits = habits::of(function);
    slots::share(function);
}

/// How each slot is used, and where jumps land.
struct Census {
    reads: Vec<u32>,
    writes: Vec<u32>,
    last_write: Vec<u32>,
    is_target: Vec<bool>,
}

impl Census {
    fn of(function: &mut Function) -> Census {
        let zeroes = vec![0; function.slots as usize];
        let is_target = vec![false; function.steps.len()];
        let mut census = Census { reads: zeroes.clone(), writes: zeroes.clone(), last_write: zeroes, is_target };
        for (position, step) in function.steps.iter_mut().enumerate() {
            step.sources().iter().filter(|slot| slot.is_variable()).for_each(|slot| census.reads[slot.0 as usize] += 1);
            census.writes[step.d.0 as usize] += 1;
            census.last_write[step.d.0 as usize] = position as u32;
            if let Some(&mut target) = step.op.target() {
                census.is_target[target as usize] = true;
            }
        }
        census
    }

    fn reads(&self, slot: Slot) -> u32 {
        self.reads[slot.0 as usize]
    }

    /// The step that writes the slot, if just one does.
    fn only_write(&self, slot: Slot) -> Option<usize> {
        let is_counted = slot.is_variable() && self.writes.get(slot.0 as usize) == Some(&1);
        is_counted.then(|| self.last_write[slot.0 as usize] as usize)
    }
}

/// New steps, each with the position of the step that it is to follow.
#[derive(Default)]
struct Additions(Vec<(usize, Step)>);

impl Additions {
    /// Adds a step whose result goes to a new slot.
    fn compute(&mut self, function: &mut Function, after: usize, op: impl Into<Op>, sources: &[Slot]) -> Slot {
        let d = function.add_slot();
        self.0.push((after, Step::new(op, d, sources)));
        d
    }

    fn apply(mut self, function: &mut Function) {
        if self.0.is_empty() {
            return;
        }
        self.0.sort_by_key(|&(after, _)| after);
        let mut additions = self.0.into_iter().peekable();
        let (mut steps, mut moved) = (Vec::new(), Vec::with_capacity(function.steps.len()));
        for (position, &step) in function.steps.iter().enumerate() {
            moved.push(steps.len() as u32);
            steps.push(step);
            steps.extend(
                std::iter::from_fn(|| additions.next_if(|&(after, _)| after == position)).map(|(_, step)| step),
            );
        }
        let mentions = steps.iter_mut().filter_map(|step| match &mut step.op {
            Op::ConfirmLoad { load, .. } => Some(load),
            other => other.target(),
        });
        mentions.chain(function.listing.first_steps()).for_each(|position| *position = moved[*position as usize]);
        function.steps = steps;
    }
}
