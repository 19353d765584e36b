//! Runs one launch: admits its clusters, and picks threads at random, by the seed, for turns of random length.

use super::address::Parameters;
use super::cluster::Cluster;
use super::code::Pause;
use super::thread::{Activity, Cpu, Registers};
use super::{Launch, Outcome};
use crate::error::{Cause, Code, Stop};
use crate::memory::MEMORY;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::time::{Duration, Instant, SystemTime};

pub const MULTIPROCESSORS: u32 = 4;
pub const THREADS_PER_MULTIPROCESSOR: u32 = 2048;
/// While the resident threads only wait, more are let in, up to about what the largest GPUs hold.
const MOST_RESIDENT_THREADS: u64 = 1 << 18;
const MOST_RESIDENT_BYTES: u64 = 1 << 30;

/// The masks from which a turn's number of accesses is drawn. Half of the turns end after one, which is what separates
/// a load from the compare-and-swap behind it; the long turns let a contended loop get through, and keep the speed up.
const TURN_MASKS: [u32; 8] = [0, 0, 0, 1, 3, 7, 31, 127];
const LONE_TURN: u32 = 256;
/// Turns of one access are slow, so a launch has only so many in convoys, and a thread so many at a stretch.
const CONVOY_TURNS: u32 = 1 << 21;
const CONVOY_STRETCH: u32 = 512;
/// How long a grid that only polls leaves the processor to the host threads that it may be waiting for.
const REST: Duration = Duration::from_micros(50);

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ThreadId {
    place: u32,
    thread: u32,
}

pub enum Progress {
    Finished,
    /// It has more to do, but not before this time.
    Resume(Instant),
}

pub struct Grid {
    launch: Launch,
    random: Random,
    activity: Activity,
    started: Instant,
    epoch: u64,
    /// The resident clusters, each at a fixed place.
    places: Vec<Cluster>,
    vacant: Vec<u32>,
    admitted: u64,
    resident_limit: u64,
    ready: Vec<ThreadId>,
    /// Threads that left a barrier together, and the turns that each has had since. They keep in step, as on a GPU,
    /// until they next synchronise: some of libcu++'s tests have races that only this hides. Odd seeds have no convoys.
    convoy: VecDeque<(ThreadId, u32)>,
    convoy_turns_left: u32,
    /// By the time on the grid's clock at which they wake.
    sleeping: BinaryHeap<Reverse<(u64, ThreadId)>>,
}

impl Grid {
    pub fn new(launch: Launch) -> Grid {
        Grid {
            random: Random(Random(launch.seed).draw() ^ Random(!launch.number).draw()),
            convoy: VecDeque::new(),
            convoy_turns_left: if launch.seed.is_multiple_of(2) { CONVOY_TURNS } else { 0 },
            launch,
            activity: Activity::default(),
            started: Instant::now(),
            epoch: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64),
            places: Vec::new(),
            vacant: Vec::new(),
            admitted: 0,
            resident_limit: (MULTIPROCESSORS * THREADS_PER_MULTIPROCESSOR).into(),
            ready: Vec::new(),
            sleeping: BinaryHeap::new(),
        }
    }

    /// Runs for long enough to give each thread a few turns.
    pub fn advance(&mut self) -> Outcome<Progress> {
        self.admit()?;
        (self.activity.changed, self.activity.polled) = (false, false);
        let until = self.activity.clock + 16_000 + 64 * self.runnable() as u64;
        while self.activity.clock < until && self.wake_sleepers() {
            self.take_turn()?;
        }
        // The clock may lag behind real time, but a timeout must not expire early.
        let mut resume = self.started + Duration::from_nanos(self.activity.clock);
        if self.runnable() == 0 && self.sleeping.is_empty() {
            if resume <= Instant::now() {
                return Ok(Progress::Finished);
            }
        } else if self.activity.polled && !self.activity.changed {
            self.resident_limit = (self.resident_limit + self.resident_limit / 4).min(MOST_RESIDENT_THREADS);
            resume = resume.max(Instant::now() + REST);
        }
        Ok(Progress::Resume(resume))
    }

    fn admit(&mut self) -> Outcome<()> {
        let launch = &self.launch;
        let kernel = &launch.program.functions[launch.kernel];
        let blocks = launch.cluster_shape().volume();
        let threads = blocks * launch.block.volume();
        let bytes = blocks * launch.shared_bytes() + threads * (256 + 8 * u64::from(kernel.slots) + kernel.frame_bytes);
        let room = (self.resident_limit / threads).min(MOST_RESIDENT_BYTES / bytes).max(1);
        while ((self.places.len() - self.vacant.len()) as u64) < room && self.admitted < self.launch.clusters().volume()
        {
            let cluster = Cluster::new(&self.launch, self.admitted)?;
            self.admitted += 1;
            let place = self.vacant.pop().unwrap_or(self.places.len() as u32);
            match self.places.get_mut(place as usize) {
                Some(vacant) => *vacant = cluster,
                None => self.places.push(cluster),
            }
            self.collect_woken(place, false);
        }
        Ok(())
    }

    fn runnable(&self) -> usize {
        self.ready.len() + self.convoy.len()
    }

    fn collect_woken(&mut self, place: u32, together: bool) {
        let woken = self.places[place as usize].woken.drain(..).map(|thread| ThreadId { place, thread: thread as u32 });
        if together && woken.len() > 1 && self.convoy_turns_left > 0 {
            self.convoy.extend(woken.map(|id| (id, 0)));
        } else {
            self.ready.extend(woken);
        }
    }

    /// Returns whether a thread is ready. If all sleep, the clock skips ahead instead.
    fn wake_sleepers(&mut self) -> bool {
        while let Some(&Reverse((time, id))) = self.sleeping.peek() {
            if time > self.activity.clock {
                if self.runnable() == 0 {
                    self.activity.clock = time;
                }
                break;
            }
            self.sleeping.pop();
            self.ready.push(id);
        }
        self.runnable() > 0
    }

    /// Takes a thread out of line. Gives its accesses for this turn, and its earlier turns if it is in a convoy.
    fn pick(&mut self) -> (ThreadId, u32, Option<u32>) {
        if let Some((id, turns)) = self.convoy.pop_front() {
            self.convoy_turns_left = self.convoy_turns_left.saturating_sub(1);
            return (id, 1, Some(turns));
        }
        let dice = self.random.draw();
        let id = self.ready.swap_remove((((dice >> 32) * self.ready.len() as u64) >> 32) as usize);
        let alone = self.ready.is_empty() && self.sleeping.is_empty();
        (id, if alone { LONE_TURN } else { 1 + ((dice as u32 >> 3) & TURN_MASKS[dice as usize % 8]) }, None)
    }

    fn take_turn(&mut self) -> Outcome<()> {
        let (id, accesses, convoy_turns) = self.pick();
        let parameters = Parameters { start: self.launch.parameters.start(), size: self.launch.parameters.size() };
        let cluster = &mut self.places[id.place as usize];
        let mut cpu = Cpu {
            launch: &self.launch,
            memory: &MEMORY,
            activity: &mut self.activity,
            registers: Registers::NONE,
            parameters,
            shared: cluster.shared_memory(),
            cluster: cluster.id,
            thread: &mut cluster.threads[id.thread as usize],
            epoch: self.epoch,
            in_convoy: convoy_turns.is_some(),
        };
        let pause = cpu.run(accesses).map_err(|mut stop| {
            if stop.code != Code::ASSERT {
                stop.text = format!("{} {}", stop.text, cpu.thread.describe(cpu.launch, cpu.cluster));
            }
            stop
        })?;

        cluster.pause(id.thread as usize, pause);
        if let Some(thread) = cluster.deadlocked() {
            let place = thread.describe(&self.launch, cluster.id);
            let text = format!("deadlock: {} threads wait for each other, the first {place}", cluster.live);
            return Err(Box::new(Stop { code: Code::LAUNCH_FAILURE, cause: Cause::Deadlock, text }));
        }
        let finished = cluster.live == 0;
        if !cluster.woken.is_empty() {
            self.collect_woken(id.place, true);
        }
        match (pause, convoy_turns) {
            (Pause::Preempted, Some(turns @ ..CONVOY_STRETCH)) => self.convoy.push_back((id, turns + 1)),
            (Pause::Preempted | Pause::Scatter | Pause::ClusterArrive, _) => self.ready.push(id),
            (Pause::Sleep { nanoseconds }, _) => {
                self.sleeping.push(Reverse((self.activity.clock + u64::from(nanoseconds), id)));
            }
            (Pause::Exit, _) => self.activity.changed = true,
            (Pause::Collective | Pause::ClusterWait, _) => {}
        }
        if finished {
            self.vacant.push(id.place);
            self.admit()?;
        }
        Ok(())
    }
}
