//! Streams, and the one host thread that does their work.
//!
//! That thread takes the streams' first tasks in turn and runs kernels a little at a time, so that kernels in
//! different streams can wait for each other and for the host.

use crate::error::Code;
use crate::machine::Launch;
use crate::machine::grid::{Grid, Progress};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, Once};
use std::time::Instant;

/// The handle of the default stream.
pub const LEGACY: usize = 1;

pub enum Work {
    Launch(Box<Launch>),
    Running(Box<Grid>),
    /// Short, and never waits.
    Quick(Box<dyn FnOnce() + Send>),
    /// The program's own code, which may block, and so gets a thread to itself.
    Callback(Box<dyn FnOnce() + Send>),
}

/// Numbers the tasks in order of submission.
pub type Ticket = u64;

struct Task {
    ticket: Ticket,
    after: Vec<Ticket>,
    not_before: Option<Instant>,
    /// None while a thread is at it.
    work: Option<Work>,
}

#[derive(Clone, Copy, Default)]
pub struct StreamOptions {
    pub flags: u32,
    pub priority: i32,
}

impl StreamOptions {
    fn waits_for_legacy(self) -> bool {
        const NON_BLOCKING: u32 = 1;
        self.flags & NON_BLOCKING == 0
    }
}

struct State {
    options: BTreeMap<usize, StreamOptions>,
    /// Only the streams that have work. A destroyed stream stays until that is done.
    busy: BTreeMap<usize, (StreamOptions, VecDeque<Task>)>,
    unfinished: BTreeSet<Ticket>,
    issued: u64,
    /// A kernel's error spoils the device for all later work.
    error: Option<Code>,
}

static STATE: Mutex<State> = Mutex::new(State {
    options: BTreeMap::new(),
    busy: BTreeMap::new(),
    unfinished: BTreeSet::new(),
    issued: 0x100,
    error: None,
});
static STARTABLE: Condvar = Condvar::new();
static FINISHED: Condvar = Condvar::new();

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap()
}

impl State {
    fn options(&self, stream: usize) -> Result<StreamOptions, Code> {
        let legacy = (stream == LEGACY).then(StreamOptions::default);
        legacy.or_else(|| self.options.get(&stream).copied()).ok_or(Code::INVALID_HANDLE)
    }

    /// The last task of each stream that new work in this one has to follow.
    fn ahead_of(&self, stream: usize) -> Result<Vec<Ticket>, Code> {
        let blocking = self.options(stream)?.waits_for_legacy();
        let ahead = self.busy.iter().filter(|&(&other, (options, _))| {
            other == stream || (other == LEGACY && blocking) || (stream == LEGACY && options.waits_for_legacy())
        });
        Ok(ahead.filter_map(|(_, (_, tasks))| Some(tasks.back()?.ticket)).collect())
    }

    fn are_done(&self, tickets: &[Ticket]) -> bool {
        !tickets.iter().any(|ticket| self.unfinished.contains(ticket))
    }

    fn health(&self) -> Result<(), Code> {
        self.error.map_or(Ok(()), Err)
    }

    fn first(&mut self, stream: usize) -> &mut Task {
        self.busy.get_mut(&stream).and_then(|(_, tasks)| tasks.front_mut()).expect("a busy stream has a task")
    }

    fn finish(&mut self, stream: usize) {
        let ticket = self.first(stream).ticket;
        self.unfinished.remove(&ticket);
        self.busy.retain(|_, (_, tasks)| {
            tasks.pop_front_if(|task| task.ticket == ticket);
            !tasks.is_empty()
        });
        FINISHED.notify_all();
    }
}

pub fn create_stream(options: StreamOptions) -> usize {
    let mut state = state();
    state.issued += 1;
    let stream = state.issued as usize;
    state.options.insert(stream, options);
    stream
}

pub fn destroy_stream(stream: usize) -> Result<(), Code> {
    state().options.remove(&stream).map(drop).ok_or(Code::INVALID_HANDLE)
}

pub fn stream_options(stream: usize) -> Result<StreamOptions, Code> {
    state().options(stream)
}

pub fn submit(stream: usize, also_after: Option<Ticket>, work: Work) -> Result<Ticket, Code> {
    static DEVICE_THREAD: Once = Once::new();
    DEVICE_THREAD.call_once(|| drop(std::thread::spawn(serve)));
    let mut state = state();
    state.health()?;
    let (options, mut after) = (state.options(stream)?, state.ahead_of(stream)?);
    after.extend(also_after);
    state.issued += 1;
    let ticket = state.issued;
    state.unfinished.insert(ticket);
    let task = Task { ticket, after, not_before: None, work: Some(work) };
    state.busy.entry(stream).or_insert((options, VecDeque::new())).1.push_back(task);
    drop(state);
    STARTABLE.notify_one();
    Ok(ticket)
}

pub fn stream_tickets(stream: usize) -> Result<Vec<Ticket>, Code> {
    state().ahead_of(stream)
}

pub fn query(tickets: &[Ticket]) -> Result<(), Code> {
    let state = state();
    state.health().and(Code::NOT_READY.unless(state.are_done(tickets)))
}

pub fn wait(tickets: &[Ticket]) -> Result<(), Code> {
    FINISHED.wait_while(state(), |state| !state.are_done(tickets)).unwrap().health()
}

pub fn wait_for_device() -> Result<(), Code> {
    let last = state().issued;
    FINISHED.wait_while(state(), |state| state.unfinished.first().is_some_and(|&first| first <= last)).unwrap().health()
}

pub fn clear_error() {
    state().error = None;
}

fn serve() {
    let mut previous = 0;
    loop {
        let (stream, work, healthy) = next_task(previous);
        previous = stream;
        let mut grid = match work {
            Work::Callback(callback) if healthy => {
                std::thread::spawn(move || {
                    callback();
                    state().finish(stream);
                    STARTABLE.notify_one();
                });
                continue;
            }
            Work::Launch(launch) if healthy => Box::new(Grid::new(*launch)),
            Work::Running(grid) if healthy => grid,
            other => {
                if let (Work::Quick(work), true) = (other, healthy) {
                    work();
                }
                state().finish(stream);
                continue;
            }
        };
        let progress = grid.advance().inspect_err(|stop| stop.report());
        let mut state = state();
        match progress {
            Ok(Progress::Resume(time)) => {
                let task = state.first(stream);
                (task.not_before, task.work) = (Some(time), Some(Work::Running(grid)));
            }
            ended => {
                state.error = ended.err().map(|stop| stop.code);
                state.finish(stream);
            }
        }
    }
}

/// Waits for a task that can run, and looks first in the streams after the previous one.
fn next_task(previous: usize) -> (usize, Work, bool) {
    let mut state = state();
    loop {
        let now = Instant::now();
        let in_turn = state.busy.range(previous + 1..).chain(state.busy.range(..=previous));
        let free = in_turn.map(|(&stream, (_, tasks))| (stream, &tasks[0]));
        let free = free.filter(|(_, task)| task.work.is_some() && state.are_done(&task.after));
        let soonest = free.map(|(stream, task)| (stream, task.not_before.map_or(now, |time| time.max(now))));
        state = match soonest.min_by_key(|&(_, time)| time) {
            Some((stream, time)) if time == now => {
                let work = state.first(stream).work.take().expect("the task was free");
                return (stream, work, state.error.is_none());
            }
            Some((_, time)) => STARTABLE.wait_timeout(state, time - now).unwrap().0,
            None => STARTABLE.wait(state).unwrap(),
        };
    }
}
