//! The inner loop.

use super::Outcome;
use super::address::{Space, follows_heap_block};
use super::code::{Flow, Op, Pause, Step};
use super::thread::Cpu;

/// A thread that loops without touching memory still yields, after this many jumps.
const JUMPS: u32 = 1024;
/// What a jump or an access adds to the clock: less than either really takes.
const NANOSECONDS: u64 = 2;

impl Cpu<'_> {
    /// Runs until the thread has made this many accesses that others can see, or must pause.
    #[inline(never)]
    pub fn run(&mut self, accesses: u32) -> Outcome<Pause> {
        let (mut accesses_left, mut jumps_left) = (accesses, JUMPS);
        let pause = loop {
            match self.run_in_frame(&mut accesses_left, &mut jumps_left)? {
                Flow::Pause(pause) => break pause,
                Flow::Moved if jumps_left > 1 => jumps_left -= 1,
                _ => break Pause::Preempted,
            }
        };
        self.activity.clock += NANOSECONDS * u64::from(1 + (accesses - accesses_left) + (JUMPS - jumps_left));
        Ok(pause)
    }

    #[inline(always)]
    fn run_in_frame(&mut self, accesses_left: &mut u32, jumps_left: &mut u32) -> Outcome<Flow> {
        self.bind();
        let registers = self.registers;
        let first = self.function().steps.as_ptr();
        let mut next = first.wrapping_add(self.thread.frame.position as usize);
        let position = |next: *const Step| ((next as usize - first as usize) / size_of::<Step>()) as u32;

        let outcome = loop {
            // SAFETY: the steps end with a return, and every target lies among them.
            let step = unsafe { &*next };
            next = next.wrapping_add(1);
            let (a, b, c) = (|| registers.get(step.a), || registers.get(step.b), || registers.get(step.c));
            macro_rules! spend {
                ($budget:ident) => {{
                    *$budget -= 1;
                    if *$budget == 0 {
                        break Ok(Flow::Pause(Pause::Preempted));
                    }
                }};
            }
            macro_rules! jump_if {
                ($condition:expr, $target:expr) => {{
                    if $condition {
                        next = first.wrapping_add($target as usize);
                        spend!(jumps_left);
                    }
                    continue;
                }};
            }
            macro_rules! decide {
                ($test:ident, $holds:expr) => {{
                    let result = $test.negate ^ $holds;
                    registers.set(step.d, result.into());
                    jump_if!($test.jump_on == Some(result), $test.target)
                }};
            }
            let value = match step.op {
                Op::Move => a(),
                Op::Add => a().wrapping_add(b()),
                Op::Subtract => a().wrapping_sub(b()),
                Op::MultiplyAdd => a().wrapping_mul(b()).wrapping_add(c()),
                Op::WideUnsigned { spare } => {
                    (a() << spare >> spare).wrapping_mul(b() << spare >> spare).wrapping_add(c())
                }
                Op::WideSigned { spare } => {
                    let product = ((a() << spare) as i64 >> spare).wrapping_mul((b() << spare) as i64 >> spare);
                    c().wrapping_add_signed(product)
                }
                Op::And => a() & b(),
                Op::Or => a() | b(),
                Op::Xor => a() ^ b(),
                Op::ShiftLeft => a().unbounded_shl(b() as u32),
                Op::ShiftRightUnsigned { spare } => (a() << spare >> spare).unbounded_shr(b() as u32),
                Op::ShiftRightSigned { spare } => ((a() << spare) as i64 >> spare >> (b() as u32).min(63)) as u64,
                Op::FieldUnsigned { left, right } => a() << left >> right,
                Op::FieldSigned { left, right } => ((a() << left) as i64 >> right) as u64,
                Op::Join { low } => (a() & !(u64::MAX << low)) | (b() << low),
                Op::Equal(test) => decide!(test, (a() ^ b()) << test.spare == 0),
                Op::LessUnsigned(test) => decide!(test, a() << test.spare < b() << test.spare),
                Op::LessSigned(test) => decide!(test, ((a() << test.spare) as i64) < (b() << test.spare) as i64),
                Op::Select => std::hint::select_unpredictable(c() != 0, a(), b()),
                Op::Compute(ref compute) => compute(a(), b(), c()),
                Op::Scatter if self.in_convoy => break Ok(Flow::Pause(Pause::Scatter)),
                Op::Scatter => continue,
                Op::Jump { target } => jump_if!(true, target),
                Op::Branch { target, when } => jump_if!((a() != 0) == when, target),
                Op::Load { space, size, polls, offset } => {
                    let address = a().wrapping_add_signed(offset.into());
                    let cell = match self.cell(space, address, size) {
                        Ok(cell) => cell,
                        Err(_) if !polls && follows_heap_block(address, size) => {
                            registers.set(step.d, 0);
                            continue;
                        }
                        Err(stop) => break Err(stop),
                    };
                    registers.set(step.d, cell.load());
                    if cell.space != Space::Local {
                        self.activity.polled |= polls;
                        spend!(accesses_left);
                    }
                    continue;
                }
                Op::Store { space, size, offset } => {
                    let cell = match self.cell(space, a().wrapping_add_signed(offset.into()), size) {
                        Ok(cell) => cell,
                        Err(stop) => break Err(stop),
                    };
                    cell.store(b());
                    if cell.space != Space::Local {
                        self.activity.changed = true;
                        spend!(accesses_left);
                    }
                    continue;
                }
                Op::Effect(ref effect) => {
                    self.thread.frame.position = position(next);
                    match effect(self)? {
                        Flow::Next => {}
                        Flow::Accessed => spend!(accesses_left),
                        flow => return Ok(flow),
                    }
                    continue;
                }
            };
            registers.set(step.d, value);
        };
        self.thread.frame.position = position(next);
        outcome
    }
}
