//! One warp's turn on the processor.

use super::calls::Frames;
use super::cluster::Cluster;
use super::device_runtime::DeviceRuntime;
use super::warp::{Path, Registers, State, Warp};
use crate::bus::{Bus, Port};
use crate::checks::task::Task;
use crate::code::Program;
use crate::code::launch::Launch;
use crate::code::op::Slot;
use crate::error::{Cause, Code, Outcome, Stop};
use crate::lanes;
use crate::random::Random;

/// A warp that loops without a strong access still yields, after this many jumps and calls.
pub const JUMPS: u32 = 512;

/// What the warps of a grid have done lately.
#[derive(Default)]
pub struct Activity {
    /// Nanoseconds since the launch. It advances with the work done, so that timeouts and backoff follow the seed.
    pub clock: u64,
    /// The wall clock at the launch, in nanoseconds.
    pub epoch: u64,
    /// Something happened that another thread could be waiting for.
    pub changed: bool,
    pub polled: bool,
}

/// What follows a step.
#[derive(PartialEq)]
pub enum Flow {
    /// The path goes on.
    Go,
    /// The path has been parked or has exited, and another of the warp may go on.
    Switch,
    /// The path has been parked, and the turn is over.
    Yield,
}

/// A warp while it runs, and all that it can reach.
pub struct Turn<'a> {
    pub launch: &'a Launch,
    pub program: &'a Program,
    pub task: &'a mut Task,
    pub bus: &'a mut Bus,
    pub random: &'a mut Random,
    pub activity: &'a mut Activity,
    pub frames: &'a mut Frames,
    pub cluster: &'a mut Cluster,
    /// The warp's place in the cluster, which is the rank of its block and its number there.
    pub index: usize,
    pub rank: usize,
    pub number: usize,
    pub path: Path,
    /// The strong accesses and the jumps that it may still make.
    pub accesses: u32,
    pub jumps: u32,
    /// The times at which the paths that fell asleep will wake.
    pub alarms: &'a mut Vec<u64>,
    pub runtime: &'a mut DeviceRuntime,
}

impl Turn<'_> {
    /// Returns whether it could have gone on. `is_parted` says that lanes were left behind at the first step, and must
    /// not be joined again before it.
    pub fn run(&mut self, is_parted: bool) -> Outcome<bool> {
        self.run_paths(is_parted).map_err(|stop| self.locate(stop))
    }

    fn run_paths(&mut self, is_parted: bool) -> Outcome<bool> {
        let mut flow = if is_parted { self.effect()? } else { Flow::Go };
        loop {
            flow = match flow {
                Flow::Go => self.run_steps()?,
                Flow::Yield => return Ok(true),
                Flow::Switch => {
                    // The lanes that were left behind wait for a turn of their own.
                    self.accesses = if is_parted { 0 } else { self.accesses };
                    self.end_convergence(false);
                    let Some(path) = self.warp().take_hindmost(|path| !path.is_idle) else { return Ok(false) };
                    self.path = path;
                    Flow::Go
                }
            };
        }
    }

    /// Adds the thread, the instruction and the call stack.
    #[cold]
    fn locate(&self, mut stop: Box<Stop>) -> Box<Stop> {
        let lane = stop.lane.unwrap_or(lanes::first(self.path.lanes));
        let backtrace = self.bus.checks.traces.backtrace(self.program, self.path.site());
        if stop.code != Code::ASSERT {
            let thread = self.cluster.name_thread(self.launch, self.index, lane);
            stop.text = format!("{} at {}, {thread}", stop.text, backtrace.place());
            stop.has_lines = backtrace.has_lines();
        }
        if stop.cause == Cause::Request {
            eprintln!("{}", stop.text);
        }
        stop.text += &backtrace.lines();
        stop
    }

    #[inline(always)]
    pub fn warp(&mut self) -> &mut Warp {
        &mut self.cluster.warps[self.index]
    }

    #[inline(always)]
    pub fn registers(&mut self) -> Registers {
        self.cluster.warps[self.index].registers(&self.path.frame, self.program)
    }

    #[inline(always)]
    pub fn port(&mut self) -> Port<'_> {
        self.port_of(self.index, [self.rank, self.number])
    }

    #[inline(always)]
    pub fn port_of(&mut self, index: usize, [rank, number]: [usize; 2]) -> Port<'_> {
        let warp = &mut self.cluster.warps[index];
        Port {
            bus: self.bus,
            launch: self.launch,
            task: self.task,
            residence: &mut self.cluster.residence,
            random: self.random,
            stacks: &mut warp.stacks,
            stack_top: self.path.stack_top,
            rank,
            warp: number,
            live: warp.live,
            site: self.path.site(),
        }
    }

    pub fn park(&mut self, state: State) -> Flow {
        let path = Path { state, ..self.path.clone() };
        self.warp().park(path);
        Flow::Switch
    }

    pub fn yield_turn(&mut self) -> Flow {
        self.park(State::Ready);
        Flow::Yield
    }

    pub fn spend_jump(&mut self) -> Flow {
        self.jumps = self.jumps.saturating_sub(1);
        if self.jumps > 0 {
            return Flow::Go;
        }
        self.path.is_idle = false;
        self.yield_turn()
    }

    /// The largest value of a slot in the path's lanes.
    pub fn greatest(&mut self, slot: Slot) -> u64 {
        let registers = self.registers();
        lanes::each(self.path.lanes).map(|lane| registers.row(slot)[lane].get()).max().unwrap_or(0)
    }
}
