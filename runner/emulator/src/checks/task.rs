//! The work of streams, as the checks know it.

use super::clock::{Agent, Clock, MOST_TASKS, TaskId, Time, Unit};
use super::map::Join;
use crate::code::Habits;
use crate::code::access::Scope;
use crate::code::launch::{Entry, Shape};
use crate::error::{Outcome, Stop};
use std::sync::Arc;

pub enum Work {
    Kernel(Arc<Entry>, Shape),
    /// A copy, a fill or a free, by the name of its call.
    Call(&'static str),
}

/// A task's place in its stream.
#[derive(Clone, Copy)]
pub struct Turn {
    pub stream: usize,
    /// Counted from 1.
    pub number: Time,
}

impl Turn {
    /// The handles from here on are not the program's streams, but those in which the nodes of graphs run.
    pub const FIRST_BRANCH: usize = 1 << 32;

    /// Lists this task, and the earlier ones of its stream.
    pub fn clock(self) -> Clock {
        Clock::of_whole(Agent::stream(self.stream), self.number)
    }
}

/// Stays for as long as the process, since the race check may name any earlier task.
pub struct TaskRecord {
    pub work: Work,
    pub turn: Turn,
    /// It shares its turn with others, as a kernel does with the work that it submits.
    pub has_kin: bool,
    pub has_ended: bool,
}

#[derive(Default)]
pub struct Tasks(Vec<TaskRecord>);

impl Tasks {
    pub fn get(&self, task: TaskId) -> &TaskRecord {
        &self.0[task.0 as usize - 1]
    }

    pub fn is_call(&self, task: TaskId) -> bool {
        matches!(self.get(task).work, Work::Call(_))
    }

    pub fn is_listed(&self, task: TaskId, clock: &Clock) -> bool {
        let TaskRecord { turn, has_kin, .. } = *self.get(task);
        clock.reaches(Agent::stream(turn.stream), turn.number)
            || has_kin && clock.reaches(Agent::new(task, 0, Unit::Task), 1)
    }

    /// Lists the task, but none of its kin.
    pub fn clock_of(&self, task: TaskId) -> Clock {
        let record = self.get(task);
        if record.has_kin { Clock::of_whole(Agent::new(task, 0, Unit::Task), 1) } else { record.turn.clock() }
    }

    /// The task takes its turn together with others.
    pub fn give_kin(&mut self, task: TaskId) {
        self.0[task.0 as usize - 1].has_kin = true;
    }

    pub fn begin(&mut self, work: Work, turn: Turn, before: Clock) -> Outcome<Task> {
        if self.0.len() + 1 == MOST_TASKS {
            return Err(Stop::unimplemented(format!("more than {MOST_TASKS} launches and copies in one process")));
        }
        let (habits, blocks, blocks_in_cluster) = match &work {
            Work::Kernel(entry, shape) => {
                // In a cluster, exits and copies order blocks too.
                let widest_release = entry.habits.widest_release.max(shape.cluster.map(|_| Scope::Cluster));
                (Habits { widest_release, ..entry.habits }, shape.grid.volume(), shape.blocks_in_cluster().into())
            }
            Work::Call(_) => (Habits::default(), 1, 1),
        };
        let has_one_thread = matches!(&work, Work::Kernel(_, shape) if blocks == 1 && shape.block.volume() == 1);
        self.0.push(TaskRecord { work, turn, has_kin: false, has_ended: false });
        let id = TaskId(self.0.len() as u32);
        Ok(Task { id, learnt: before.clone(), before, habits, blocks, blocks_in_cluster, has_one_thread })
    }

    /// Returns what happens before the work that follows the task.
    pub fn end(&mut self, task: Task) -> Clock {
        self.0[task.id.0 as usize - 1].has_ended = true;
        let mut after = task.learnt;
        after.join(&self.clock_of(task.id));
        after
    }
}

/// A task while it runs.
#[derive(Clone)]
pub struct Task {
    pub id: TaskId,
    /// What happens before its start.
    pub before: Clock,
    /// That, and what its ended blocks acquired from other tasks.
    pub learnt: Clock,
    pub habits: Habits,
    pub blocks: u64,
    pub blocks_in_cluster: u64,
    /// It is a kernel of a single thread, as most of a library's tests are.
    pub has_one_thread: bool,
}
