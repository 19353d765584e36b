//! Streams, events and host callbacks.

use super::context::CONTEXT;
use super::{IS_PER_THREAD, Out, Status, check_flags};
use crate::bus::Bus;
use crate::checks::task::Task;
use crate::error::{Code, Outcome};
use crate::queue::{self, LEGACY, StreamOptions, Ticket, Work};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

/// As the program passes it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Stream(pub(super) usize);

impl Stream {
    pub const DEFAULT: Stream = Stream(0);

    fn handle(self) -> usize {
        const PER_THREAD: usize = 2;
        thread_local!(static OWN: usize = queue::create_stream(StreamOptions::default()));
        match self.0 {
            0 if !IS_PER_THREAD.get() => LEGACY,
            0 | PER_THREAD => OWN.with(|own| *own),
            handle => handle,
        }
    }

    pub fn submit(self, work: Work) -> Result<Ticket, Code> {
        queue::submit(self.handle(), None, work)
    }

    pub fn access(
        self,
        name: &'static str,
        is_visible_to_host: bool,
        access: impl FnOnce(&mut Bus, &Task) -> Outcome<()> + Send + 'static,
    ) -> Result<Ticket, Code> {
        self.submit(Work::Access { name, access: Box::new(access), is_visible_to_host })
    }

    /// Frees the allocation at this address, if there still is one, when its turn comes.
    pub fn free(self, address: u64) -> Result<Ticket, Code> {
        self.access("cudaFreeAsync", false, move |bus, task| match bus.memory.find(address) {
            Some(allocation) => bus.free_in_stream(task, allocation),
            None => Ok(()),
        })
    }

    /// Refuses a stream that was destroyed or never made.
    pub fn check(self) -> Status {
        self.options().map(drop)
    }

    fn options(self) -> Result<StreamOptions, Code> {
        queue::stream_options(self.handle())
    }
}

#[derive(Clone, Default)]
struct Event {
    is_timed: bool,
    /// Of its latest recording.
    ticket: Option<Ticket>,
    time: Arc<OnceLock<Instant>>,
}

static EVENTS: Mutex<BTreeMap<usize, Event>> = Mutex::new(BTreeMap::new());

fn event(handle: usize) -> Result<Event, Code> {
    EVENTS.lock().unwrap().get(&handle).cloned().ok_or(Code::INVALID_HANDLE)
}

fn create_event(result: &Out<usize>, flags: u32) -> Status {
    const DISABLE_TIMING: u32 = 2;
    const INTERPROCESS: u32 = 4;
    // Far from the handles of streams, so that one is never taken for the other.
    static NEXT: AtomicUsize = AtomicUsize::new(1 << 48);
    check_flags(flags, 0b111)?;
    Code::INVALID_VALUE.unless(flags & (INTERPROCESS | DISABLE_TIMING) != INTERPROCESS)?;
    let handle = NEXT.fetch_add(1, Relaxed);
    EVENTS.lock().unwrap().insert(handle, Event { is_timed: flags & DISABLE_TIMING == 0, ..Event::default() });
    result.set(handle)
}

fn record(handle: usize, stream: Stream) -> Status {
    let mut recording = Event { is_timed: event(handle)?.is_timed, ..Event::default() };
    let time = recording.time.clone();
    recording.ticket = Some(stream.submit(Work::Quick(Box::new(move || _ = time.set(Instant::now()))))?);
    EVENTS.lock().unwrap().insert(handle, recording);
    Ok(())
}

const HIGHEST_PRIORITY: i32 = -5;

fn create_stream(result: &Out<usize>, flags: u32, priority: i32) -> Status {
    check_flags(flags, 1)?;
    result.set(queue::create_stream(StreamOptions { flags, priority: priority.clamp(HIGHEST_PRIORITY, 0) }))
}

calls! {
    cudaStreamCreate (stream: Out<usize>) {
        create_stream(&stream, 0, 0)?;
    }
    cudaStreamCreateWithFlags | cuStreamCreate (stream: Out<usize>, flags: u32) {
        create_stream(&stream, flags, 0)?;
    }
    cudaStreamCreateWithPriority | cuStreamCreateWithPriority (stream: Out<usize>, flags: u32, priority: i32) {
        create_stream(&stream, flags, priority)?;
    }
    cudaDeviceGetStreamPriorityRange | cuCtxGetStreamPriorityRange (least: Out<i32>, greatest: Out<i32>) {
        least.set_if_wanted(0);
        greatest.set_if_wanted(HIGHEST_PRIORITY);
    }
    cudaStreamDestroy | cuStreamDestroy_v2 (stream: Stream) {
        queue::destroy_stream(stream.0)?;
    }
    #[ptsz]
    cudaStreamSynchronize | cuStreamSynchronize (stream: Stream) {
        queue::wait(&queue::stream_tickets(stream.handle())?)?;
    }
    #[ptsz]
    cudaStreamQuery | cuStreamQuery (stream: Stream) {
        queue::query(&queue::stream_tickets(stream.handle())?)?;
    }
    #[ptsz]
    cudaStreamGetFlags | cuStreamGetFlags (stream: Stream, flags: Out<u32>) {
        flags.set(stream.options()?.flags)?;
    }
    #[ptsz]
    cudaStreamGetPriority | cuStreamGetPriority (stream: Stream, priority: Out<i32>) {
        priority.set(stream.options()?.priority)?;
    }
    #[ptsz]
    cudaStreamGetId | cuStreamGetId (stream: Stream, id: Out<usize>) {
        id.set(stream.options().map(|_| stream.handle())?)?;
    }
    // The device is always 0, and so is the status of a stream that is not being captured.
    #[ptsz]
    cudaStreamGetDevice | cuStreamGetDevice | cudaStreamIsCapturing | cuStreamIsCapturing
    (stream: Stream, answer: Out<i32>) {
        answer.set(stream.options().map(|_| 0)?)?;
    }
    #[ptsz]
    cuStreamGetCtx (stream: Stream, context: Out<usize>) {
        context.set(stream.options().map(|_| CONTEXT)?)?;
    }
    #[ptsz]
    cuStreamGetCtx_v2 (stream: Stream, context: Out<usize>, green: Out<usize>) {
        context.set_if_wanted(stream.options().map(|_| CONTEXT)?);
        green.set_if_wanted(0);
    }
    #[ptsz]
    cudaStreamWaitEvent | cuStreamWaitEvent (stream: Stream, handle: usize, flags: u32) {
        check_flags(flags, 1)?;
        queue::submit(stream.handle(), event(handle)?.ticket, Work::Quick(Box::new(|| ())))?;
    }
    #[ptsz]
    cudaStreamAddCallback | cuStreamAddCallback
    (stream: Stream, callback: Option<extern "C" fn(Stream, Code, usize)>, data: usize, flags: u32) {
        check_flags(flags, 0)?;
        let callback = callback.ok_or(Code::INVALID_VALUE)?;
        stream.submit(Work::Callback(Box::new(move || callback(stream, Code::SUCCESS, data))))?;
    }
    #[ptsz]
    cudaLaunchHostFunc | cuLaunchHostFunc (stream: Stream, callback: Option<extern "C" fn(usize)>, data: usize) {
        let callback = callback.ok_or(Code::INVALID_VALUE)?;
        stream.submit(Work::Callback(Box::new(move || callback(data))))?;
    }

    cudaEventCreate (handle: Out<usize>) {
        create_event(&handle, 0)?;
    }
    cudaEventCreateWithFlags | cuEventCreate (handle: Out<usize>, flags: u32) {
        create_event(&handle, flags)?;
    }
    cudaEventDestroy | cuEventDestroy_v2 (handle: usize) {
        EVENTS.lock().unwrap().remove(&handle).ok_or(Code::INVALID_HANDLE)?;
    }
    #[ptsz]
    cudaEventRecord | cuEventRecord (handle: usize, stream: Stream) {
        record(handle, stream)?;
    }
    #[ptsz]
    cudaEventRecordWithFlags | cuEventRecordWithFlags (handle: usize, stream: Stream, flags: u32) {
        check_flags(flags, 1).and_then(|()| record(handle, stream))?;
    }
    cudaEventQuery | cuEventQuery (handle: usize) {
        queue::query(event(handle)?.ticket.as_slice())?;
    }
    cudaEventSynchronize | cuEventSynchronize (handle: usize) {
        queue::wait(event(handle)?.ticket.as_slice())?;
    }
    cudaEventElapsedTime | cudaEventElapsedTime_v2 | cuEventElapsedTime | cuEventElapsedTime_v2
    (milliseconds: Out<f32>, start: usize, end: usize) {
        let time = |handle| {
            let event = event(handle)?;
            Code::INVALID_HANDLE.unless(event.is_timed && event.ticket.is_some())?;
            event.time.get().copied().ok_or(Code::NOT_READY)
        };
        let (start, end) = (time(start)?, time(end)?);
        milliseconds.set(((end - start).as_secs_f32() - (start - end).as_secs_f32()) * 1000.0)?;
    }
}
