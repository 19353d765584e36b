//! Barrier objects in shared memory.

use super::Builder;
use super::modifiers::Modifiers;
use crate::arithmetic::Compute;
use crate::code::access::{Order, Scope};
use crate::code::op::{Mbarrier, Op, Slot};
use crate::ptx::{Operand, Type};

impl Builder<'_, '_> {
    pub fn mbarrier(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        modifiers.one_of(&["b64"])?;
        let name = modifiers.find(Some)?;
        let (zero, one) = (self.constant(0), self.constant(1));
        let (d, barrier, verb, order, sources) = match (name, operands) {
            ("pending_count", _) => {
                return self.simple(Compute::field(Type::U64, 0, Mbarrier::COUNT_BITS), operands, &[Type::U64]);
            }
            ("init", [barrier, count]) => {
                (Slot::SINK, barrier, Mbarrier::Init, Order::Relaxed, [self.source(count, Type::U32)?, zero])
            }
            ("inval", [barrier]) => (Slot::SINK, barrier, Mbarrier::Invalidate, Order::Relaxed, [zero; 2]),
            ("expect_tx" | "complete_tx", [barrier, bytes]) => {
                let verb = if name == "expect_tx" { Mbarrier::ExpectBytes } else { Mbarrier::CompleteBytes };
                (Slot::SINK, barrier, verb, Order::Relaxed, [zero, self.source(bytes, Type::U32)?])
            }
            ("arrive" | "arrive_drop", [token, barrier, count @ ..]) => {
                modifiers.take("noComplete");
                let count = if count.is_empty() { one } else { self.sources(count, &[Type::U32])?[0] };
                let sources = if modifiers.take("expect_tx") { [one, count] } else { [count, zero] };
                (
                    self.destination(token)?,
                    barrier,
                    Mbarrier::Arrive { drops: name == "arrive_drop" },
                    Order::Release,
                    sources,
                )
            }
            ("test_wait" | "try_wait", [d, barrier, phase] | [d, barrier, phase, _]) => {
                let verb = Mbarrier::Test { by_parity: modifiers.take("parity") };
                (self.destination(d)?, barrier, verb, Order::Acquire, [self.source(phase, Type::U64)?, zero])
            }
            _ => return None,
        };
        let (ordering, address) = (modifiers.ordering(order, Scope::Block), self.address(barrier, modifiers.space())?);
        self.emit(Op::Mbarrier(address.access(8, ordering), verb), d, &[address.base, sources[0], sources[1]])
    }
}
