//! Branches, calls and the stack.

use super::Builder;
use super::modifiers::Modifiers;
use super::names::Binding;
use crate::arithmetic::Compute;
use crate::code::access::{Access, Space};
use crate::code::op::{Op, Slot};
use crate::code::{Call, Field};
use crate::ptx::{Operand, Type};

impl Builder<'_, '_> {
    pub fn target(&self, operand: &Operand) -> Option<u32> {
        if let Operand::Name(name, 0) = operand { self.names.label(name) } else { None }
    }

    pub fn control(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        modifiers.take("uni");
        match (opcode, operands) {
            ("bra", [label]) => self.act(Op::Jump { target: self.target(label)? }, &[]),
            ("brx", [index, Operand::Name(list, 0)]) if modifiers.take("idx") => self.jump_table(index, list),
            ("call", _) => self.call(operands),
            ("ret", []) => self.act(Op::Return, &[]),
            ("exit", []) => self.act(Op::Exit, &[]),
            ("trap" | "brkpt", []) => self.act(Op::Trap, &[]),
            ("nanosleep", [time]) => {
                let time = self.unsigned(time, modifiers.scalar()?)?;
                self.act(Op::Sleep, &[time])
            }
            ("alloca", [d, size, rest @ ..]) => {
                let (d, size) = (self.destination(d)?, self.unsigned(size, modifiers.scalar()?)?);
                let align = match *rest {
                    [] => 16,
                    [Operand::Integer(align @ 1..=0x80_0000)] => align.next_power_of_two() as u32,
                    _ => return None,
                };
                self.emit(Op::Reserve { align }, d, &[size])
            }
            ("stacksave", _) => modifiers.scalar().and_then(|_| self.simple(Op::SaveStack, operands, &[])),
            ("stackrestore", [top]) => {
                let top = modifiers.scalar().and(self.unsigned(top, Type::U32))?;
                self.act(Op::RestoreStack, &[top])
            }
            _ => None,
        }
    }

    fn jump_table(&mut self, index: &Operand, list: &str) -> Option<()> {
        let Binding::Targets(labels) = self.binding(list)? else { return None };
        let index = self.source(index, Type::U32)?;
        for (case, label) in labels.iter().enumerate() {
            let case = self.constant(case as u64);
            let is_case = self.intermediate(Compute::Equal { spare: 32, negate: false }, &[index, case]);
            self.branch(is_case, true, self.target(label)?);
        }
        self.act(Op::BadBranchIndex, &[])
    }

    /// Puts an argument that is a register or a literal into the frame, where all others are.
    fn spill(&mut self, operand: &Operand) -> Option<Field> {
        let value = self.source(operand, if matches!(operand, Operand::Single(_)) { Type::U32 } else { Type::U64 })?;
        let field = self.names.place_unnamed(8);
        self.function.frame_bytes = self.function.frame_bytes.max(field.offset + field.size);
        self.act(Op::Store(Access::plain(Space::Local, field.offset.try_into().ok()?, 8)), &[Slot::FRAME, value]);
        Some(field)
    }

    fn in_frame(&mut self, operand: &Operand) -> Option<Field> {
        let Operand::Name(name, 0) = operand else { return None };
        if let Binding::Frame(field) = self.binding(name)? { Some(field) } else { None }
    }

    fn call(&mut self, operands: &[Operand]) -> Option<()> {
        let (result, operands) = match operands {
            [Operand::List(results), rest @ ..] => match &results[..] {
                [] => (Field::default(), rest),
                [result] => (self.in_frame(result)?, rest),
                _ => return None,
            },
            _ => (Field::default(), operands),
        };
        let target = self.source(operands.first()?, Type::U64)?;
        self.function.calls_pointers |= target.0 < Slot::CONSTANT;
        let mut arguments = Vec::new();
        if let Some(Operand::List(list)) = operands.get(1) {
            for operand in list {
                arguments.push(self.in_frame(operand).or_else(|| self.spill(operand))?);
            }
        }
        self.function.calls.push(Call { arguments, result });
        self.act(Op::Call(self.function.calls.len() as u32 - 1), &[target])
    }
}
