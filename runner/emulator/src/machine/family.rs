//! Runs a launch from the host, with all the work that its kernel and that kernel's children submit.
//!
//! A grid is complete once its threads have exited and its children are complete. CUDA promises no concurrency between
//! them, so the children run one at a time, in the order of their submission. The race check still knows only the order
//! that their streams give.

use super::grid::{Grid, Progress};
use crate::bus::Bus;
use crate::checks::clock::{Clock, TaskId};
use crate::checks::map::Join;
use crate::checks::task::{Turn, Work};
use crate::code::launch::Launch;
use crate::error::Outcome;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::time::Instant;

/// A stream or an event of one grid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Line {
    /// The default stream, which the threads of a block share.
    OfBlock(u64),
    OfThread(u64, u64),
    Named(u64),
    /// Its work follows no other.
    FireAndForget,
    /// Its work follows the grid and all its other work.
    Tail,
}

pub enum Job {
    Launch(Box<Launch>),
    Copy { to: u64, from: u64, size: u64 },
    Fill { start: u64, value: u8, size: u64 },
    Record(Line),
    Await(Line),
}

/// A job, its stream, and all that happened before it in the thread that submitted it.
type Submission = (Job, Line, Clock);

/// The work that a grid has submitted and that has yet to start.
#[derive(Default)]
pub struct Submitted {
    ordinary: VecDeque<Submission>,
    tail: VecDeque<Submission>,
}

impl Submitted {
    pub fn push(&mut self, stream: Line, before: Clock, job: Job) {
        if stream == Line::Tail { &mut self.tail } else { &mut self.ordinary }.push_back((job, stream, before));
    }
}

/// A grid that is not complete.
struct Parent {
    /// None once its threads have exited.
    grid: Option<Box<Grid>>,
    submitted: Submitted,
    /// Its stream in its own parent.
    stream: Line,
    /// All that happens before the next work of each stream, or before whatever waits for each event.
    lines: FxHashMap<Line, Clock>,
    /// The same for the work that follows the grid, as far as that has run.
    done: Clock,
}

impl Parent {
    fn new(grid: Grid, stream: Line) -> Parent {
        let (submitted, lines, done) = Default::default();
        Parent { grid: Some(Box::new(grid)), submitted, stream, lines, done }
    }

    fn clock_of(&self, line: Line) -> Clock {
        if line == Line::Tail { self.done.clone() } else { self.lines.get(&line).cloned().unwrap_or_default() }
    }

    fn finish_job(&mut self, stream: Line, after: Clock) {
        self.done.join(&after);
        if stream != Line::FireAndForget {
            self.lines.insert(stream, after);
        }
    }
}

/// The grids, copies and fills that share the launch's turn in its stream.
#[derive(Default)]
struct Kin(Vec<TaskId>);

impl Kin {
    fn add(&mut self, bus: &mut Bus, task: TaskId) {
        bus.checks.tasks.give_kin(task);
        self.0.push(task);
    }
}

pub struct Family {
    /// The launch from the host, and after each grid the child of it that is running.
    parents: Vec<Parent>,
    turn: Turn,
    number: u64,
    kin: Kin,
}

impl Family {
    /// `before` is all that happens before the launch.
    pub fn new(bus: &mut Bus, launch: Launch, turn: Turn, before: Clock) -> Outcome<Family> {
        let (number, submits_work) = (launch.number, launch.entry.habits.submits_work);
        let grid = Grid::new(bus, launch, turn, before)?;
        let mut kin = Kin::default();
        if submits_work {
            kin.add(bus, grid.task());
        }
        Ok(Family { parents: vec![Parent::new(grid, Line::Tail)], turn, number, kin })
    }

    pub fn advance(&mut self, bus: &mut Bus) -> Outcome<Progress> {
        let parent = self.parents.last_mut().expect("the first stays until the end");
        if let Some(grid) = &mut parent.grid {
            let progress = grid.advance(bus)?;
            parent.submitted.ordinary.append(&mut grid.submitted().ordinary);
            parent.submitted.tail.append(&mut grid.submitted().tail);
            match progress {
                Progress::Finished => parent.grid.take().into_iter().for_each(|grid| parent.done.join(&grid.end(bus))),
                // Threads may wait for a child, which a GPU mostly lets them get away with.
                Progress::Resume(_) if grid.only_polls() && !parent.submitted.ordinary.is_empty() => {}
                resume => return Ok(resume),
            }
        }
        if let Some(submission) = parent.submitted.ordinary.pop_front().or_else(|| parent.submitted.tail.pop_front()) {
            self.start(bus, submission)?;
        } else if let [.., parent, child] = &mut self.parents[..] {
            parent.finish_job(child.stream, child.done.clone());
            self.parents.pop();
        } else {
            return Ok(Progress::Finished);
        }
        Ok(Progress::Resume(Instant::now()))
    }

    fn start(&mut self, bus: &mut Bus, (job, stream, mut before): Submission) -> Outcome<()> {
        let (parent, turn) = (self.parents.last_mut().expect("it has submitted the job"), self.turn);
        before.join(&parent.clock_of(stream));
        let mut begin_call = |bus: &mut Bus, name| {
            bus.checks.begin(Work::Call(name), turn, before.clone()).inspect(|task| self.kin.add(bus, task.id))
        };
        let (outcome, after) = match job {
            Job::Launch(launch) => {
                let number = self.number + ((self.kin.0.len() as u64) << 32);
                let grid = Grid::new(bus, Launch { number, ..*launch }, turn, before)?;
                self.kin.add(bus, grid.task());
                self.parents.push(Parent::new(grid, stream));
                return Ok(());
            }
            Job::Copy { to, from, size } => {
                let task = begin_call(bus, "a kernel's cudaMemcpyAsync")?;
                // SAFETY: both ranges lay in allocations when the copy was submitted, and `copy` refuses freed ones.
                (unsafe { bus.copy(&task, to, from, size) }, bus.checks.end(task))
            }
            Job::Fill { start, value, size } => {
                let task = begin_call(bus, "a kernel's cudaMemsetAsync")?;
                // SAFETY: as for a copy.
                (unsafe { bus.fill(&task, start, value, size) }, bus.checks.end(task))
            }
            Job::Record(event) => {
                parent.lines.insert(event, before.clone());
                (Ok(()), before)
            }
            Job::Await(event) => {
                before.join(&parent.clock_of(event));
                (Ok(()), before)
            }
        };
        parent.finish_job(stream, after);
        outcome
    }

    /// Returns what happens before the work that follows the launch.
    pub fn end(self, bus: &mut Bus) -> Clock {
        let mut after = self.turn.clock();
        for parent in self.parents {
            after.join(&parent.done);
            after.join(&parent.grid.map(|grid| grid.end(bus)).unwrap_or_default());
        }
        // The turn stands for them all from now on.
        self.kin.0.iter().fold(after, |after, &task| after.without_task(task))
    }
}
