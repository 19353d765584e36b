//! Runs one launch, a little at a time: admits its clusters, and gives their warps turns.

use super::calls::Frames;
use super::cluster::Cluster;
use super::device_runtime::DeviceRuntime;
use super::family::Submitted;
use super::schedule::{Grant, Schedule, WarpId};
use super::turn::{Activity, JUMPS, Turn};
use super::waiting::whereabouts;
use super::warp::{Path, State};
use super::{MULTIPROCESSORS, THREADS_PER_MULTIPROCESSOR};
use crate::bus::Bus;
use crate::checks::clock::{Clock, MOST_BLOCKS, TaskId};
use crate::checks::task::{self, Task, Work};
use crate::code::launch::Launch;
use crate::error::{Cause, Code, Outcome, Report, Stop};
use crate::random::Random;
use std::cmp::Reverse;
use std::time::{Duration, Instant, SystemTime};

/// While the resident threads only wait, more are let in, up to about what the largest GPUs hold.
const MOST_RESIDENT_THREADS: u64 = 1 << 18;
const MOST_RESIDENT_BYTES: u64 = 1 << 30;
/// How long a grid that only polls leaves the processor to the host threads that it may be waiting for.
const REST: Duration = Duration::from_micros(50);
/// The runner ends a hanging test without warning, so a kernel says where its threads are after this long, and again
/// each time that its age has doubled.
const FIRST_NOTICE: Duration = Duration::from_secs(1);

pub enum Progress {
    Finished,
    /// It has more to do, but not before this time.
    Resume(Instant),
}

pub struct Grid {
    launch: Launch,
    task: Task,
    random: Random,
    activity: Activity,
    schedule: Schedule,
    frames: Frames,
    alarms: Vec<u64>,
    runtime: DeviceRuntime,
    started: Instant,
    next_notice: Duration,
    /// The resident clusters, each at a fixed place.
    places: Vec<Cluster>,
    vacant: Vec<u32>,
    admitted: u64,
    resident_limit: u64,
}

// SAFETY: the frames' counts are not atomic, but all that points to a frame lies within its grid and moves with it.
unsafe impl Send for Grid {}

impl Grid {
    /// `before` is all that happens before the launch.
    pub fn new(bus: &mut Bus, launch: Launch, turn: task::Turn, before: Clock) -> Outcome<Grid> {
        if launch.shape.grid.volume() > MOST_BLOCKS {
            return Err(Stop::unimplemented(format!("a grid of more than {MOST_BLOCKS} blocks")));
        }
        let epoch = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64);
        Ok(Grid {
            task: bus.checks.begin(Work::Kernel(launch.entry.clone(), launch.shape), turn, before)?,
            random: Random::new(bus.seed, launch.number),
            activity: Activity { epoch, ..Activity::default() },
            schedule: Schedule::new(launch.shape.grid.volume() * launch.shape.block.volume(), launch.entry.habits),
            frames: Frames::new(bus, &launch.entry),
            launch,
            alarms: Vec::new(),
            runtime: DeviceRuntime::default(),
            started: Instant::now(),
            next_notice: FIRST_NOTICE,
            places: Vec::new(),
            vacant: Vec::new(),
            admitted: 0,
            resident_limit: (MULTIPROCESSORS * THREADS_PER_MULTIPROCESSOR).into(),
        })
    }

    /// Runs for long enough to give each warp a few turns.
    pub fn advance(&mut self, bus: &mut Bus) -> Outcome<Progress> {
        self.admit(bus)?;
        (self.activity.changed, self.activity.polled) = (false, false);
        let until = self.activity.clock + 8_000 + 64 * self.schedule.runnable() as u64;
        let mut at_random = true;
        while self.activity.clock < until && self.wake_sleepers() {
            at_random = self.take_turn(bus, at_random)?;
        }
        if self.started.elapsed() > self.next_notice {
            self.next_notice *= 2;
            let found = whereabouts(&self.launch, &bus.checks.traces, self.places.iter());
            bus.checks.reports.push(Report { kind: "waiting", text: found.text, has_lines: found.has_lines });
        }
        // The clock may lag behind real time, but a timeout must not expire early.
        let mut resume = self.started + Duration::from_nanos(self.activity.clock);
        if self.schedule.runnable() == 0 && self.schedule.sleeping.is_empty() {
            if resume <= Instant::now() {
                return Ok(Progress::Finished);
            }
        } else if self.only_polls() {
            self.resident_limit = (self.resident_limit + self.resident_limit / 4).min(MOST_RESIDENT_THREADS);
            resume = resume.max(Instant::now() + REST);
        }
        Ok(Progress::Resume(resume))
    }

    pub fn task(&self) -> TaskId {
        self.task.id
    }

    pub fn submitted(&mut self) -> &mut Submitted {
        &mut self.runtime.submitted
    }

    /// Whether its threads did nothing but wait in the last `advance`.
    pub fn only_polls(&self) -> bool {
        self.activity.polled && !self.activity.changed
    }

    /// Returns what happens before the work that follows the launch.
    pub fn end(mut self, bus: &mut Bus) -> Clock {
        self.places.iter_mut().for_each(|cluster| cluster.residence.abandon(bus));
        if self.next_notice > FIRST_NOTICE {
            bus.checks.reports.push(Report { kind: "waiting", text: String::new(), has_lines: true });
        }
        bus.checks.end(self.task)
    }

    fn admit(&mut self, bus: &mut Bus) -> Outcome<()> {
        let (shape, entry) = (self.launch.shape, &self.launch.entry);
        let kernel = &entry.program.functions[entry.function];
        let blocks = u64::from(shape.blocks_in_cluster());
        let threads = blocks * shape.block.volume();
        let lane_bytes = 256 + 8 * u64::from(kernel.slots) + kernel.frame_bytes;
        let bytes = blocks * (5 * self.launch.shared_bytes() + shape.block.volume().next_multiple_of(32) * lane_bytes);
        let room = (self.resident_limit / threads).min(MOST_RESIDENT_BYTES / bytes).max(1);
        while ((self.places.len() - self.vacant.len()) as u64) < room && self.admitted < shape.clusters().volume() {
            let place = self.vacant.pop().unwrap_or(self.places.len() as u32);
            let warps = self.places.get_mut(place as usize).map(|ended| std::mem::take(&mut ended.warps));
            let cluster = Cluster::new(
                (bus, &self.launch, &self.task, &self.frames),
                self.admitted,
                warps.unwrap_or_default(),
                &mut self.random,
            )?;
            self.admitted += 1;
            match self.places.get_mut(place as usize) {
                Some(vacant) => *vacant = cluster,
                None => self.places.push(cluster),
            }
            self.enqueue_woken(place);
        }
        Ok(())
    }

    fn enqueue_woken(&mut self, place: u32) {
        let cluster = &mut self.places[place as usize];
        for warp in cluster.woken.drain(..) {
            let is_new = self.schedule.enqueue(WarpId { place, warp: warp as u32 }, &mut cluster.warps[warp]);
            cluster.prospects += u32::from(is_new);
        }
    }

    /// Returns whether a warp is ready. If all sleep, the clock skips ahead instead.
    fn wake_sleepers(&mut self) -> bool {
        while let Some(&Reverse((time, id))) = self.schedule.sleeping.peek() {
            if time > self.activity.clock {
                if self.schedule.runnable() == 0 {
                    self.activity.clock = time;
                }
                break;
            }
            self.schedule.sleeping.pop();
            let cluster = &mut self.places[id.place as usize];
            let warp = &mut cluster.warps[id.warp as usize];
            for path in warp.take_all(|path| path.state == State::Sleeping(time)) {
                warp.park(Path { state: State::Ready, ..path });
            }
            cluster.prospects -= 1;
            cluster.woken.push(id.warp as usize);
            self.enqueue_woken(id.place);
        }
        self.schedule.runnable() > 0
    }

    /// Returns whether the warp could have gone on.
    fn take_turn(&mut self, bus: &mut Bus, at_random: bool) -> Outcome<bool> {
        let id = self.schedule.pick(at_random, &mut self.random);
        let (cluster, index, program) =
            (&mut self.places[id.place as usize], id.warp as usize, &*self.launch.entry.program);
        cluster.prospects -= 1;
        cluster.warps[index].is_queued = false;
        self.activity.clock += 1;
        let mut is_preempted = true;
        if let Some(Grant { path, accesses, is_parted }) =
            self.schedule.grant(&mut cluster.warps[index], program, &mut self.random)
        {
            let mut turn = Turn {
                launch: &self.launch,
                program,
                task: &mut self.task,
                bus,
                random: &mut self.random,
                activity: &mut self.activity,
                frames: &mut self.frames,
                index,
                rank: index / cluster.warps_per_block,
                number: index % cluster.warps_per_block,
                cluster,
                path,
                accesses,
                jumps: JUMPS,
                alarms: &mut self.alarms,
                runtime: &mut self.runtime,
            };
            turn.end_convergence(true);
            is_preempted = turn.run(is_parted)?;
        }
        cluster.prospects += self.alarms.len() as u32;
        self.schedule.sleeping.extend(self.alarms.drain(..).map(|time| Reverse((time, id))));
        cluster.woken.push(index);
        self.enqueue_woken(id.place);

        let cluster = &self.places[id.place as usize];
        if cluster.prospects == 0 && cluster.live_threads > 0 {
            let found = whereabouts(&self.launch, &bus.checks.traces, std::iter::once(cluster));
            let mut stop = Stop::new(Cause::Deadlock, Code::LAUNCH_FAILURE, format!("deadlock: {}", found.text));
            stop.has_lines = found.has_lines;
            return Err(stop);
        }
        if cluster.prospects == 0 {
            self.vacant.push(id.place);
            self.admit(bus)?;
        }
        // A warp that is left with lanes that only spin must not take the next turn too.
        Ok(is_preempted || self.places[id.place as usize].warps[index].paths.iter().any(|path| path.is_idle))
    }
}
