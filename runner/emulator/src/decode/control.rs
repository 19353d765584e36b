//! Branches, calls and the stack.

use super::Builder;
use super::modifiers::Modifiers;
use super::names::Binding;
use crate::error::{Code, Stop};
use crate::machine::address::FIRST_ADDRESS;
use crate::machine::code::{Field, Flow, Op, Pause, Slot, Test};
use crate::machine::thread::Argument;
use crate::ptx::{Operand, Type};

const LONGEST_SLEEP: u32 = 1_000_000;

impl Builder<'_, '_> {
    pub fn target(&self, operand: &Operand) -> Option<u32> {
        if let Operand::Name(name, 0) = operand { self.names.label(name) } else { None }
    }

    pub fn control(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        modifiers.take("uni");
        match (opcode, operands) {
            ("bra", [label]) => {
                self.emit(Op::Jump { target: self.target(label)? }, Slot::SINK, &[]);
                Some(())
            }
            ("brx", [index, Operand::Name(list, 0)]) if modifiers.take("idx") => self.jump_table(index, list),
            ("call", _) => self.call(operands),
            ("ret", []) => self.effect(|cpu| Ok(cpu.leave())),
            ("exit", []) => self.effect(|_| Ok(Flow::Pause(Pause::Exit))),
            ("trap" | "brkpt", []) => self.effect(|_| Err(Stop::request(Code::LAUNCH_FAILURE, "trap"))),
            ("nanosleep", [time]) => {
                let time = self.source(time, modifiers.scalar()?)?;
                self.effect(move |cpu| {
                    Ok(Flow::Pause(Pause::Sleep { nanoseconds: (cpu.get(time) as u32).min(LONGEST_SLEEP) }))
                })
            }
            ("alloca", [d, size, rest @ ..]) => {
                let ty = modifiers.scalar()?;
                let (d, size) = (self.destination(d)?, self.source(size, ty)?);
                let align = match *rest {
                    [] => 16,
                    [Operand::Integer(align @ 1..=0x80_0000)] => align.next_power_of_two(),
                    _ => return None,
                };
                self.effect(move |cpu| {
                    let address = cpu.thread.push(cpu.get(size) & ty.mask(), align)?;
                    cpu.set(d, address);
                    Ok(Flow::Next)
                })
            }
            ("stacksave", [d]) => {
                let d = modifiers.scalar().and(self.destination(d))?;
                self.effect(move |cpu| {
                    cpu.set(d, cpu.thread.stack_top);
                    Ok(Flow::Next)
                })
            }
            ("stackrestore", [top]) => {
                let top = self.source(top, modifiers.scalar()?)?;
                self.effect(move |cpu| {
                    cpu.thread.stack_top = u64::from(cpu.get(top) as u32).clamp(FIRST_ADDRESS, cpu.thread.stack_top);
                    Ok(Flow::Next)
                })
            }
            _ => None,
        }
    }

    fn jump_table(&mut self, index: &Operand, list: &str) -> Option<()> {
        let Binding::Targets(labels) = self.binding(list)? else { return None };
        let index = self.source(index, Type::U32)?;
        for (case, label) in labels.iter().enumerate() {
            let case = self.constant(case as u64);
            self.emit(
                Op::Equal(Test { spare: 32, negate: false, jump_on: Some(true), target: self.target(label)? }),
                Slot::SINK,
                &[index, case],
            );
        }
        self.effect(|_| Err(Stop::fault(Code::INVALID_PC, "branch index out of bounds")))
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
                let ty = if matches!(operand, Operand::Single(_)) { Type::U32 } else { Type::U64 };
                arguments.push(match self.in_frame(operand) {
                    Some(field) => Argument::Parameter(field),
                    None => Argument::Value(self.source(operand, ty)?),
                });
            }
        }
        self.effect(move |cpu| cpu.call(cpu.get(target), &arguments, result))
    }
}
