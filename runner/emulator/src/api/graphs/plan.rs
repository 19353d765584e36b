//! A graph's nodes in an order in which they can be submitted, and their submission.

use super::objects::References;
use super::{Action, Graphs};
use crate::api::operation::{Operation, Place};
use crate::error::Code;
use crate::queue::{self, Ticket};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub(super) struct Step {
    /// The handle of the node that it was made from.
    pub node: usize,
    pub action: Action<Plan>,
    /// By their places in the plan, which are all before its own.
    pub dependencies: Vec<usize>,
    pub is_enabled: bool,
}

#[derive(Clone, Default)]
pub(super) struct Plan {
    pub steps: Vec<Step>,
    pub objects: References,
}

/// The graph's nodes, each after all that it depends on. A cycle is refused.
///
/// The search starts at the nodes that nothing depends on and follows the edges in their order. That is how CUDA pairs
/// the nodes of two graphs for an update, so the nodes at the same place of two plans are such a pair.
fn sorted(graphs: &Graphs, graph: usize) -> Result<Vec<usize>, Code> {
    let depended_on: BTreeSet<usize> =
        graphs.nodes_of(graph)?.flat_map(|(_, node)| node.dependencies.clone()).collect();
    let (mut order, mut is_done) = (Vec::new(), BTreeMap::new());
    for (last, node) in graphs.nodes_of(graph)?.filter(|(handle, _)| !depended_on.contains(handle)) {
        let mut path = vec![(last, node.dependencies.iter())];
        while let Some((handle, pending)) = path.last_mut() {
            match pending.next().map(|next| (*next, is_done.get(next))) {
                None => {
                    order.push(*handle);
                    is_done.insert(*handle, true);
                    path.pop();
                }
                Some((next, None)) => {
                    is_done.insert(next, false);
                    path.push((next, graphs.nodes[&next].dependencies.iter()));
                }
                Some((_, Some(&is_done))) => Code::INVALID_VALUE.unless(is_done)?,
            }
        }
    }
    Code::INVALID_VALUE.unless(order.len() == graphs.nodes_of(graph)?.count()).map(|()| order)
}

impl Plan {
    pub fn new(graphs: &Graphs, graph: usize) -> Result<Plan, Code> {
        let order = sorted(graphs, graph)?;
        let places: BTreeMap<usize, usize> = order.iter().copied().zip(0..).collect();
        let mut plan = Plan { steps: Vec::new(), objects: graphs.graphs[&graph].objects.clone() };
        for handle in order {
            let node = &graphs.nodes[&handle];
            let action = Plan::action(graphs, &node.action)?;
            if let Action::Child(child) = &action {
                plan.objects.share(&child.objects);
            }
            let dependencies = node.dependencies.iter().map(|dependency| places[dependency]).collect();
            plan.steps.push(Step { node: handle, action, dependencies, is_enabled: true });
        }
        Ok(plan)
    }

    pub fn action(graphs: &Graphs, action: &Action<usize>) -> Result<Action<Plan>, Code> {
        match action {
            Action::Run(operation) => Ok(Action::Run(operation.clone())),
            Action::Child(child) => Plan::new(graphs, *child).map(Action::Child),
        }
    }

    /// Looks in child graphs too.
    pub fn step(&mut self, node: usize) -> Option<&mut Step> {
        self.steps.iter_mut().find_map(|step| {
            if step.node == node {
                return Some(step);
            }
            if let Action::Child(child) = &mut step.action { child.step(node) } else { None }
        })
    }

    /// The addresses of the memory that it allocates.
    pub fn allocations(&self) -> Vec<u64> {
        let of_step = |step: &Step| match &step.action {
            Action::Run(Operation::Allocate(memory)) => vec![memory.start],
            Action::Run(_) => Vec::new(),
            Action::Child(child) => child.allocations(),
        };
        self.steps.iter().flat_map(of_step).collect()
    }

    /// Submits the steps to follow the tasks of `start`, and returns the tasks with which they end.
    pub fn submit(&self, start: &[Ticket], branches: &mut Branches) -> Result<Vec<Ticket>, Code> {
        let mut ends: Vec<Vec<Ticket>> = Vec::with_capacity(self.steps.len());
        let mut is_last = vec![true; self.steps.len()];
        for step in &self.steps {
            step.dependencies.iter().for_each(|&place| is_last[place] = false);
            let after: Vec<Ticket> = step.dependencies.iter().flat_map(|&place| ends[place].clone()).collect();
            let after = if after.is_empty() { start } else { &after };
            ends.push(match &step.action {
                Action::Run(operation) if step.is_enabled => vec![branches.submit(operation, after)?],
                Action::Child(child) if !child.steps.is_empty() => child.submit(after, branches)?,
                _ => vec![branches.submit(&Operation::Nothing, after)?],
            });
        }
        Ok(ends.into_iter().zip(is_last).filter(|&(_, is_last)| is_last).flat_map(|(ends, _)| ends).collect())
    }
}

/// The streams in which an executable graph runs. Its launches follow each other, so they all use the same ones.
#[derive(Default)]
pub(super) struct Branches {
    streams: Vec<usize>,
    /// The last task of each stream that the launch has used so far.
    tails: Vec<Ticket>,
}

impl Branches {
    pub fn begin_launch(&mut self) {
        self.tails.clear();
    }

    /// A stream may only be continued by a step that follows its last task anyway, or it would hide a race.
    fn submit(&mut self, operation: &Operation, after: &[Ticket]) -> Result<Ticket, Code> {
        let index = self.tails.iter().rposition(|tail| after.contains(tail)).unwrap_or(self.tails.len());
        if index == self.streams.len() {
            self.streams.push(queue::create_branch());
        }
        let ticket = operation.submit(Place { stream: self.streams[index], after })?;
        match self.tails.get_mut(index) {
            Some(tail) => *tail = ticket.clone(),
            None => self.tails.push(ticket.clone()),
        }
        Ok(ticket)
    }
}

impl Drop for Branches {
    fn drop(&mut self) {
        self.streams.iter().for_each(|&stream| _ = queue::destroy_stream(stream));
    }
}
