//! Integer arithmetic.

use super::modifiers::Modifiers;
use super::{Builder, spare};
use crate::arithmetic::integer::IntegerOperation;
use crate::arithmetic::{Compute, Rare};
use crate::code::op::Slot;
use crate::ptx::{Kind, Operand, Type};

impl Builder<'_, '_> {
    pub fn integer(&mut self, opcode: &str, ty: Type, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        if !matches!(ty.kind, Kind::Signed | Kind::Unsigned) {
            return None;
        }
        let carry_out = modifiers.take("cc");
        if carry_out || matches!(opcode, "addc" | "subc" | "madc") {
            return self.with_carry(opcode, ty, carry_out, modifiers, operands);
        }
        let rare = |operation| Compute::Rare(Rare::Integer(operation, ty));
        let (arity, compute) = match opcode {
            "mul" | "mad" | "mul24" | "mad24" => return self.multiply(opcode, ty, modifiers, operands),
            "add" if modifiers.take("sat") => (2, rare(IntegerOperation::AddSaturated)),
            "sub" if modifiers.take("sat") => (2, rare(IntegerOperation::SubtractSaturated)),
            "add" if ty.lanes == 1 => (2, Compute::Add),
            "sub" if ty.lanes == 1 => (2, Compute::Subtract),
            "add" => (2, rare(IntegerOperation::Add)),
            "neg" => (1, rare(IntegerOperation::Negate)),
            "abs" => (1, rare(IntegerOperation::Absolute)),
            "div" => (2, rare(IntegerOperation::Divide)),
            "rem" => (2, rare(IntegerOperation::Remainder)),
            "sad" => (3, rare(IntegerOperation::AddDistance)),
            "min" | "max" => match (spare(ty), modifiers.take("relu"), opcode == "max") {
                (Some(spare), false, greater) => (2, Compute::Extreme { spare, signed: ty.is_signed(), greater }),
                (_, rectifies, greater) => (2, rare(IntegerOperation::Extreme { greater, rectifies })),
            },
            "dp4a" | "dp2a" => {
                let (terms, b_is_signed) = (if opcode == "dp4a" { 4 } else { 2 }, modifiers.scalar()?.is_signed());
                let skipped = if terms == 2 && modifiers.one_of(&["lo", "hi"])? == "hi" { 2 } else { 0 };
                (3, rare(IntegerOperation::DotProduct { terms, b_is_signed, skipped }))
            }
            _ => return None,
        };
        self.simple(compute, operands, &[ty; 3][..arity])
    }

    fn multiply(&mut self, opcode: &str, ty: Type, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let (spare, part) = (spare(ty)?, modifiers.one_of(&["lo", "hi", "wide"])?);
        let saturates = part == "hi" && modifiers.take("sat");
        let rare = |operation| Compute::Rare(Rare::Integer(operation, ty));
        let compute = match part {
            "lo" | "hi" if opcode.ends_with("24") => {
                rare(IntegerOperation::Multiply24 { high: part == "hi", saturates })
            }
            "lo" => Compute::MultiplyAdd { spare },
            "hi" => rare(IntegerOperation::MultiplyHigh { saturates }),
            _ if ty.is_signed() => Compute::WideSigned { spare },
            _ => Compute::WideUnsigned { spare },
        };
        let (d, mut sources) =
            self.signature_of(operands, &[ty; 3][..if opcode.starts_with("mad") { 3 } else { 2 }])?;
        sources.push(self.constant(0));
        self.emit(compute, d, &sources)
    }

    fn with_carry(
        &mut self,
        opcode: &str,
        ty: Type,
        carry_out: bool,
        modifiers: &mut Modifiers,
        operands: &[Operand],
    ) -> Option<()> {
        let (base, carry) = match opcode.strip_suffix('c') {
            Some(base) => (base, Slot::CARRY),
            None => (opcode, self.constant((opcode == "sub").into())),
        };
        let (d, sources) = self.signature_of(operands, &[ty; 3][..if base == "mad" { 3 } else { 2 }])?;
        let [a, b] = match base {
            "add" | "sub" => [sources[0], sources[1]],
            "mad" => {
                let product = match modifiers.one_of(&["lo", "hi"])? {
                    "hi" => Compute::Rare(Rare::Integer(IntegerOperation::MultiplyHigh { saturates: false }, ty)),
                    _ => Compute::MultiplyAdd { spare: spare(ty)? },
                };
                let zero = self.constant(0);
                [self.intermediate(product, &[sources[0], sources[1], zero]), sources[2]]
            }
            _ => return None,
        };
        let subtracts = base == "sub";
        let sum = self.intermediate(Rare::Integer(IntegerOperation::Sum { subtracts }, ty), &[a, b, carry]);
        if carry_out {
            self.emit(Rare::Integer(IntegerOperation::CarryOfSum { subtracts }, ty), Slot::CARRY, &[a, b, carry]);
        }
        self.emit(Compute::Move, d, &[sum])
    }
}
