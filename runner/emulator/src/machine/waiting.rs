//! Says where the threads are, for a kernel that has deadlocked or may be hanging.

use super::cluster::Cluster;
use super::warp::State;
use crate::code::launch::Launch;
use crate::code::op::Op;
use crate::code::source::Traces;
use crate::lanes;
use std::collections::BTreeMap;
use std::fmt::Write;

const MOST_GROUPS: usize = 8;

pub struct Whereabouts {
    /// A first line such as "64 threads: 32 wait at a barrier at test.cpp:9, ...", and then each group's call stack.
    pub text: String,
    pub has_lines: bool,
}

pub fn whereabouts<'a>(launch: &Launch, traces: &Traces, clusters: impl Iterator<Item = &'a Cluster>) -> Whereabouts {
    let program = &launch.entry.program;
    let (mut groups, mut threads) = (BTreeMap::new(), 0);
    for cluster in clusters {
        threads += cluster.live_threads;
        for (index, path) in
            cluster.warps.iter().enumerate().flat_map(|(index, warp)| warp.paths.iter().map(move |path| (index, path)))
        {
            let doing = match (path.state, path.step(program).op) {
                (State::Ready | State::Sleeping(_), _) => "run",
                (State::AtClusterBarrier, _) => "wait for their cluster",
                (State::AtBarrier, _) | (_, Op::Barrier { .. }) => "wait for their block",
                (State::Gathering | State::Converging, _) => "wait for their warp",
            };
            // The threads of a loop stand at several of its steps, but mostly on one line.
            let (count, ..) =
                groups.entry((doing, path.site())).or_insert((0, cluster, index, lanes::first(path.lanes)));
            *count += path.lanes.count_ones();
        }
    }
    let mut by_place: Vec<(u32, String, String, String)> = Vec::new();
    let mut has_lines = true;
    for ((doing, site), (count, cluster, warp, lane)) in groups {
        let backtrace = traces.backtrace(program, site);
        has_lines &= backtrace.has_lines();
        let place = format!("{doing} at {}", backtrace.place());
        match by_place.iter_mut().find(|group| group.1 == place) {
            Some(group) => group.0 += count,
            None => by_place.push((count, place, cluster.name_thread(launch, warp, lane), backtrace.lines())),
        }
    }
    by_place.sort_by_key(|group| std::cmp::Reverse(group.0));
    let summary: Vec<String> = by_place.iter().take(3).map(|(count, place, ..)| format!("{count} {place}")).collect();
    let mut text =
        format!("{threads} threads: {}{}", summary.join("; "), if by_place.len() > 3 { "; ..." } else { "" });
    for (count, place, thread, lines) in by_place.iter().take(MOST_GROUPS) {
        let _ = write!(text, "\n{count} {place}, such as {thread}{lines}");
    }
    Whereabouts { text, has_lines }
}
