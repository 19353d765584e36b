//! Puts a race into words.

use super::Race;
use super::event::{Event, Kind};
use super::rules::are_atomic_together;
use crate::checks::order::View;
use crate::checks::task::{Turn, Work};
use crate::code::access::Scope;
use crate::code::source::Traces;
use crate::error::Report;
use crate::lanes::WARP;

/// One of the two accesses.
struct Side {
    /// As in "write at test.cpp:12".
    brief: String,
    /// Who made it, and the call stack.
    full: String,
    has_lines: bool,
}

impl Race {
    /// `place` names the bytes, as in "byte 8 of shared variable `slots`".
    pub fn report(&self, view: &View, traces: &Traces, place: &str) -> Report {
        let [earlier, later] = [&self.earlier, &self.later].map(|(event, lane)| side(view, traces, event, *lane));
        let text = format!(
            "data race on {place}: {} and {}\nEarlier: {}\nLater: {}\n{}",
            earlier.brief,
            later.brief,
            earlier.full,
            later.full,
            self.advice(view),
        );
        Report { kind: "race", text, has_lines: earlier.has_lines && later.has_lines }
    }

    fn advice(&self, view: &View) -> String {
        let (earlier, later) = (&self.earlier.0, &self.later.0);
        let common = |scope: &Scope| view.are_within(*scope, earlier.agent, later.agent);
        let scope = Scope::ALL.into_iter().find(common).unwrap_or(Scope::Device).name();
        let pair = format!("a release after the earlier access and an acquire before the later, both at {scope} scope");
        let is_node = |event: &Event| view.tasks.get(event.agent.task()).turn.stream >= Turn::FIRST_BRANCH;
        if earlier.class.is_strong() && later.class.is_strong() && !are_atomic_together(view, earlier, later) {
            format!("The scope of one leaves out the other's thread. Both need {scope} scope or wider.")
        } else if earlier.agent.task() != later.agent.task() && are_kin(view, earlier, later) {
            "A kernel's child follows only its own stream and what its thread knew at the launch. Nothing but a tail launch follows \
             all of a kernel and its other children.".to_owned()
        } else if earlier.agent.task() != later.agent.task() && is_node(earlier) && is_node(later) {
            "Nothing orders the two nodes. Add an edge between them, or capture both from one stream.".to_owned()
        } else if earlier.agent.task() != later.agent.task() {
            "Nothing orders the two streams. Use one stream, cudaStreamWaitEvent, or a wait on the host.".to_owned()
        } else if !earlier.agent.is_warp() {
            "Nothing shows that the copy has ended. Wait for its group or its mbarrier first, and then synchronise with \
             any other thread that uses the data."
                .to_owned()
        } else if is_end(later) && !earlier.agent.is_in_block_of(later.agent) {
            format!("The memory must stay until all have used it. That takes a barrier, or {pair}.")
        } else if earlier.agent.is_in_block_of(later.agent) {
            let barrier = if earlier.agent.warp() == later.agent.warp() { "__syncwarp()" } else { "__syncthreads()" };
            format!("Nothing orders them. A {barrier} between them would, or {pair}.")
        } else {
            format!("Nothing orders the two blocks. It takes {pair}. A fence beside a relaxed atomic counts as either.")
        }
    }
}

/// Whether both belong to one launch from the host.
fn are_kin(view: &View, first: &Event, second: &Event) -> bool {
    let [first, second] = [first, second].map(|event| view.tasks.get(event.agent.task()).turn);
    (first.stream, first.number) == (second.stream, second.number)
}

/// The end of an allocation touches no particular bytes.
fn is_end(event: &Event) -> bool {
    event.class.bytes == 0
}

fn side(view: &View, traces: &Traces, event: &Event, lane: usize) -> Side {
    let task = view.tasks.get(event.agent.task());
    let verb = match event.class.kind {
        _ if is_end(event) => "end of the memory's life",
        Kind::Invalidation => "end of the mbarrier's life",

        Kind::Read => "read",
        Kind::Write | Kind::Signal | Kind::Rewrite | Kind::Echo => "write",
    };
    let stream = match task.turn.stream {
        1 => "the default stream".to_owned(),
        Turn::FIRST_BRANCH.. => "a graph".to_owned(),
        handle => format!("stream {handle:#x}"),
    };
    let (entry, shape) = match &task.work {
        Work::Kernel(entry, shape) => (entry, shape),
        Work::Call(call) => {
            return Side {
                brief: format!("{verb} by {call}"),
                full: format!("{verb} by {call} in {stream}"),
                has_lines: true,
            };
        }
    };
    let backtrace = traces.backtrace(&entry.program, event.site);
    let (block, ordering) = (event.agent.block(), event.class.ordering);
    let thread = event.agent.warp().map(|warp| shape.name_thread(block, warp * WARP + lane));
    let who = match thread {
        Some(thread) if is_end(event) || event.class.kind == Kind::Invalidation => format!("{verb}, in {thread}"),
        Some(thread) if event.agent.is_warp() => format!("{ordering} {verb} by {thread}"),
        Some(thread) => format!("{verb} by an asynchronous copy of {thread}"),
        None => format!("{verb} by an asynchronous copy that reports to block {}", shape.block_at(block)),
    };
    Side {
        brief: format!("{verb} at {}", backtrace.place()),
        full: format!("{who}, in {stream}{}", backtrace.lines()),
        has_lines: backtrace.has_lines(),
    }
}
