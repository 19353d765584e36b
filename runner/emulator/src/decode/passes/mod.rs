//! What is learnt from a whole function once its instructions are steps.

mod carriers;
mod gates;
mod habits;
mod hoisted;
mod moves;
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
    gates::find(function, &census, &mut additions);
    hoisted::find(function, &census, &mut additions);
    carriers::find(function, &census, &mut additions);
    additions.apply(function);
    function.habits = habits::of(function);
    moves::remove(function);
    slots::share(function);
    find_short_branches(&mut function.steps);
}

fn find_short_branches(steps: &mut [Step]) {
    // The first step after the current one that is not plain.
    let mut end_of_plain = steps.len();
    for (position, step) in steps.iter_mut().enumerate().rev() {
        if let Op::Branch { target, skips_plain_steps, .. } = &mut step.op {
            *skips_plain_steps = (position + 1..=end_of_plain).contains(&(*target as usize));
        }
        if !(step.op.is_plain() || matches!(step.op, Op::ConfirmLoad { .. })) {
            end_of_plain = position;
        }
    }
}

/// How each slot is used, and where jumps land.
struct Census {
    reads: Vec<u32>,
    /// Each slot with a step that writes it, in order.
    writes: Vec<(u32, u32)>,
    is_target: Vec<bool>,
    /// For each step, the last one that jumps to it, or 0.
    last_jump_to: Vec<u32>,
}

impl Census {
    fn of(function: &mut Function) -> Census {
        let (reads, steps) = (vec![0; function.slots as usize], function.steps.len());
        let mut census =
            Census { reads, writes: Vec::new(), is_target: vec![false; steps], last_jump_to: vec![0; steps] };
        for (position, step) in (0..).zip(&mut function.steps) {
            step.sources().iter().filter(|slot| slot.is_variable()).for_each(|slot| census.reads[slot.0 as usize] += 1);
            census.writes.extend(step.d.is_variable().then_some((step.d.0, position)));
            if let Some(&mut target) = step.op.target() {
                (census.is_target[target as usize], census.last_jump_to[target as usize]) = (true, position);
            }
        }
        census.writes.sort();
        census
    }

    fn reads(&self, slot: Slot) -> u32 {
        self.reads[slot.0 as usize]
    }

    fn writes(&self, slot: Slot) -> impl Iterator<Item = usize> {
        let from_first = &self.writes[self.writes.partition_point(|write| write.0 < slot.0)..];
        from_first.iter().take_while(move |write| write.0 == slot.0).map(|write| write.1 as usize)
    }

    /// The step that writes the slot, if just one does.
    fn only_write(&self, slot: Slot) -> Option<usize> {
        let mut writes = self.writes(slot);
        writes.next().filter(|_| writes.next().is_none())
    }
}

/// New steps, each with the position of the step beside which it is to stand. A jump to that step runs those before it.
#[derive(Default)]
struct Additions {
    before: Vec<(usize, Step)>,
    after: Vec<(usize, Step)>,
    /// The positions of steps that are to go, in order. A jump to one goes on to the next.
    removed: Vec<usize>,
}

impl Additions {
    fn add_before(&mut self, position: usize, step: Step) {
        self.before.push((position, step));
    }

    fn add_after(&mut self, position: usize, step: Step) {
        self.after.push((position, step));
    }

    /// Adds a step whose result goes to a new slot.
    fn before(&mut self, function: &mut Function, position: usize, op: impl Into<Op>, sources: &[Slot]) -> Slot {
        let d = function.add_slot();
        self.add_before(position, Step::new(op, d, sources));
        d
    }

    fn after(&mut self, function: &mut Function, position: usize, op: impl Into<Op>, sources: &[Slot]) -> Slot {
        let d = function.add_slot();
        self.add_after(position, Step::new(op, d, sources));
        d
    }

    fn apply(self, function: &mut Function) {
        let [mut before, mut after] = [self.before, self.after].map(|mut additions| {
            additions.sort_by_key(|&(position, _)| position);
            additions.into_iter().peekable()
        });
        let mut removed = self.removed.into_iter().peekable();
        let (mut steps, mut moved) =
            (Vec::with_capacity(function.steps.len()), Vec::with_capacity(function.steps.len()));
        for (position, &step) in function.steps.iter().enumerate() {
            moved.push(steps.len() as u32);
            steps
                .extend(std::iter::from_fn(|| before.next_if(|addition| addition.0 == position)).map(|(_, step)| step));
            steps.extend(removed.next_if_eq(&position).is_none().then_some(step));
            steps.extend(std::iter::from_fn(|| after.next_if(|addition| addition.0 == position)).map(|(_, step)| step));
        }
        let mentions = steps.iter_mut().filter_map(|step| match &mut step.op {
            Op::ConfirmLoad { load, .. } => Some(load),
            other => other.target(),
        });
        mentions.chain(function.listing.first_steps()).for_each(|position| *position = moved[*position as usize]);
        function.steps = steps;
    }
}
