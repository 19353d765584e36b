//! Comparisons and selections.

use super::float::Style;
use super::modifiers::Modifiers;
use super::{Builder, compute, field, spare};
use crate::error::Stop;
use crate::float::Round;
use crate::machine::code::{Flow, Op, Slot, Test};
use crate::ptx::{Operand, Type};

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

/// The outcomes for which a comparison holds.
fn relation(name: &str) -> Option<u8> {
    Some(match name {
        "eq" => EQUAL,
        "ne" => LESS | GREATER,
        "lt" | "lo" => LESS,
        "le" | "ls" => LESS | EQUAL,
        "gt" | "hi" => GREATER,
        "ge" | "hs" => GREATER | EQUAL,
        "num" => LESS | EQUAL | GREATER,
        "nan" => UNORDERED,
        "equ" | "neu" | "ltu" | "leu" | "gtu" | "geu" => relation(&name[..2])? | UNORDERED,
        _ => return None,
    })
}

impl Builder<'_, '_> {
    fn test(&mut self, relation: u8, ty: Type, flushes: bool, d: Slot, [a, b]: [Slot; 2]) -> Option<()> {
        if let Some(format) = ty.format() {
            let style = Style { flushes, ..Style::plain(format) };
            let outcome =
                move |a, b| style.read(a).partial_cmp(&style.read(b)).map_or(UNORDERED, |order| 1 << (order as i8 + 1));
            self.emit(compute(move |a, b, _| (outcome(a, b) & relation != 0).into()), d, &[a, b]);
            return Some(());
        }
        let test = Test { spare: spare(ty)?, negate: relation.count_ones() == 2, jump_on: None, target: 0 };
        let less = if ty.is_signed() { Op::LessSigned(test) } else { Op::LessUnsigned(test) };
        match if test.negate { relation ^ (LESS | EQUAL | GREATER) } else { relation } {
            EQUAL => self.emit(Op::Equal(test), d, &[a, b]),
            LESS => self.emit(less, d, &[a, b]),
            GREATER => self.emit(less, d, &[b, a]),
            _ => return None,
        }
        Some(())
    }

    pub fn compare(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let result = if opcode == "set" { Some(modifiers.ty()?) } else { None };
        let (relation, ty, flushes) = (modifiers.find(relation)?, modifiers.ty()?, modifiers.take("ftz"));
        let logic = modifiers.one_of(&["and", "or", "xor"]);
        let (d, sources) = operands.split_first()?;
        let sources = self.sources(sources, &[ty, ty, Type::PREDICATE][..2 + usize::from(logic.is_some())])?;
        let names_special_case = matches!(operands.last(), Some(Operand::Name("spc", 0)));
        let (d, operands) = (self.destinations(d)?, [sources[0], sources[1]]);
        if result.is_none() && logic.is_none() && d[1] == Slot::SINK {
            return self.test(relation, ty, flushes, d[0], operands);
        }

        // The second truth is that of the upper lane or, without one, the opposite of the first.
        let mut truths = [self.temporary(), self.temporary()];
        self.test(relation, ty, flushes, truths[0], operands)?;
        if ty.lanes == 2 {
            let upper = operands.map(|operand| self.intermediate(field(ty, ty.bits, ty.bits), &[operand]));
            self.test(relation, ty, flushes, truths[1], upper)?;
        } else {
            let one = self.constant(1);
            self.emit(Op::Xor, truths[1], &[truths[0], one]);
        }
        if let Some(logic) = logic {
            let op = || match logic {
                "and" => Op::And,
                "or" => Op::Or,
                _ => Op::Xor,
            };
            truths = truths.map(|truth| self.intermediate(op(), &[truth, sources[2]]));
        }
        match result {
            None => (0..2).for_each(|index| self.emit(Op::Move, d[index], &[truths[index]])),
            Some(result) => {
                let bits = result.width().min(32) / ty.lanes;
                let yes = result.format().map_or(!(u64::MAX << bits), |format| format.narrow(1.0, Round::Zero));
                let upper = if ty.lanes == 2 { yes << bits } else { 0 };
                self.emit(compute(move |low, high, _| (low & 1) * yes + (high & 1) * upper), d[0], &truths);
                if names_special_case {
                    self.refuse_correction(d[0]);
                }
            }
        }
        Some(())
    }

    /// CUDA's half-precision headers follow an `.approx` instruction with corrections for the few inputs on which the
    /// GPU's result rounds the wrong way, and call such an input `spc`. The emulator's result has no error to correct.
    fn refuse_correction(&mut self, applies: Slot) {
        const REACH: u32 = 64;
        if self.last_approximation.is_some_and(|step| self.here().abs_diff(step) < REACH) {
            self.effect(move |cpu| match cpu.get(applies) {
                0 => Ok(Flow::Next),
                _ => Err(Stop::unimplemented("the GPU's exact error in an .approx instruction, which is corrected")),
            });
        }
    }

    pub fn select(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let ty = modifiers.scalar()?;
        if opcode == "selp" {
            return self.simple(Op::Select, operands, &[ty, ty, Type::PREDICATE]);
        }
        let chooser = modifiers.scalar()?;
        let (d, sources) = self.signature_of(operands, &[ty, ty, chooser])?;
        let (choice, zero) = (self.temporary(), self.constant(0));
        self.test(GREATER | EQUAL, chooser, modifiers.take("ftz"), choice, [sources[2], zero])?;
        self.emit(Op::Select, d, &[sources[0], sources[1], choice]);
        Some(())
    }
}
