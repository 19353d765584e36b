//! Events.

use super::context::{self, Resource};
use super::graphs::capture::{self, Point};
use super::graphs::graphs;
use super::operation::{Operation, Place};
use super::streams::Stream;
use super::{Out, Status, check_flags, new_handle};
use crate::error::Code;
use crate::queue::{self, Ticket, Work};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

/// The flag with which a captured record or wait becomes a node of its own, and so reaches outside the graph.
const EXTERNAL: u32 = 1;

#[derive(Clone)]
enum Recording {
    Never,
    Submitted(Ticket, Arc<OnceLock<Instant>>),
    Captured(Point),
}

#[derive(Clone)]
struct Event {
    is_timed: bool,
    latest: Recording,
}

static EVENTS: Mutex<BTreeMap<usize, Event>> = Mutex::new(BTreeMap::new());

fn event(handle: usize) -> Result<Event, Code> {
    EVENTS.lock().unwrap().get(&handle).cloned().ok_or(Code::INVALID_HANDLE)
}

fn set_latest(handle: usize, recording: Recording) -> Status {
    EVENTS.lock().unwrap().get_mut(&handle).map(|event| event.latest = recording).ok_or(Code::INVALID_HANDLE)
}

pub fn check(handle: usize) -> Status {
    event(handle).map(drop)
}

pub fn destroy(handle: usize) -> Status {
    context::disown(Resource::Event(handle));
    EVENTS.lock().unwrap().remove(&handle).map(drop).ok_or(Code::INVALID_HANDLE)
}

/// Of its latest recording, if that went to a stream.
pub fn ticket(handle: usize) -> Result<Option<Ticket>, Code> {
    Ok(if let Recording::Submitted(ticket, _) = event(handle)?.latest { Some(ticket) } else { None })
}

fn ticket_for_host(handle: usize) -> Result<Option<Ticket>, Code> {
    match event(handle)?.latest {
        Recording::Captured(point) => Err(graphs().captures.refuse_wait_for(&point)),
        _ => ticket(handle),
    }
}

pub fn record(handle: usize, place: Place) -> Result<Ticket, Code> {
    check(handle)?;
    let time = Arc::new(OnceLock::new());
    let stamp = time.clone();
    let ticket = place.submit(Work::Quick(Box::new(move || _ = stamp.set(Instant::now()))))?;
    set_latest(handle, Recording::Submitted(ticket.clone(), time)).map(|()| ticket)
}

fn create(result: Out<usize>, flags: u32) -> Status {
    const DISABLE_TIMING: u32 = 2;
    const INTERPROCESS: u32 = 4;
    check_flags(flags, 0b111)?;
    Code::INVALID_VALUE.unless(flags & (INTERPROCESS | DISABLE_TIMING) != INTERPROCESS)?;
    let handle = new_handle();
    EVENTS.lock().unwrap().insert(handle, Event { is_timed: flags & DISABLE_TIMING == 0, latest: Recording::Never });
    context::own(Resource::Event(handle));
    result.set(handle)
}

fn record_in(stream: Stream, handle: usize, flags: u32) -> Status {
    check_flags(flags, EXTERNAL).and(check(handle))?;
    let point = graphs().captures.point_of(stream.handle())?;
    match point {
        Some(point) if flags != EXTERNAL => set_latest(handle, Recording::Captured(point)),
        None if flags == EXTERNAL => Err(Code::ILLEGAL_STATE),
        _ => stream.enqueue(Operation::Record(handle)).map(drop),
    }
}

calls! {
    cudaEventCreate (handle: Out<usize>) {
        create(handle, 0)?;
    }
    cudaEventCreateWithFlags | cuEventCreate (handle: Out<usize>, flags: u32) {
        create(handle, flags)?;
    }
    cudaEventDestroy | cuEventDestroy_v2 (handle: usize) {
        destroy(handle)?;
    }
    #[ptsz]
    cudaEventRecord | cuEventRecord (handle: usize, stream: Stream) {
        record_in(stream, handle, 0)?;
    }
    #[ptsz]
    cudaEventRecordWithFlags | cuEventRecordWithFlags (handle: usize, stream: Stream, flags: u32) {
        record_in(stream, handle, flags)?;
    }
    #[ptsz]
    cudaStreamWaitEvent | cuStreamWaitEvent (stream: Stream, handle: usize, flags: u32) {
        check_flags(flags, EXTERNAL).and(stream.check())?;
        let is_within_capture = stream.is_captured() && flags != EXTERNAL;
        match event(handle)?.latest {
            Recording::Captured(point) if flags != EXTERNAL => capture::follow(stream.handle(), &point)?,
            Recording::Never if is_within_capture => {}
            Recording::Submitted(..) if is_within_capture => {
                Err(graphs().captures.spoil_that_of(stream.handle(), Code::CAPTURE_ISOLATION))?;
            }
            _ => _ = stream.enqueue(Operation::Wait(handle))?,
        }
    }
    cudaEventQuery | cuEventQuery (handle: usize) {
        queue::query(ticket_for_host(handle)?.as_slice())?;
    }
    cudaEventSynchronize | cuEventSynchronize (handle: usize) {
        queue::wait(ticket_for_host(handle)?.as_slice())?;
    }
    cudaEventElapsedTime | cudaEventElapsedTime_v2 | cuEventElapsedTime | cuEventElapsedTime_v2
    (milliseconds: Out<f32>, start: usize, end: usize) {
        let time = |handle| match event(handle)? {
            Event { is_timed: true, latest: Recording::Submitted(_, time) } => {
                time.get().copied().ok_or(Code::NOT_READY)
            }
            _ => Err(Code::INVALID_HANDLE),
        };
        let (start, end) = (time(start)?, time(end)?);
        milliseconds.set(((end - start).as_secs_f32() - (start - end).as_secs_f32()) * 1000.0)?;
    }
}
