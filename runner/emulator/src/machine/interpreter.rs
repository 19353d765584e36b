//! The inner loop: computing, branching, and plain loads and stores.

use super::turn::{Flow, Turn};
use super::warp::State;
use crate::arithmetic::Operands;
use crate::code::op::Op;
use crate::error::Outcome;
use crate::lanes::{self, Row, WARP};

/// What a jump or an access adds to the clock: less than either really takes.
const NANOSECONDS: u64 = 2;

/// A step's destination and its three operands.
type Rows<'a> = [&'a Row; 4];

struct OneLane<'a>(Rows<'a>, usize);

impl Operands for OneLane<'_> {
    #[inline(always)]
    fn in_all(self, function: impl Fn(u64, u64, u64) -> u64) {
        let OneLane([d, a, b, c], lane) = self;
        d[lane].set(function(a[lane].get(), b[lane].get(), c[lane].get()));
    }

    #[inline(always)]
    fn one_by_one(self, function: impl Fn(u64, u64, u64) -> u64) {
        self.in_all(function);
    }
}

struct ManyLanes<'a> {
    rows: Rows<'a>,
    lanes: u32,
    /// All ones in the lanes of other paths, whose registers must stay. None if there are no others.
    spared: Option<&'a [u64; WARP]>,
}

impl Operands for ManyLanes<'_> {
    #[inline(always)]
    fn in_all(self, function: impl Fn(u64, u64, u64) -> u64) {
        let ([d, a, b, c], mut results) = (self.rows, [0; WARP]);
        for lane in 0..WARP {
            results[lane] = function(a[lane].get(), b[lane].get(), c[lane].get());
        }
        if let Some(spared) = self.spared {
            for lane in 0..WARP {
                results[lane] = results[lane] & !spared[lane] | d[lane].get() & spared[lane];
            }
        }
        for lane in 0..WARP {
            d[lane].set(results[lane]);
        }
    }

    #[inline(always)]
    fn one_by_one(self, function: impl Fn(u64, u64, u64) -> u64) {
        lanes::each(self.lanes).for_each(|lane| OneLane(self.rows, lane).in_all(&function));
    }
}

/// Why the inner loop ended.
enum Break {
    /// The path has reached or passed another that is ready at this step.
    Horizon(u32),
    /// Only these lanes jump.
    Diverged {
        lanes: u32,
        target: u32,
    },
    OutOfJumps,
    Effect,
}

impl Turn<'_> {
    pub fn run_steps(&mut self) -> Outcome<Flow> {
        let ending = match self.path.lanes.is_power_of_two() {
            true => lanes::with_vectors(
                #[inline(always)]
                || self.inner_loop::<true>(),
            ),
            false => lanes::with_vectors(
                #[inline(always)]
                || self.inner_loop::<false>(),
            ),
        };
        Ok(match ending? {
            Break::Effect => self.effect()?,
            Break::OutOfJumps => self.spend_jump(),
            Break::Horizon(position) => {
                self.park(State::Ready);
                let (frame, warp) = (&self.path.frame, &mut self.cluster.warps[self.index]);
                let met = warp.take_hindmost(|path| path.position == position && path.frame.is_same(frame));
                self.path = met.expect("a path stands at the horizon");
                Flow::Go
            }
            Break::Diverged { lanes, target } => {
                let mut other = self.path.split_off(lanes);
                (other.position, self.path.position) = (target, self.path.position + 1);
                let is_loop = other.position < self.path.position;
                if is_loop {
                    std::mem::swap(&mut other, &mut self.path);
                }
                self.warp().park(other);
                if is_loop { self.spend_jump() } else { Flow::Go }
            }
        })
    }

    #[inline(always)]
    fn inner_loop<const IS_SINGLE: bool>(&mut self) -> Outcome<Break> {
        let (registers, steps) = (self.registers(), &self.path.function(self.program).steps[..]);
        let (lanes, mut position) = (self.path.lanes, self.path.position);
        let lane = lanes::first(lanes);
        let has_company = !self.warp().paths.is_empty();
        let horizon_from = |turn: &Turn, position| match has_company {
            true => turn.cluster.warps[turn.index].horizon(&turn.path.frame, position),
            false => u32::MAX,
        };
        let mut horizon = horizon_from(self, position);
        let spared: Option<[u64; WARP]> = (has_company && !IS_SINGLE)
            .then(|| std::array::from_fn(|lane| (u64::from(lanes) >> lane & 1).wrapping_sub(1)));

        let ending = loop {
            if position >= horizon {
                break Break::Horizon(horizon);
            }
            let step = &steps[position as usize];
            let target = match step.op {
                Op::Compute(ref compute) => {
                    let rows =
                        [registers.row(step.d), registers.row(step.a), registers.row(step.b), registers.row(step.c)];
                    if IS_SINGLE {
                        compute.apply(OneLane(rows, lane));
                    } else {
                        compute.apply(ManyLanes { rows, lanes, spared: spared.as_ref() });
                    }
                    position += 1;
                    continue;
                }
                Op::Load(ref access) | Op::TentativeLoad(ref access) if !access.ordering.is_strong() => {
                    (self.path.position, self.activity.clock) = (position, self.activity.clock + NANOSECONDS);
                    let (data, is_tentative) =
                        (registers.data(step.d, access.size, 0), matches!(step.op, Op::TentativeLoad(_)));
                    self.port().load(access, lanes, registers.row(step.a), data, is_tentative)?;
                    position += 1;
                    continue;
                }
                Op::Store(ref access) if !access.ordering.is_strong() => {
                    (self.path.position, self.activity.clock) = (position, self.activity.clock + NANOSECONDS);
                    let data = registers.data(step.b, access.size, 0);
                    self.activity.changed |= self.port().store(access, lanes, registers.row(step.a), data)?;
                    position += 1;
                    continue;
                }
                Op::Jump { target } => target,
                Op::Branch { target, when } => {
                    let predicates = registers.row(step.a);
                    let holding = if IS_SINGLE {
                        (predicates[lane].get() as u32 & 1) << lane
                    } else {
                        lanes::where_true(predicates)
                    };
                    match lanes & if when { holding } else { !holding } {
                        0 => {
                            position += 1;
                            continue;
                        }
                        jumping if jumping == lanes => target,
                        jumping => break Break::Diverged { lanes: jumping, target },
                    }
                }
                _ => break Break::Effect,
            };
            let is_loop = target <= position;
            position = target;
            if is_loop {
                self.activity.clock += NANOSECONDS;
                if self.jumps <= 1 {
                    break Break::OutOfJumps;
                }
                self.jumps -= 1;
                horizon = horizon_from(self, position);
            }
        };
        self.path.position = position;
        self.activity.clock += NANOSECONDS;
        Ok(ending)
    }
}
