//! Chooses by the seed which warp runs next, which of its lanes, and for how many strong accesses.
//!
//! In a program without data races the schedule matters only at strong accesses, so lanes run in step between them.

use super::warp::{Path, State, Warp};

use crate::code::op::{Atomic, Op};
use crate::code::{Habits, Program};
use crate::lanes;
use crate::random::Random;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The masks from which a turn's number of strong accesses is drawn. Half of the turns end after one, which is what
/// separates a load from the compare-and-swap behind it; the long turns let a contended loop get through.
const TURN_MASKS: [u32; 8] = [0, 0, 0, 1, 3, 7, 31, 127];
/// Parting the lanes of a warp finds more faults but is slow. A launch does so at its first turns, and then in bursts.
/// A large one has so many chances to show a fault that it starts with fewer.
const FIRST_FINE_TURNS: u32 = 1 << 16;
const LARGE_LAUNCH: u64 = 4096;
const BURST: u32 = 1 << 9;
const TURNS_BETWEEN_BURSTS: u32 = 1 << 12;
/// How much longer the turns are between the bursts.
const COARSENESS: u32 = 8;
/// After so many strong accesses in a row that found only each lane's own stores, parting the lanes would show nothing.
const PRIVATE_ACCESSES: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WarpId {
    /// Of its cluster among the resident ones.
    pub place: u32,
    pub warp: u32,
}

/// What a turn may do.
pub struct Grant {
    pub path: Path,
    pub accesses: u32,
    /// The path is only some of the lanes that stand at its strong access.
    pub is_parted: bool,
}

pub struct Schedule {
    /// The warps that can run. Those that only spin get fewer turns.
    busy: Vec<WarpId>,
    idle: Vec<WarpId>,
    /// By the time on the grid's clock at which a path of theirs wakes.
    pub sleeping: BinaryHeap<Reverse<(u64, WarpId)>>,
    /// The turns left in which lanes are parted, or else those until the next burst.
    fine_turns: u32,
    coarse_turns: u32,
}

impl Schedule {
    pub fn new(threads: u64, habits: Habits) -> Schedule {
        let (fine_turns, coarse_turns) = match threads {
            1 => (0, u32::MAX),
            _ if !habits.shows_order && habits.widest_release.is_none() => (0, u32::MAX),
            ..LARGE_LAUNCH => (FIRST_FINE_TURNS, TURNS_BETWEEN_BURSTS),
            _ => (FIRST_FINE_TURNS / 8, TURNS_BETWEEN_BURSTS),
        };
        Schedule { busy: Vec::new(), idle: Vec::new(), sleeping: BinaryHeap::new(), fine_turns, coarse_turns }
    }

    pub fn runnable(&self) -> usize {
        self.busy.len() + self.idle.len()
    }

    /// Puts the warp in line if it can run and is not there yet, and tells whether it did.
    pub fn enqueue(&mut self, id: WarpId, warp: &mut Warp) -> bool {
        let is_idle = warp.in_state(State::Ready).map(|path| path.is_idle).reduce(|all, idle| all && idle);
        let Some(is_idle) = is_idle.filter(|_| !warp.is_queued) else { return false };
        if is_idle { &mut self.idle } else { &mut self.busy }.push(id);
        warp.is_queued = true;
        true
    }

    /// After a warp has blocked or exited, the one that was last put in line is best for the host's caches.
    pub fn pick(&mut self, at_random: bool, random: &mut Random) -> WarpId {
        if !at_random && let Some(id) = self.busy.pop() {
            return id;
        }
        let takes_idle = self.busy.is_empty() || (!self.idle.is_empty() && random.eighths(1));
        let line = if takes_idle { &mut self.idle } else { &mut self.busy };
        line.swap_remove(random.below(line.len()))
    }

    /// Takes the lanes that are to run out of the warp, unless it has to let the turn pass.
    pub fn grant(&mut self, warp: &mut Warp, program: &Program, random: &mut Random) -> Option<Grant> {
        let mut path = if warp.paths.len() == 1 { warp.paths.pop()? } else { self.choose_path(warp, random)? };
        let dice = random.draw();
        let accesses = 1 + ((dice as u32 >> 3) & TURN_MASKS[dice as usize % 8]);
        let op = &path.step(program).op;
        if warp.private_accesses >= PRIVATE_ACCESSES {
            return Some(Grant { path, accesses: COARSENESS * accesses, is_parted: false });
        }
        if self.fine_turns == 0 || path.is_idle {
            if op.is_switch_point() && !path.is_idle {
                self.coarse_turns -= 1;
                if self.coarse_turns == 0 {
                    (self.fine_turns, self.coarse_turns) = (BURST, TURNS_BETWEEN_BURSTS);
                }
            }
            let accesses = if self.fine_turns == 0 { COARSENESS * accesses } else { accesses };
            return Some(Grant { path, accesses, is_parted: false });
        }
        if !op.is_switch_point() {
            return Some(Grant { path, accesses: 0, is_parted: false });
        }
        self.fine_turns -= 1;
        // A late load can still return an early value, so letting the stores go first only adds outcomes.
        if matches!(op, Op::Load(_) | Op::Atomic(Atomic { only_reads: true, .. })) && random.eighths(6) {
            warp.park(path);
            return None;
        }
        let some = path.lanes & ((dice >> 32) as u32 & random.draw() as u32 | 1 << random_lane(path.lanes, random));
        if some != path.lanes {
            warp.park(path.split_off(path.lanes & !some));
        }
        Some(Grant { path, accesses, is_parted: true })
    }

    fn choose_path(&self, warp: &mut Warp, random: &mut Random) -> Option<Path> {
        let ready = |only_busy: bool| {
            let paths = warp.in_state(State::Ready).filter(|path| !(only_busy && path.is_idle));
            paths.fold(0, |lanes, path| lanes | path.lanes)
        };
        let candidates =
            Some(ready(true)).filter(|&busy| busy != 0 && random.eighths(7)).unwrap_or_else(|| ready(false));
        // Every lane must get its turn, but the hindmost go first where speed matters, since that joins paths again.
        let wanted =
            if self.fine_turns == 0 && random.eighths(6) { candidates } else { 1 << random_lane(candidates, random) };
        warp.take_hindmost(|path| path.lanes & wanted != 0)
    }
}

fn random_lane(lanes: u32, random: &mut Random) -> usize {
    lanes::each(lanes).nth(random.below(lanes.count_ones() as usize)).unwrap_or(0)
}
