//! Streams and host callbacks.

use super::context::{self, Resource};
use super::graphs::{capture, graphs};
use super::launches::AttributeValue;
use super::operation::{HostCall, Operation, Place};
use super::{IS_PER_THREAD, In, Out, Status, check_flags};
use crate::error::Code;
use crate::queue::{self, LEGACY, StreamOptions, Ticket, Work};
use std::collections::BTreeMap;
use std::sync::Mutex;

const HIGHEST_PRIORITY: i32 = -5;

/// As the program passes it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Stream(pub(super) usize);

impl Stream {
    /// The stream of a call that takes none. Such a call may wait, and so cannot be captured.
    pub fn default_for_waiting() -> Result<Stream, Code> {
        Stream(0).place().map(|_| Stream(0))
    }

    /// The queue's name for it.
    pub fn handle(self) -> usize {
        const PER_THREAD: usize = 2;
        thread_local!(static OWN: usize = queue::create_stream(StreamOptions::default()));
        match self.0 {
            0 if !IS_PER_THREAD.get() => LEGACY,
            0 | PER_THREAD => OWN.with(|own| *own),
            handle => handle,
        }
    }

    pub fn is_captured(self) -> bool {
        graphs().captures.has(self.handle())
    }

    /// Submits the operation. If the stream is being captured, adds it to the graph instead and returns no ticket.
    pub fn enqueue(self, operation: Operation) -> Result<Option<Ticket>, Code> {
        // The lock also keeps the operation from landing among the nodes of a graph that another thread launches.
        let (stream, mut graphs) = (self.handle(), graphs());
        if graphs.captures.has(stream) {
            return capture::add(&mut graphs, stream, operation).map(|()| None);
        }
        graphs.captures.admit_use(stream)?;
        operation.submit(Place { stream, after: &[] }).map(Some)
    }

    /// For work that cannot be captured.
    pub fn place(self) -> Result<Place<'static>, Code> {
        let stream = self.handle();
        graphs().captures.admit_use(stream).map(|()| Place { stream, after: &[] })
    }

    /// Refuses a stream that was destroyed or never made.
    pub fn check(self) -> Status {
        self.options().map(drop)
    }

    fn options(self) -> Result<StreamOptions, Code> {
        queue::stream_options(self.handle())
    }

    pub fn context(self) -> Result<usize, Code> {
        self.check().map(|()| context::owner(Resource::Stream(self.0)))
    }
}

pub fn create(result: Out<usize>, flags: u32, priority: i32) -> Status {
    check_flags(flags, 1)?;
    let handle = queue::create_stream(StreamOptions { flags, priority: priority.clamp(HIGHEST_PRIORITY, 0) });
    context::own(Resource::Stream(handle));
    result.set(handle)
}

/// Those that the program has set, by stream and number. They concern caches and waiting, and have no effect.
static ATTRIBUTES: Mutex<BTreeMap<(usize, u32), AttributeValue>> = Mutex::new(BTreeMap::new());
const PRIORITY: u32 = 8;

fn attribute_key(stream: Stream, attribute: u32) -> Result<(usize, u32), Code> {
    stream.check()?;
    Code::INVALID_VALUE.unless([1, 3, PRIORITY, 9, 10, 16].contains(&attribute)).map(|()| (stream.handle(), attribute))
}

calls! {
    cudaStreamCreate (stream: Out<usize>) {
        create(stream, 0, 0)?;
    }
    cudaStreamCreateWithFlags | cuStreamCreate (stream: Out<usize>, flags: u32) {
        create(stream, flags, 0)?;
    }
    cudaStreamCreateWithPriority | cuStreamCreateWithPriority (stream: Out<usize>, flags: u32, priority: i32) {
        create(stream, flags, priority)?;
    }
    cudaDeviceGetStreamPriorityRange | cuCtxGetStreamPriorityRange (least: Out<i32>, greatest: Out<i32>) {
        least.set_if_wanted(0);
        greatest.set_if_wanted(HIGHEST_PRIORITY);
    }
    cudaStreamDestroy | cuStreamDestroy_v2 (stream: Stream) {
        queue::destroy_stream(stream.0)?;
        context::disown(Resource::Stream(stream.0));
        capture::abandon(stream.0);
    }
    #[ptsz]
    cudaStreamSynchronize | cuStreamSynchronize (stream: Stream) {
        queue::wait(&queue::stream_tickets(stream.place()?.stream)?)?;
    }
    #[ptsz]
    cudaStreamQuery | cuStreamQuery (stream: Stream) {
        queue::query(&queue::stream_tickets(stream.place()?.stream)?)?;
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
        stream.check().and_then(|()| id.set(stream.handle()))?;
    }
    #[ptsz]
    cudaStreamGetDevice | cuStreamGetDevice (stream: Stream, device: Out<i32>) {
        stream.check().and_then(|()| device.set(0))?;
    }
    #[ptsz]
    cuStreamGetCtx (stream: Stream, context: Out<usize>) {
        context.set(stream.context()?)?;
    }
    #[ptsz]
    cudaStreamSetAttribute | cuStreamSetAttribute (stream: Stream, attribute: u32, value: In<AttributeValue>) {
        ATTRIBUTES.lock().unwrap().insert(attribute_key(stream, attribute)?, *value.get()?);
    }
    #[ptsz]
    cudaStreamGetAttribute | cuStreamGetAttribute (stream: Stream, attribute: u32, value: Out<AttributeValue>) {
        let mut default = AttributeValue::default();
        default[0] = if attribute == PRIORITY { stream.options()?.priority as u32 } else { 0 };
        value.set(ATTRIBUTES.lock().unwrap().get(&attribute_key(stream, attribute)?).copied().unwrap_or(default))?;
    }
    #[ptsz]
    cudaStreamAddCallback | cuStreamAddCallback
    (stream: Stream, callback: Option<extern "C" fn(Stream, Code, usize)>, data: usize, flags: u32) {
        check_flags(flags, 0)?;
        let callback = callback.ok_or(Code::INVALID_VALUE)?;
        stream.place()?.submit(Work::Callback(Box::new(move || callback(stream, Code::SUCCESS, data))))?;
    }
    // The second form also says how the driver's thread should wait.
    #[ptsz]
    cudaLaunchHostFunc | cuLaunchHostFunc | cudaLaunchHostFunc_v2 | cuLaunchHostFunc_v2
    (stream: Stream, function: Option<extern "C" fn(usize)>, data: usize) {
        stream.enqueue(HostCall { function, data }.checked()?)?;
    }
}
