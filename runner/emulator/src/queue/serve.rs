//! The one host thread that does the streams' work.
//!
//! It takes their first tasks in turn and runs kernels a little at a time, so that kernels in different streams can
//! wait for each other and for the host.

use super::exit::IS_SERVING;
use super::{FINISHED, STARTABLE, State, Task, Work, are_done, learn_from, state};
use crate::bus::Bus;
use crate::checks::clock::Clock;
use crate::checks::map::Join;
use crate::checks::task::{self, Turn};
use crate::device::{HOST, bus};
use crate::error::{Outcome, Stop};
use crate::machine::family::Family;
use crate::machine::grid::Progress;
use crate::memory::guard::IS_EMULATING;
use std::time::Instant;

/// A task that can run now.
struct Next {
    work: Work,
    turn: Turn,
    /// All that happens before it.
    before: Clock,
    /// What also happens before every other task that has yet to end, or to be submitted.
    settled: Clock,
    is_healthy: bool,
}

enum Step {
    /// With all that happens before the work that follows.
    Ended(Clock, Option<Box<Stop>>),
    Resume(Box<Family>, Instant),
    /// Another thread will end it.
    HandedOver,
}

impl State {
    fn first(&mut self, stream: usize) -> &mut Task {
        self.busy.get_mut(&stream).and_then(|tasks| tasks.front_mut()).expect("a busy stream has a task")
    }

    fn finish(&mut self, turn: Turn, mut after: Clock) {
        after.join(&turn.clock());
        self.finished.join(&after);
        let tasks = self.busy.get_mut(&turn.stream).expect("the task is still listed");
        tasks.pop_front().map(|task| task.ticket.0.finished.set(after));
        if tasks.is_empty() {
            self.busy.remove(&turn.stream);
        }
        FINISHED.notify_all();
    }
}

pub fn serve() {
    IS_SERVING.set(true);
    let mut previous = 0;
    loop {
        let next = next_task(previous);
        let turn = next.turn;
        previous = turn.stream;
        let step = {
            let mut bus = bus();
            bus.checks.settle(&next.settled);
            let step = run(&mut bus, next);
            bus.checks.reports.drain(..).for_each(|report| report.send());
            step
        };
        match step {
            Step::HandedOver => {}
            Step::Resume(grid, time) => {
                let mut state = state();
                let task = state.first(turn.stream);
                (task.not_before, task.work) = (Some(time), Some(Work::Running(grid)));
            }
            Step::Ended(after, stop) => {
                stop.as_ref().inspect(|stop| stop.report().send());
                let mut state = state();
                state.error = state.error.or(stop.map(|stop| stop.code));
                state.finish(turn, after);
            }
        }
    }
}

fn run(bus: &mut Bus, Next { work, turn, before, is_healthy, .. }: Next) -> Step {
    let started: Outcome<Box<Family>> = match work {
        Work::Running(grid) if !is_healthy => return Step::Ended(grid.end(bus), None),
        _ if !is_healthy => return Step::Ended(before, None),
        Work::Running(grid) => Ok(grid),
        Work::Launch(launch) => Family::new(bus, *launch, turn, before.clone()).map(Box::new),
        Work::Quick(work) => {
            work();
            return Step::Ended(before, None);
        }
        Work::Access { name, access, .. } => {
            let outcome = bus.checks.begin(task::Work::Call(name), turn, before.clone()).and_then(|task| {
                let outcome = access(bus, &task);
                bus.checks.end(task);
                outcome
            });
            return Step::Ended(before, outcome.err());
        }
        Work::Callback(callback) => {
            // The callback may tell other host threads that the work before it is done.
            HOST.lock().before.join(&before);
            std::thread::spawn(move || {
                IS_SERVING.set(true);
                callback();
                let known = HOST.lock().before.clone();
                state().finish(turn, known);
                STARTABLE.notify_one();
            });
            return Step::HandedOver;
        }
    };
    IS_EMULATING.set(true);
    let advanced = started.map(|mut grid| (grid.advance(bus), grid));
    IS_EMULATING.set(false);
    match advanced {
        Ok((Ok(Progress::Resume(time)), grid)) => Step::Resume(grid, time),
        Ok((ended, grid)) => Step::Ended(grid.end(bus), ended.err()),
        Err(stop) => Step::Ended(before, Some(stop)),
    }
}

/// Waits for a task that can run, and looks first in the streams after the previous one.
fn next_task(previous: usize) -> Next {
    let mut state = state();
    loop {
        let now = Instant::now();
        let in_turn = state.busy.range(previous + 1..).chain(state.busy.range(..=previous)).map(|(_, tasks)| &tasks[0]);
        let free = in_turn.filter(|task| task.work.is_some() && are_done(&task.after));
        let soonest = free.map(|task| (task.turn, task.not_before.map_or(now, |time| time.max(now))));
        state = match soonest.min_by_key(|&(_, time)| time) {
            Some((turn, time)) if time == now => {
                let (is_healthy, is_only_stream) = (state.error.is_none(), state.busy.len() == 1);
                let task = state.first(turn.stream);
                let mut before = std::mem::take(&mut task.from_host);
                let settled = if is_only_stream { before.clone() } else { Clock::default() };
                learn_from(&mut before, &std::mem::take(&mut task.after));
                return Next { work: task.work.take().expect("the task was free"), turn, before, settled, is_healthy };
            }
            Some((_, time)) => STARTABLE.wait_timeout(state, time - now).unwrap().0,
            None => STARTABLE.wait(state).unwrap(),
        };
    }
}
