//! Streams: the order of their tasks, and the host's waits for them.

mod exit;
mod serve;

#[cfg(not(test))]
pub use exit::finish_before_exit;
pub use exit::is_fork;

use crate::bus::Bus;
use crate::checks::clock::{Clock, Time};
use crate::checks::map::Join;
use crate::checks::task::{self, Turn};
use crate::code::launch::Launch;
use crate::device::HOST;
use crate::error::{Code, Outcome};
use crate::machine::family::Family;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, OnceLock};
use std::time::{Duration, Instant};

/// The handle of the default stream.
pub const LEGACY: usize = 1;

/// A copy or fill of memory that the host can see starts only once the host waits for it, so that a host which forgets
/// to never finds it done by luck. For a host that polls the memory instead, it starts after this long.
const RELUCTANCE: Duration = Duration::from_millis(50);

const NON_BLOCKING: u32 = 1;

pub type Access = Box<dyn FnOnce(&mut Bus, &task::Task) -> Outcome<()> + Send>;

pub enum Work {
    Launch(Box<Launch>),
    Running(Box<Family>),
    /// A copy, a fill, an allocation or a free, with the name that a report gives it.
    Access {
        name: &'static str,
        access: Access,
        is_visible_to_host: bool,
    },
    /// Short, never waits, and touches no device memory.
    Quick(Box<dyn FnOnce() + Send>),
    /// The program's own code, which may block, and so gets a thread to itself.
    Callback(Box<dyn FnOnce() + Send>),
}

/// Stands for a task. Once that has finished, it holds all that happens before whatever waits for the task.
#[derive(Clone, Default)]
pub struct Ticket(Arc<Receipt>);

impl PartialEq for Ticket {
    fn eq(&self, other: &Ticket) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Default)]
struct Receipt {
    finished: OnceLock<Clock>,
    /// The host waits for the task, or for one that follows it.
    is_awaited: AtomicBool,
}

fn are_done(tickets: &[Ticket]) -> bool {
    tickets.iter().all(|ticket| ticket.0.finished.get().is_some())
}

/// Adds what the finished ones of these tasks hold.
fn learn_from(clock: &mut Clock, tickets: &[Ticket]) {
    tickets.iter().filter_map(|ticket| ticket.0.finished.get()).for_each(|finished| clock.join(finished));
}

struct Task {
    ticket: Ticket,
    turn: Turn,
    after: Vec<Ticket>,
    /// What the host knew when it submitted the task.
    from_host: Clock,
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
    pub fn waits_for_legacy(self) -> bool {
        self.flags & NON_BLOCKING == 0
    }
}

#[derive(Default)]
struct Stream {
    options: StreamOptions,
    submitted: Time,
    last: Option<Ticket>,
}

#[derive(Default)]
struct State {
    streams: BTreeMap<usize, Stream>,
    handles: usize,
    /// The tasks of the streams that have any. A destroyed stream stays here until they are done.
    busy: BTreeMap<usize, VecDeque<Task>>,
    /// The last tasks of destroyed streams, which the default stream has yet to follow.
    orphans: Vec<Ticket>,
    /// Lists every finished task.
    finished: Clock,
    /// A kernel's error spoils the device for all later work.
    error: Option<Code>,
}

static STARTABLE: Condvar = Condvar::new();
static FINISHED: Condvar = Condvar::new();

fn state() -> MutexGuard<'static, State> {
    static STATE: OnceLock<Mutex<State>> = OnceLock::new();
    let initial =
        || State { streams: BTreeMap::from([(LEGACY, Stream::default())]), handles: 0x100, ..State::default() };
    STATE.get_or_init(|| Mutex::new(initial())).lock().unwrap()
}

impl State {
    fn stream(&mut self, handle: usize) -> Result<&mut Stream, Code> {
        self.streams.get_mut(&handle).ok_or(Code::INVALID_HANDLE)
    }

    /// The last task of each stream that new work in this one has to follow, whether or not it has finished.
    fn ahead_of(&mut self, handle: usize) -> Result<Vec<Ticket>, Code> {
        let stream = self.stream(handle)?;
        let (own, is_blocking) = (stream.last.clone(), stream.options.waits_for_legacy());
        if handle != LEGACY {
            return Ok(own.into_iter().chain(self.stream(LEGACY)?.last.clone().filter(|_| is_blocking)).collect());
        }
        let blocking = self.streams.values().filter(|stream| stream.options.waits_for_legacy());
        Ok(blocking.filter_map(|stream| stream.last.clone()).chain(self.orphans.iter().cloned()).collect())
    }

    fn last_tickets(&self) -> Vec<Ticket> {
        self.busy.values().filter_map(|tasks| Some(tasks.back()?.ticket.clone())).collect()
    }

    /// Lets the tasks start at once, and all that they follow.
    fn hurry(&mut self, tickets: &[Ticket]) {
        let mark =
            |tickets: &[Ticket]| tickets.iter().filter(|ticket| !ticket.0.is_awaited.swap(true, Relaxed)).count();
        let mut marked = mark(tickets);
        if marked == 0 {
            return;
        }
        while marked > 0 {
            marked = 0;
            for task in self.busy.values_mut().flat_map(|tasks| tasks.iter_mut().rev()) {
                if task.ticket.0.is_awaited.load(Relaxed) {
                    marked += mark(&task.after);
                    task.not_before.take_if(|_| matches!(task.work, Some(Work::Access { .. })));
                }
            }
        }
        STARTABLE.notify_one();
    }

    fn health(&self) -> Result<(), Code> {
        self.error.map_or(Ok(()), Err)
    }
}

fn add_stream(least_handle: usize, options: StreamOptions) -> usize {
    let mut state = state();
    state.handles += 1;
    let handle = least_handle + state.handles;
    state.streams.insert(handle, Stream { options, ..Stream::default() });
    handle
}

pub fn create_stream(options: StreamOptions) -> usize {
    add_stream(0, options)
}

/// A stream for one chain of a graph's nodes.
pub fn create_branch() -> usize {
    add_stream(Turn::FIRST_BRANCH, StreamOptions { flags: NON_BLOCKING, priority: 0 })
}

pub fn destroy_stream(handle: usize) -> Result<(), Code> {
    Code::INVALID_HANDLE.unless(handle != LEGACY)?;
    let mut state = state();
    let stream = state.streams.remove(&handle).ok_or(Code::INVALID_HANDLE)?;
    state.orphans.extend(stream.last.filter(|_| stream.options.waits_for_legacy()));
    Ok(())
}

pub fn stream_options(handle: usize) -> Result<StreamOptions, Code> {
    Ok(state().stream(handle)?.options)
}

pub fn submit(handle: usize, also_after: &[Ticket], work: Work) -> Result<Ticket, Code> {
    static DEVICE_THREAD: Once = Once::new();
    DEVICE_THREAD.call_once(|| drop(std::thread::spawn(serve::serve)));
    exit::watch();
    let from_host = HOST.lock().before.clone();
    let mut state = state();
    state.health()?;
    let mut after = state.ahead_of(handle)?;
    after.extend_from_slice(also_after);
    if handle == LEGACY {
        state.orphans.clear();
    }
    let (stream, ticket) = (state.stream(handle)?, Ticket::default());
    (stream.submitted, stream.last) = (stream.submitted + 1, Some(ticket.clone()));
    let turn = Turn { stream: handle, number: stream.submitted };
    let not_before = matches!(work, Work::Access { is_visible_to_host: true, .. }).then(|| Instant::now() + RELUCTANCE);
    let task = Task { ticket: ticket.clone(), turn, after, from_host, not_before, work: Some(work) };
    state.busy.entry(handle).or_default().push_back(task);
    drop(state);
    STARTABLE.notify_one();
    Ok(ticket)
}

pub fn stream_tickets(handle: usize) -> Result<Vec<Ticket>, Code> {
    state().ahead_of(handle)
}

pub fn query(tickets: &[Ticket]) -> Result<(), Code> {
    let mut state = state();
    state.hurry(tickets);
    state.health().and(Code::NOT_READY.unless(are_done(tickets)))?;
    drop(state);
    learn_from(&mut HOST.lock().before, tickets);
    Ok(())
}

pub fn wait(tickets: &[Ticket]) -> Result<(), Code> {
    let mut state = state();
    state.hurry(tickets);
    let health = FINISHED.wait_while(state, |_| !are_done(tickets)).unwrap().health();
    learn_from(&mut HOST.lock().before, tickets);
    health
}

pub fn wait_for_device() -> Result<(), Code> {
    let last = state().last_tickets();
    let health = wait(&last);
    let finished = state().finished.clone();
    HOST.lock().before.join(&finished);
    health
}

pub fn clear_error() {
    state().error = None;
}
