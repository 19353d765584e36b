//! Operations that the lanes of a warp perform together. Only `bar.warp.sync` orders memory.

use super::turn::{Flow, Turn};
use super::warp::{Path, State};
use crate::code::op::{Collective, Op, Shuffle, Slot, Step, Vote};
use crate::error::{Outcome, Stop};
use crate::lanes::{self, Row, WARP, empty_row};

/// How many turns the rest of a warp gets to join the lanes that wait in `activemask`.
const PATIENCE: u32 = 2048;

impl Vote {
    /// Takes the lanes that agree, or for a block their number; and the same for all voters.
    pub fn tally(self, ayes: u32, voters: u32) -> u64 {
        match self {
            Vote::All => (ayes == voters).into(),
            Vote::Any => (ayes != 0).into(),
            Vote::Uniform => (ayes == 0 || ayes == voters).into(),
            Vote::Ballot | Vote::Count => ayes.into(),
        }
    }
}

/// In place of a lane.
const OUTSIDE: i32 = -1;

impl Shuffle {
    /// `OUTSIDE` if the source lies outside the lane's segment.
    #[inline(always)]
    fn source(self, lane: usize, selectors: u64) -> i32 {
        let lane = lane as i32;
        let [selector, clamp, segment] = [selectors, selectors >> 32, selectors >> 40].map(|field| (field & 31) as i32);
        let limit = (lane & segment) | (clamp & !segment);
        let source = match self {
            Shuffle::Up => lane - selector,
            Shuffle::Down => lane + selector,
            Shuffle::Butterfly => lane ^ selector,
            Shuffle::Index => (lane & segment) | (selector & !segment),
        };
        let is_inside = if self == Shuffle::Up { source >= limit } else { source <= limit };
        if is_inside { source & 31 } else { OUTSIDE }
    }
}

/// The lanes whose value, in these bits, is the given one.
#[inline(always)]
fn those_with(row: &Row, value: u64, bits: u64) -> u32 {
    lanes::of_all(|lane| (row[lane].get() ^ value) & bits == 0)
}

impl Turn<'_> {
    pub fn collective(&mut self, step: &Step, collective: Collective) -> Outcome<Flow> {
        let (registers, lanes) = (self.registers(), self.path.lanes);
        let inputs = step.sources().map(|slot| registers.row(slot));
        let met = self.meet(collective, lanes, inputs, [registers.row(step.d), registers.row(Slot::stage(0))])?;
        if met == lanes {
            self.path.position += 1;
            return Ok(Flow::Go);
        }
        if met != 0 {
            let done = self.path.split_off(met).resumed();
            self.warp().park(done);
        }
        self.park(State::Gathering);
        self.gather_at_collectives()?;
        Ok(Flow::Switch)
    }

    /// Performs the operation for each member mask whose live lanes are all among `lanes`, and returns those.
    fn meet(&mut self, collective: Collective, lanes: u32, inputs: [&Row; 3], outputs: [&Row; 2]) -> Outcome<u32> {
        lanes::with_vectors(
            #[inline(always)]
            || self.meet_groups(collective, lanes, inputs, outputs),
        )
    }

    #[inline(always)]
    fn meet_groups(
        &mut self,
        collective: Collective,
        lanes: u32,
        inputs: [&Row; 3],
        outputs: [&Row; 2],
    ) -> Outcome<u32> {
        let (masks, live) = (inputs[2], self.warp().live);
        let (mut rest, mut met) = (lanes, 0);
        while rest != 0 {
            let mask = masks[lanes::first(rest)].get() as u32;
            let group = rest & those_with(masks, mask.into(), u32::MAX.into());
            if !lanes::is_subset(group, mask) {
                // PTX leaves this undefined, and a GPU carries on.
                let stop = Stop::unimplemented(format!("a member mask ({mask:#x}) without the thread's own lane"));
                return Err(stop.in_lane(lanes::first(group & !mask)));
            }
            if matches!(collective, Collective::Matrix(_)) && live != u32::MAX {
                return Err(Stop::undefined("a matrix instruction in a warp that lacks some of its 32 threads"));
            }
            if mask & live == group {
                self.perform(collective, mask, inputs, outputs);
                met |= group;
            }
            rest &= !group;
        }
        Ok(met)
    }

    #[inline(always)]
    fn perform(&mut self, collective: Collective, mask: u32, [values, selectors, _]: [&Row; 3], outputs: [&Row; 2]) {
        let group = mask & self.warp().live;
        let first = lanes::first(group);
        let alike = |lane: usize, bits: u8| group & those_with(values, values[lane].get(), u64::MAX >> (64 - bits));
        let (mut results, mut predicates) = ([0; WARP], None);
        match collective {
            Collective::Sync => return self.port().sync_warp(mask),
            Collective::Matrix(operation) => return operation.apply(self.warp().fragments()),
            Collective::Vote(vote) => results.fill(vote.tally(group & lanes::where_true(values), group)),
            Collective::Elect => (results, predicates) = ([first as u64; WARP], Some(1 << first)),
            Collective::MatchAny { bits } => {
                lanes::each(group).for_each(|lane| results[lane] = alike(lane, bits).into())
            }
            Collective::MatchAll { bits } => {
                let agreed = if alike(first, bits) == group { group } else { 0 };
                (results, predicates) = ([agreed.into(); WARP], Some(agreed));
            }
            Collective::Reduce(update, ty) => {
                let all = lanes::each(group).map(|lane| u128::from(values[lane].get() & ty.mask()));
                let total = all.reduce(|total, value| update.apply(ty, false, total, [value, 0]).unwrap_or(total));
                results.fill(total.unwrap_or(0) as u64);
            }
            Collective::Shuffle(shuffle) => {
                let sources = lanes::from_fn(|lane| shuffle.source(lane, selectors[lane].get()));
                results = lanes::from_fn(|lane| {
                    values[if sources[lane] == OUTSIDE { lane } else { sources[lane] as usize % WARP }].get()
                });
                let in_range = lanes::of_all(|lane| sources[lane] != OUTSIDE);
                if group != u32::MAX {
                    let from_absent = lanes::those(group & in_range, |lane| group >> sources[lane] & 1 == 0);
                    lanes::each(from_absent).for_each(|lane| results[lane] = self.random.garbage());
                }
                predicates = Some(in_range);
            }
        }
        lanes::write(outputs[0], group, |lane| results[lane]);
        if let Some(predicates) = predicates {
            lanes::write(outputs[1], group, |lane| (predicates >> lane).into());
        }
    }

    /// Lets the paths meet that wait at equal operations.
    pub fn gather_at_collectives(&mut self) -> Outcome<()> {
        let program = self.program;
        let awaited = |path: &Path| match path.step(program).op {
            Op::Collective(collective) if path.state == State::Gathering => Some(collective),
            _ => None,
        };
        let mut operations: Vec<Collective> = self.warp().paths.iter().filter_map(awaited).collect();
        operations.dedup();
        for operation in operations {
            let paths = self.warp().take_all(|path| awaited(path) == Some(operation));
            let [results, predicates, inputs @ ..] = &std::array::from_fn::<Row, 5, _>(|_| empty_row());
            for path in &paths {
                let registers = self.warp().registers(&path.frame, program);
                for (input, slot) in inputs.iter().zip(path.step(program).sources()) {
                    lanes::write(input, path.lanes, |lane| registers.row(slot)[lane].get());
                }
            }
            let present = paths.iter().fold(0, |lanes, path| lanes | path.lanes);
            let met = self.meet(operation, present, inputs.each_ref(), [results, predicates])?;
            for mut path in paths {
                let (done, registers) = (path.split_off(path.lanes & met), self.warp().registers(&path.frame, program));
                lanes::write(registers.row(path.step(program).d), done.lanes, |lane| results[lane].get());
                lanes::write(registers.row(Slot::stage(0)), done.lanes, |lane| predicates[lane].get());
                [done.resumed(), path]
                    .into_iter()
                    .filter(|part| part.lanes != 0)
                    .for_each(|part| self.warp().park(part));
            }
        }
        Ok(())
    }

    /// A GPU keeps a warp together where it can, so `activemask` waits until no other lane can come, or for long
    /// enough.
    pub fn end_convergence(&mut self, is_new_turn: bool) {
        let (program, warp) = (self.program, self.warp());
        if warp.in_state(State::Converging).next().is_none() {
            return;
        }
        warp.turns_converging += u32::from(is_new_turn);
        // A lane that sleeps between polls has so few turns that the wait for it would seem to be a hang.
        let may_come = |path: &Path| match path.state {
            State::Sleeping(_) => !path.is_idle,
            state => state == State::Ready,
        };
        if warp.turns_converging < PATIENCE && (is_new_turn || warp.paths.iter().any(may_come)) {
            return;
        }
        warp.turns_converging = 0;
        for path in warp.take_all(|path| path.state == State::Converging) {
            warp.registers(&path.frame, program).broadcast(path.step(program).d, path.lanes, path.lanes.into());
            warp.park(path.resumed());
        }
    }
}
