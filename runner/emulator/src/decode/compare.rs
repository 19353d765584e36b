//! Comparisons and selections.

use super::modifiers::Modifiers;
use super::{Builder, spare};
use crate::arithmetic::float::{FloatOperation, Relation, Style};
use crate::arithmetic::{Compute, Rare};
use crate::code::op::Slot;
use crate::float::{Format, Round};
use crate::ptx::{Operand, Type};

const LESS: u8 = Relation::LESS;
const EQUAL: u8 = Relation::EQUAL;
const GREATER: u8 = Relation::GREATER;
const UNORDERED: u8 = Relation::UNORDERED;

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
        match ty.format() {
            Some(Format::F32) if !flushes => return self.emit(Compute::CompareSingles(Relation(relation)), d, &[a, b]),
            Some(format) => {
                let (style, lane) = (Style { flushes, ..Style::plain(format) }, Type { lanes: 1, ..ty });
                return self.emit(Rare::Float(FloatOperation::Compare(Relation(relation)), style, lane), d, &[a, b]);
            }
            None => {}
        }
        let (spare, negate) = (spare(ty)?, relation.count_ones() == 2);
        let less = Compute::Less { spare, signed: ty.is_signed(), negate };
        match if negate { relation ^ (LESS | EQUAL | GREATER) } else { relation } {
            EQUAL => self.emit(Compute::Equal { spare, negate }, d, &[a, b]),
            LESS => self.emit(less, d, &[a, b]),
            GREATER => self.emit(less, d, &[b, a]),
            _ => None,
        }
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
            let upper = operands.map(|operand| self.intermediate(Compute::field(ty, ty.bits, ty.bits), &[operand]));
            self.test(relation, ty, flushes, truths[1], upper)?;
        } else {
            let one = self.constant(1);
            self.emit(Compute::Xor, truths[1], &[truths[0], one]);
        }
        if let Some(logic) = logic {
            let op = match logic {
                "and" => Compute::Both,
                "or" => Compute::Either,
                _ => Compute::Xor,
            };
            truths = truths.map(|truth| self.intermediate(op, &[truth, sources[2]]));
        }
        match result {
            None => (0..2).for_each(|index| _ = self.emit(Compute::Move, d[index], &[truths[index]])),
            Some(result) => {
                let bits = result.width().min(32) / ty.lanes;
                let yes = result.format().map_or(!(u64::MAX << bits), |format| format.narrow(1.0, Round::Zero));
                let [yes, no] = [yes, 0].map(|value| self.constant(value));
                let [low, high] = truths.map(|truth| self.intermediate(Compute::Select, &[yes, no, truth]));
                self.emit(
                    if ty.lanes == 2 { Compute::Join { low: bits as u8 } } else { Compute::Move },
                    d[0],
                    &[low, high],
                );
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
            let (zero, skip) = (self.constant(0), self.new_label());
            let is_exact = self.intermediate(Compute::Equal { spare: 0, negate: false }, &[applies, zero]);
            self.branch(is_exact, true, skip);
            self.unimplemented("the GPU's exact error in an .approx instruction, which is corrected".into());
            self.place_label(skip);
        }
    }

    pub fn select(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let ty = modifiers.scalar()?;
        if opcode == "selp" {
            return self.simple(Compute::Select, operands, &[ty, ty, Type::PREDICATE]);
        }
        let chooser = modifiers.scalar()?;
        let (d, sources) = self.signature_of(operands, &[ty, ty, chooser])?;
        let (choice, zero) = (self.temporary(), self.constant(0));
        self.test(GREATER | EQUAL, chooser, modifiers.take("ftz"), choice, [sources[2], zero])?;
        self.emit(Compute::Select, d, &[sources[0], sources[1], choice]);
        Some(())
    }
}
