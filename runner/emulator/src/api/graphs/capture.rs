//! Stream capture, which turns the work given to streams into the nodes of a graph.

use super::edges::{EdgeData, refuse_special, with_edge_data};
use super::{Action, Graphs, graphs};
use crate::api::operation::Operation;
use crate::api::streams::Stream;
use crate::api::{In, Out, Status, new_handle};
use crate::error::Code;
use crate::queue::{self, LEGACY};
use crate::toolkit;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

/// `cudaStreamCaptureMode`
const GLOBAL: u32 = 0;
const RELAXED: u32 = 2;

/// `cudaStreamCaptureStatus`
const NOT_CAPTURING: u32 = 0;
const ACTIVE: u32 = 1;
const INVALIDATED: u32 = 2;

thread_local! {
    static MODE: Cell<u32> = const { Cell::new(GLOBAL) };
}

fn this_thread() -> libc::pthread_t {
    // SAFETY: the call has no preconditions.
    unsafe { libc::pthread_self() }
}

struct Capture {
    graph: usize,
    /// Whether the program gave the graph, and keeps it whatever happens.
    is_borrowed: bool,
    /// The stream on which it began.
    origin: usize,
    thread: libc::pthread_t,
    mode: u32,
    is_spoilt: bool,
    /// The nodes that the program has taken out of a stream's dependencies, and that so need not be joined.
    dropped: Vec<usize>,
}

/// Where a stream or an event stands in a capture.
#[derive(Clone)]
pub struct Point {
    capture: usize,
    /// The nodes that come before it.
    dependencies: Vec<usize>,
}

impl Point {
    fn follow(&mut self, nodes: &[usize]) {
        for node in nodes {
            if !self.dependencies.contains(node) {
                self.dependencies.push(*node);
            }
        }
    }
}

#[derive(Default)]
pub struct Captures {
    active: BTreeMap<usize, Capture>,
    /// By the streams that take part.
    points: BTreeMap<usize, Point>,
    /// The edge data that a query returns. It is replaced by a longer one if need be, and never freed.
    zeroes: &'static [EdgeData],
}

impl Captures {
    pub fn has(&self, stream: usize) -> bool {
        self.points.contains_key(&stream)
    }

    pub(super) fn is_building(&self, graph: usize) -> bool {
        self.active.values().any(|capture| capture.graph == graph)
    }

    /// Spoils the captures that `picks` chooses, and gives the error if there were any.
    fn spoil(&mut self, error: Code, picks: impl Fn(usize, &Capture) -> bool) -> Status {
        let picked = self.active.iter_mut().filter(|(id, capture)| picks(**id, capture));
        error.unless(picked.map(|(_, capture)| capture.is_spoilt = true).count() == 0)
    }

    pub fn spoil_that_of(&mut self, stream: usize, error: Code) -> Code {
        let own = self.points.get(&stream).map(|point| point.capture);
        let _ = self.spoil(error, |id, _| Some(id) == own);
        error
    }

    /// The captures with a stream that the default stream would have to wait for.
    fn blocking(&self) -> Vec<usize> {
        let blocks = |stream| queue::stream_options(stream).is_ok_and(|options| options.waits_for_legacy());
        self.points.iter().filter(|(stream, _)| blocks(**stream)).map(|(_, point)| point.capture).collect()
    }

    /// Checks that work can really be given to the stream, or waited for.
    pub fn admit_use(&mut self, stream: usize) -> Status {
        if self.has(stream) {
            return Err(self.spoil_that_of(stream, Code::CAPTURE_UNSUPPORTED));
        }
        let blocking = if stream == LEGACY { self.blocking() } else { Vec::new() };
        self.spoil(Code::CAPTURE_IMPLICIT, |id, _| blocking.contains(&id))
    }

    /// The error for a host that waits for an event which was last recorded in a capture.
    pub fn refuse_wait_for(&mut self, point: &Point) -> Code {
        self.spoil(Code::CAPTURED_EVENT, |id, _| id == point.capture).err().unwrap_or(Code::INVALID_VALUE)
    }

    pub fn point_of(&self, stream: usize) -> Result<Option<Point>, Code> {
        let point = self.points.get(&stream);
        Code::CAPTURE_INVALIDATED.unless(point.is_none_or(|point| !self.active[&point.capture].is_spoilt))?;
        Ok(point.cloned())
    }

    fn status(&self, stream: Stream) -> Result<u32, Code> {
        stream.check()?;
        Code::CAPTURE_IMPLICIT.unless(stream.handle() != LEGACY || self.blocking().is_empty())?;
        Ok(self.point_of(stream.handle()).map_or(INVALIDATED, |point| point.map_or(NOT_CAPTURING, |_| ACTIVE)))
    }
}

/// For a call such as `cudaMalloc`, whose effect a graph would not repeat.
pub fn admit_unsafe_call() -> Status {
    let forbids = |capture: &Capture| match MODE.get() {
        RELAXED => false,
        _ if capture.thread == this_thread() => capture.mode != RELAXED,
        mode => mode == GLOBAL && capture.mode == GLOBAL,
    };
    graphs().captures.spoil(Code::CAPTURE_UNSUPPORTED, |_, capture| forbids(capture))
}

pub fn admit_wait_for_device() -> Status {
    graphs().captures.spoil(Code::CAPTURE_UNSUPPORTED, |_, _| true)
}

/// Adds a node for a stream that is being captured.
pub fn add(graphs: &mut Graphs, stream: usize, operation: Operation) -> Status {
    let Point { capture, dependencies } = graphs.captures.point_of(stream)?.ok_or(Code::ILLEGAL_STATE)?;
    let node = graphs.add(graphs.captures.active[&capture].graph, &dependencies, Action::Run(operation))?;
    graphs.captures.points.insert(stream, Point { capture, dependencies: vec![node] });
    Ok(())
}

/// Has the stream wait for a captured event, which draws it into that capture.
pub fn follow(stream: usize, event: &Point) -> Status {
    let captures = &mut graphs().captures;
    Code::CAPTURE_INVALIDATED.unless(!captures.active.get(&event.capture).ok_or(Code::INVALID_VALUE)?.is_spoilt)?;
    if stream == LEGACY {
        return captures.spoil(Code::CAPTURE_IMPLICIT, |id, _| id == event.capture);
    }
    let point = captures.points.entry(stream).or_insert_with(|| event.clone());
    let both = [point.capture, event.capture];
    if point.capture != event.capture {
        return captures.spoil(Code::CAPTURE_MERGE, |id, _| both.contains(&id));
    }
    point.follow(&event.dependencies);
    Ok(())
}

/// For a stream that is destroyed. A capture that began on it could never be ended, and so ends now.
pub fn abandon(stream: usize) {
    let mut graphs = graphs();
    let begun = graphs.captures.active.iter().find(|(_, capture)| capture.origin == stream).map(|(&id, _)| id);
    if let Some(id) = begun {
        graphs.captures.spoil_that_of(stream, Code::CAPTURE_INVALIDATED);
        let _ = finish(&mut graphs, id);
    }
}

/// Begins in a new graph, unless one is given.
fn begin(stream: Stream, graph: Option<usize>, dependencies: &[usize], mode: u32) -> Status {
    stream.check().and(Code::INVALID_VALUE.unless(mode <= RELAXED))?;
    let (origin, mut graphs) = (stream.handle(), graphs());
    Code::CAPTURE_UNSUPPORTED.unless(origin != LEGACY)?;
    Code::ILLEGAL_STATE.unless(!graphs.captures.has(origin))?;
    let (is_borrowed, graph, id) = (graph.is_some(), graph.unwrap_or_else(|| graphs.create()), new_handle());
    graphs.check_members(graph, dependencies)?;
    let capture =
        Capture { graph, is_borrowed, origin, thread: this_thread(), mode, is_spoilt: false, dropped: Vec::new() };
    graphs.captures.active.insert(id, capture);
    graphs.captures.points.insert(origin, Point { capture: id, dependencies: dependencies.to_vec() });
    Ok(())
}

/// Ends the capture, and returns its graph if all its streams have been joined to the first.
fn finish(graphs: &mut Graphs, id: usize) -> Result<usize, Code> {
    let capture = graphs.captures.active.remove(&id).ok_or(Code::ILLEGAL_STATE)?;
    let points: BTreeMap<_, _> = graphs.captures.points.extract_if(.., |_, point| point.capture == id).collect();
    let mut pending = [&points[&capture.origin].dependencies[..], &capture.dropped].concat();
    let mut joined = BTreeSet::new();
    while let Some(node) = pending.pop() {
        if joined.insert(node) {
            pending.extend(&graphs.nodes[&node].dependencies);
        }
    }
    let is_joined = points.values().flat_map(|point| &point.dependencies).all(|node| joined.contains(node));
    let status = Code::CAPTURE_INVALIDATED.unless(!capture.is_spoilt).and(Code::CAPTURE_UNJOINED.unless(is_joined));
    if status.is_err() && !capture.is_borrowed {
        graphs.discard(capture.graph);
    }
    status.map(|()| capture.graph)
}

/// `lists` are where the program wants the edge data of the dependencies, and their count.
fn describe(stream: Stream, status: Out<u32>, [id, graph, nodes]: [Out<usize>; 3], lists: [usize; 2]) -> Status {
    let [data, count] = lists.map(|address| Out(address as *mut usize));
    Code::INVALID_VALUE.unless(nodes.is_wanted() || !data.is_wanted())?;
    let captures = &mut graphs().captures;
    status.set(captures.status(stream)?)?;
    if let Some(Point { capture, dependencies }) = captures.points.get(&stream.handle()) {
        if captures.zeroes.len() < dependencies.len() {
            captures.zeroes = vec![0; 2 * dependencies.len()].leak();
        }
        id.set_if_wanted(*capture);
        graph.set_if_wanted(captures.active[capture].graph);
        nodes.set_if_wanted(dependencies.as_ptr() as usize);
        data.set_if_wanted(if dependencies.is_empty() { 0 } else { captures.zeroes.as_ptr() as usize });
        count.set_if_wanted(dependencies.len());
    }
    Ok(())
}

fn update_dependencies(stream: Stream, nodes: In<usize>, [data, count, flags]: [usize; 3]) -> Status {
    const REPLACE: u32 = 1;
    stream.check().and(Code::INVALID_VALUE.unless(flags as u32 <= REPLACE))?;
    refuse_special(In(data as _), count)?;
    let mut graphs = graphs();
    let mut point = graphs.captures.point_of(stream.handle())?.ok_or(Code::ILLEGAL_STATE)?;
    graphs.check_members(graphs.captures.active[&point.capture].graph, nodes.slice(count)?)?;
    if let Some(capture) = graphs.captures.active.get_mut(&point.capture).filter(|_| flags as u32 == REPLACE) {
        capture.dropped.append(&mut point.dependencies);
    }
    point.follow(nodes.slice(count)?);
    graphs.captures.points.insert(stream.handle(), point);
    Ok(())
}

calls! {
    #[ptsz]
    cudaStreamBeginCapture | cuStreamBeginCapture_v2 (stream: Stream, mode: u32) {
        begin(stream, None, &[], mode)?;
    }
    #[ptsz]
    cudaStreamBeginCaptureToGraph | cuStreamBeginCaptureToGraph
    (stream: Stream, graph: usize, dependencies: In<usize>, data: In<EdgeData>, count: usize, mode: u32) {
        refuse_special(data, count)?;
        begin(stream, Some(graph), dependencies.slice(count)?, mode)?;
    }
    #[ptsz]
    cudaStreamEndCapture | cuStreamEndCapture (stream: Stream, graph: Out<usize>) {
        stream.check()?;
        graph.set_if_wanted(0);
        let (stream, mut graphs) = (stream.handle(), graphs());
        let id = graphs.captures.points.get(&stream).ok_or(Code::ILLEGAL_STATE)?.capture;
        let capture = &graphs.captures.active[&id];
        Code::CAPTURE_UNMATCHED.unless(capture.origin == stream)?;
        Code::CAPTURE_WRONG_THREAD.unless(capture.mode == RELAXED || capture.thread == this_thread())?;
        graph.set_if_wanted(finish(&mut graphs, id)?);
    }
    #[ptsz]
    cudaStreamIsCapturing | cuStreamIsCapturing (stream: Stream, status: Out<u32>) {
        status.set(graphs().captures.status(stream)?)?;
    }
    cudaThreadExchangeStreamCaptureMode | cuThreadExchangeStreamCaptureMode (mode: Out<u32>) {
        let wanted = *mode.given()?;
        Code::INVALID_VALUE.unless(wanted <= RELAXED).and_then(|()| mode.set(MODE.replace(wanted)))?;
    }

    #[ptsz]
    cudaStreamGetCaptureInfo_v2 | cuStreamGetCaptureInfo_v2
    (stream: Stream, status: Out<u32>, id: Out<usize>, graph: Out<usize>, nodes: Out<usize>, count: usize) {
        describe(stream, status, [id, graph, nodes], [0, count])?;
    }
    #[ptsz]
    cudaStreamGetCaptureInfo_v3 | cuStreamGetCaptureInfo_v3 (
        stream: Stream, status: Out<u32>, id: Out<usize>, graph: Out<usize>,
        nodes: Out<usize>, data: usize, count: usize
    ) {
        describe(stream, status, [id, graph, nodes], [data, count])?;
    }
    // Toolkit 12 has this name for a form that ends after the id, and toolkit 13 for the third form.
    #[ptsz]
    cudaStreamGetCaptureInfo (
        stream: Stream, status: Out<u32>, id: Out<usize>, graph: Out<usize>,
        nodes: Out<usize>, data: usize, count: usize
    ) {
        let unwanted = Out(std::ptr::null_mut());
        match toolkit::is_12()? {
            true => describe(stream, status, [id, unwanted, unwanted], [0, 0])?,
            false => describe(stream, status, [id, graph, nodes], [data, count])?,
        }
    }

    #[ptsz]
    cuStreamUpdateCaptureDependencies (stream: Stream, nodes: In<usize>, count: usize, flags: usize) {
        update_dependencies(stream, nodes, [0, count, flags])?;
    }
    #[ptsz]
    cudaStreamUpdateCaptureDependencies_v2 | cuStreamUpdateCaptureDependencies_v2
    (stream: Stream, nodes: In<usize>, data: usize, count: usize, flags: usize) {
        update_dependencies(stream, nodes, [data, count, flags])?;
    }
    #[ptsz]
    cudaStreamUpdateCaptureDependencies (stream: Stream, nodes: In<usize>, third: usize, fourth: usize, fifth: usize) {
        update_dependencies(stream, nodes, with_edge_data([third, fourth, fifth])?)?;
    }
}
