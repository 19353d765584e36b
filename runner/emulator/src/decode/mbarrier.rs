//! Barrier objects in shared memory.

use super::modifiers::Modifiers;
use super::{Builder, compute};
use crate::error::{Code, Stop};
use crate::machine::Outcome;
use crate::machine::address::{Address, Space};
use crate::machine::code::{Flow, Op, Slot};
use crate::machine::thread::Cpu;
use crate::ptx::{Operand, Type};

const COUNT: u64 = (1 << 20) - 1;
const BYTES: u64 = (1 << 21) - 1;

/// PTX keeps the layout opaque.
#[derive(Clone, Copy)]
struct State {
    pending: u64,
    expected: u64,
    /// Wraps, since bytes may be completed before they are expected.
    bytes: u64,
    /// Counts modulo 8, and goes on when the object is initialised again. Tests do that while slow threads still
    /// wait for the last phase, which a GPU would have let go by then.
    phase: u64,
}

impl State {
    fn unpack(word: u64) -> State {
        State { pending: word & COUNT, expected: word >> 20 & COUNT, bytes: word >> 40 & BYTES, phase: word >> 61 }
    }

    fn pack(self) -> u64 {
        (self.pending & COUNT) | (self.expected & COUNT) << 20 | self.bytes << 40 | self.phase << 61
    }

    fn renewed(self, count: u64) -> State {
        State { pending: count, expected: count, bytes: 0, phase: self.phase.next_multiple_of(2) }
    }
}

struct Change {
    arrivals: u32,
    drops: bool,
    bytes: i64,
}

impl Change {
    /// Returns the state before, which serves as the arrival token.
    fn apply(self, cpu: &mut Cpu, space: Space, address: u64) -> Outcome<u64> {
        let token = cpu.read(space, address, 8)?;
        let mut state = State::unpack(token);
        let arrivals = u64::from(self.arrivals);
        if arrivals > state.pending {
            let text = format!("{arrivals} arrivals at an mbarrier that awaits {}", state.pending);
            return Err(Stop::fault(Code::ILLEGAL_INSTRUCTION, text));
        }
        state.pending -= arrivals;
        state.expected = state.expected.saturating_sub(if self.drops { arrivals } else { 0 });
        state.bytes = state.bytes.wrapping_add_signed(self.bytes) & BYTES;
        if state.pending == 0 && state.bytes == 0 {
            state = State { pending: state.expected, phase: state.phase + 1, ..state };
        }
        cpu.write(space, address, 8, state.pack())?;
        Ok(token)
    }
}

impl Builder<'_, '_> {
    pub fn mbarrier(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        modifiers.one_of(&["b64"])?;
        modifiers.ordering();
        let (space, verb) = (modifiers.space(), modifiers.find(Some)?);
        let (zero, one) = (self.constant(0), self.constant(1));
        match (verb, operands) {
            ("init", [barrier, count]) => {
                let (barrier, count) = (self.address(barrier, space)?, self.source(count, Type::U32)?);
                self.effect(move |cpu| {
                    let cell = cpu.cell_at(barrier, 8)?;
                    cell.store(State::unpack(cell.load()).renewed(cpu.get(count)).pack());
                    Ok(Flow::Accessed)
                })
            }
            // The state stays, since libcu++'s tests destroy a barrier while other threads still use it.
            ("inval", [barrier]) => {
                let barrier = self.address(barrier, space)?;
                self.effect(move |cpu| cpu.cell_at(barrier, 8).map(|_| Flow::Next))
            }
            ("expect_tx" | "complete_tx", [barrier, bytes]) => {
                let (barrier, bytes) = (self.address(barrier, space)?, self.source(bytes, Type::U32)?);
                self.change(Slot::SINK, barrier, zero, false, bytes, if verb == "expect_tx" { 1 } else { -1 })
            }
            ("arrive" | "arrive_drop", [token, barrier, count @ ..]) => {
                modifiers.take("noComplete");
                let (token, barrier) = (self.destination(token)?, self.address(barrier, space)?);
                let count = if count.is_empty() { one } else { self.sources(count, &[Type::U32])?[0] };
                let (arrivals, bytes) = if modifiers.take("expect_tx") { (one, count) } else { (count, zero) };
                self.change(token, barrier, arrivals, verb == "arrive_drop", bytes, 1)
            }
            ("test_wait" | "try_wait", [d, barrier, phase] | [d, barrier, phase, _]) => {
                let (d, Address { space, base, offset }) = (self.destination(d)?, self.address(barrier, space)?);
                let (phase, by_parity) = (self.source(phase, Type::U64)?, modifiers.take("parity"));
                let state = self.intermediate(Op::Load { space, size: 8, polls: true, offset }, &[base]);
                let is_over = move |state, phase: u64, _| {
                    let now = State::unpack(state).phase;
                    if by_parity { (now ^ phase) & 1 } else { (now != State::unpack(phase).phase).into() }
                };
                self.emit(compute(is_over), d, &[state, phase]);
                Some(())
            }
            ("pending_count", _) => {
                self.simple(compute(|token, _, _| State::unpack(token).pending), operands, &[Type::U64])
            }
            _ => None,
        }
    }

    pub fn change(
        &mut self,
        token: Slot,
        barrier: Address,
        arrivals: Slot,
        drops: bool,
        bytes: Slot,
        sign: i64,
    ) -> Option<()> {
        self.effect(move |cpu| {
            let change =
                Change { arrivals: cpu.get(arrivals) as u32, drops, bytes: sign * i64::from(cpu.get(bytes) as u32) };
            let before = change.apply(cpu, barrier.space, cpu.address(barrier))?;
            cpu.set(token, before);
            Ok(Flow::Accessed)
        })
    }

    /// The end of an instruction that reports its bytes to a barrier.
    pub fn complete_transaction(
        &mut self,
        modifiers: &mut Modifiers,
        barrier: &Operand,
        space: Space,
        bytes: Slot,
    ) -> Option<()> {
        modifiers.one_of(&["mbarrier::complete_tx::bytes"])?;
        let (barrier, zero) = (self.address(barrier, space)?, self.constant(0));
        self.change(Slot::SINK, barrier, zero, false, bytes, -1)
    }
}
