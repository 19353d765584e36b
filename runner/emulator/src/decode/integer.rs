//! Integer arithmetic.

use super::modifiers::Modifiers;
use super::{Builder, compute, lanewise, spare};
use crate::machine::code::{Compute, Op, Slot};
use crate::ptx::{Kind, Operand, Type};

/// The upper half of a product.
fn high(ty: Type, a: u64, b: u64) -> u64 {
    (ty.value(a).wrapping_mul(ty.value(b)) >> ty.bits) as u64
}

impl Builder<'_, '_> {
    pub fn integer(&mut self, opcode: &str, ty: Type, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        if !matches!(ty.kind, Kind::Signed | Kind::Unsigned) {
            return None;
        }
        let carry_out = modifiers.take("cc");
        if carry_out || matches!(opcode, "addc" | "subc" | "madc") {
            return self.with_carry(opcode, ty, carry_out, modifiers, operands);
        }
        let value = move |register| ty.value(register);
        let (arity, function): (usize, Compute) = match opcode {
            "mul" | "mad" => return self.multiply(opcode, ty, modifiers, operands),
            "mul24" | "mad24" => {
                let (narrow, adds) = (Type { bits: 24, ..ty }, opcode == "mad24");
                let shift = if modifiers.one_of(&["lo", "hi"])? == "hi" { 16 } else { 0 };
                let product = move |a, b| ((narrow.value(a) * narrow.value(b)) >> shift) as u64;
                (2 + usize::from(adds), Box::new(move |a, b, c| product(a, b).wrapping_add(if adds { c } else { 0 })))
            }
            "add" if modifiers.take("sat") => (2, Box::new(move |a, b, _| ty.saturate(value(a) + value(b)))),
            "sub" if modifiers.take("sat") => (2, Box::new(move |a, b, _| ty.saturate(value(a) - value(b)))),
            "add" if ty.lanes == 1 => return self.simple(Op::Add, operands, &[ty; 2]),
            "sub" if ty.lanes == 1 => return self.simple(Op::Subtract, operands, &[ty; 2]),
            "add" => (2, Box::new(|a, b, _| a.wrapping_add(b))),
            "neg" => (1, Box::new(|a, _, _| a.wrapping_neg())),
            "abs" => (1, Box::new(move |a, _, _| value(a).unsigned_abs() as u64)),
            // PTX leaves the result of dividing by zero open, but it does not trap.
            "div" => (2, Box::new(move |a, b, _| value(a).checked_div(value(b)).unwrap_or(-1) as u64)),
            "rem" => (2, Box::new(move |a, b, _| value(a).checked_rem(value(b)).unwrap_or(-1) as u64)),
            "sad" => (3, Box::new(move |a, b, c| c.wrapping_add(value(a).abs_diff(value(b)) as u64))),
            "min" | "max" => {
                let floor = if modifiers.take("relu") { 0 } else { i128::MIN };
                let pick = if opcode == "min" { i128::min } else { i128::max };
                (2, Box::new(move |a, b, _| pick(value(a), value(b)).max(floor) as u64))
            }
            "dp4a" | "dp2a" => {
                let terms = if opcode == "dp4a" { 4 } else { 2 };
                let (left, right) = (Type { bits: 32 / terms, ..ty }, Type { bits: 8, ..modifiers.scalar()? });
                let skipped = if modifiers.one_of(&["lo", "hi"]) == Some("hi") { 16 } else { 0 };
                let term =
                    move |a: u64, b: u64, n| left.value(a >> (n * left.bits)) * right.value(b >> (skipped + 8 * n));
                (3, Box::new(move |a, b, c| (0..terms).fold(c, |sum, n| sum.wrapping_add(term(a, b, n) as u64))))
            }
            _ => return None,
        };
        self.simple(lanewise(ty, function), operands, &[ty; 3][..arity])
    }

    fn multiply(&mut self, opcode: &str, ty: Type, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let spare = spare(ty)?;
        let op = match modifiers.one_of(&["lo", "hi", "wide"])? {
            "lo" => Op::MultiplyAdd,
            "hi" if modifiers.take("sat") => {
                compute(move |a, b, c| ty.saturate(ty.value(high(ty, a, b)) + ty.value(c)))
            }
            "hi" => compute(move |a, b, c| high(ty, a, b).wrapping_add(c)),
            _ if ty.is_signed() => Op::WideSigned { spare },
            _ => Op::WideUnsigned { spare },
        };
        let (d, mut sources) = self.signature_of(operands, &[ty; 3][..if opcode == "mad" { 3 } else { 2 }])?;
        sources.push(self.constant(0));
        self.emit(op, d, &sources);
        Some(())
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
                let upper = modifiers.one_of(&["lo", "hi"])? == "hi";
                let product = compute(move |a, b, _| if upper { high(ty, a, b) } else { a.wrapping_mul(b) });
                [self.intermediate(product, &sources), sources[2]]
            }
            _ => return None,
        };
        // A subtraction adds the complement, so its flag means "no borrow". nvcc's 128-bit division reads it with `addc`.
        let (mask, flip) = (ty.mask(), if base == "sub" { u64::MAX } else { 0 });
        let exact = move |a: u64, b: u64, carry: u64| {
            u128::from(a & mask) + u128::from((b ^ flip) & mask) + u128::from(carry & 1)
        };
        let sum = self.intermediate(compute(move |a, b, carry| exact(a, b, carry) as u64), &[a, b, carry]);
        if carry_out {
            self.emit(compute(move |a, b, carry| (exact(a, b, carry) >> ty.bits) as u64), Slot::CARRY, &[a, b, carry]);
        }
        self.emit(Op::Move, d, &[sum]);
        Some(())
    }
}
