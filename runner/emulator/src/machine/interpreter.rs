//! The inner loop: computing, branching, and plain loads and stores.

use super::turn::{Flow, Turn};
use super::warp::{Registers, State};
use crate::arithmetic::{Operands, Rare, frequent};
use crate::bus::StackPort;
use crate::code::access::in_block;
use crate::code::op::{Op, Step};
use crate::error::Outcome;
use crate::lanes::{self, Row, WARP};

/// What a jump or an access adds to the clock: less than either really takes.
const NANOSECONDS: u64 = 2;

/// A step's destination and its three operands.
type Rows<'a> = [&'a Row; 4];

/// It finds each operand only as it is needed, which most operations' third never is.
struct OneLane<'a>(&'a Registers, &'a Step, usize);

impl Operands for OneLane<'_> {
    #[inline(always)]
    fn in_all(self, function: impl Fn(u64, u64, u64) -> u64) {
        let OneLane(registers, step, lane) = self;
        let value = |slot| registers.row(slot)[lane].get();
        registers.result(step.d)[lane].set(function(value(step.a), value(step.b), value(step.c)));
    }

    #[inline(always)]
    fn one_by_one(self, function: impl Fn(u64, u64, u64) -> u64) {
        self.in_all(function);
    }

    #[inline(always)]
    fn rarely(self, operation: &Rare) {
        self.in_all(|a, b, c| operation.evaluate_any(a, b, c));
    }
}

struct ManyLanes<'a> {
    rows: Rows<'a>,
    lanes: u32,
    /// The lanes of other paths, whose registers must stay.
    spared: u32,
}

/// For a reference, since copying what was just written in parts would stall the processor.
impl Operands for &ManyLanes<'_> {
    #[inline(always)]
    fn in_all(self, function: impl Fn(u64, u64, u64) -> u64) {
        lanes::with_vectors(
            #[inline(always)]
            move || {
                let [d, a, b, c] = self.rows;
                let results = lanes::from_fn(
                    #[inline(always)]
                    |lane| function(a[lane].get(), b[lane].get(), c[lane].get()),
                );
                lanes::write_all(d, self.spared, results);
            },
        )
    }

    #[inline(always)]
    fn one_by_one(self, function: impl Fn(u64, u64, u64) -> u64) {
        let [d, a, b, c] = self.rows;
        lanes::each(self.lanes).for_each(|lane| d[lane].set(function(a[lane].get(), b[lane].get(), c[lane].get())));
    }

    #[inline(never)]
    fn rarely(self, operation: &Rare) {
        frequent::apply(operation, self);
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
    /// After these two, other registers and steps apply.
    Call(u32),
    Return,
    Parked(Flow),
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
            Break::Call(number) => self.call(self.path.step(self.program), number)?,
            Break::Return => self.leave()?,
            Break::Parked(flow) => flow,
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
    fn stack_port(&mut self) -> StackPort {
        StackPort::new(&mut self.cluster.warps[self.index].stacks, self.path.stack_top)
    }

    #[inline(always)]
    fn inner_loop<const IS_SINGLE: bool>(&mut self) -> Outcome<Break> {
        let (registers, steps) = (self.registers(), &self.path.function(self.program).steps[..]);
        let (mut lanes, mut position) = (self.path.lanes, self.path.position);
        let lane = lanes::first(lanes);
        let mut stack = self.stack_port();
        let has_company = !self.warp().paths.is_empty();
        let horizon_from = |turn: &Turn, position| match has_company {
            true => turn.cluster.warps[turn.index].horizon(&turn.path.frame, position),
            false => u32::MAX,
        };
        let mut horizon = horizon_from(self, position);
        let mut spared = if has_company { !lanes } else { 0 };
        // While some lanes skip a few plain steps: all the lanes, and the horizon beyond those steps.
        let mut suspended = None;
        // SAFETY: the steps end with a return, and every target lies among them.
        let step_at = |position: u32| unsafe { steps.get_unchecked(position as usize) };

        let ending = loop {
            // A loop of their own saves the commonest steps a jump through a table.
            while position < horizon
                && let step @ Step { op: Op::Compute(compute), .. } = step_at(position)
            {
                if IS_SINGLE {
                    compute.apply(OneLane(&registers, step, lane));
                } else {
                    let rows =
                        [registers.result(step.d), registers.row(step.a), registers.row(step.b), registers.row(step.c)];
                    compute.apply(&ManyLanes { rows, lanes, spared });
                }
                position += 1;
            }
            if position >= horizon {
                let Some(resumed) = suspended.take() else { break Break::Horizon(horizon) };
                (lanes, spared, horizon) = resumed;
                self.path.lanes = lanes;
                continue;
            }
            let step = step_at(position);
            let running = if IS_SINGLE { 1 << lane } else { lanes };
            let target = match step.op {
                Op::Load(ref access) | Op::TentativeLoad(ref access) if !access.ordering.is_strong() => {
                    self.activity.clock += NANOSECONDS;
                    let rest = stack.load(access, running, registers.row(step.a), registers.result(step.d));
                    if rest != 0 {
                        self.path.position = position;
                        let (data, is_tentative) =
                            (registers.data(step.d, access.size, 0), matches!(step.op, Op::TentativeLoad(_)));
                        self.port().load(access, rest, registers.row(step.a), data, is_tentative)?;
                    }
                    position += 1;
                    continue;
                }
                Op::Store(ref access) if !access.ordering.is_strong() => {
                    self.activity.clock += NANOSECONDS;
                    let rest = stack.store(access, running, registers.row(step.a), registers.row(step.b));
                    if rest != 0 {
                        self.path.position = position;
                        let data = registers.data(step.b, access.size, 0);
                        self.activity.changed |= self.port().store(access, rest, registers.row(step.a), data)?;
                    }
                    position += 1;
                    continue;
                }
                Op::Special(register) => {
                    self.special(register, registers.row(step.d), spared);
                    position += 1;
                    continue;
                }
                Op::SharedAddress(variable) => {
                    let address = in_block(self.rank, self.launch.entry.shared_addresses[variable as usize]);
                    lanes::write_all(registers.row(step.d), spared, [address; WARP]);
                    position += 1;
                    continue;
                }
                Op::Parameter { offset, size } => {
                    lanes::write_all(registers.row(step.d), spared, [self.launch.parameters.word(offset, size); WARP]);
                    position += 1;
                    continue;
                }
                Op::Jump { target } => target,
                Op::Branch { target, when, skips_plain_steps } => {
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
                        jumping if skips_plain_steps && target <= horizon => {
                            suspended = Some((lanes, spared, horizon));
                            (lanes, spared, horizon) = (lanes & !jumping, spared | jumping, target);
                            (self.path.lanes, position) = (lanes, position + 1);
                            continue;
                        }
                        jumping => break Break::Diverged { lanes: jumping, target },
                    }
                }
                Op::Call(number) => break Break::Call(number),
                Op::Return => break Break::Return,
                _ => {
                    (self.path.position, self.activity.clock) = (position, self.activity.clock + NANOSECONDS);
                    match self.effect()? {
                        Flow::Go => (position, stack) = (self.path.position, self.stack_port()),
                        flow => return Ok(Break::Parked(flow)),
                    }
                    continue;
                }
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
