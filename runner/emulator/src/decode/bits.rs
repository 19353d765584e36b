//! Logic, shifts and bit fields.

use super::modifiers::Modifiers;
use super::{Builder, compute, spare};
use crate::machine::code::Op;
use crate::ptx::{Kind, Operand, Type};

const U32: Type = Type::U32;

fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

impl Builder<'_, '_> {
    pub fn bits(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let ty = modifiers.scalar()?;
        let (spare, mask) = (spare(ty)?, ty.mask());
        let (op, types): (Op, &[Type]) = match opcode {
            "and" => (Op::And, &[ty; 2]),
            "or" => (Op::Or, &[ty; 2]),
            "xor" => (Op::Xor, &[ty; 2]),
            "not" => {
                let (d, sources) = self.signature_of(operands, &[ty])?;
                let ones = self.constant(mask);
                self.emit(Op::Xor, d, &[sources[0], ones]);
                return Some(());
            }
            "cnot" => (compute(move |a, _, _| (a & mask == 0).into()), &[ty]),
            "shl" => (Op::ShiftLeft, &[ty, U32]),
            "shr" if ty.is_signed() => (Op::ShiftRightSigned { spare }, &[ty, U32]),
            "shr" => (Op::ShiftRightUnsigned { spare }, &[ty, U32]),
            "popc" => (compute(move |a, _, _| (a & mask).count_ones().into()), &[ty]),
            "clz" => (compute(move |a, _, _| (a << spare).leading_zeros().min(ty.bits).into()), &[ty]),
            "brev" => (compute(move |a, _, _| a.reverse_bits() >> spare), &[ty]),
            "bfind" => (find_leading(ty, modifiers.take("shiftamt")), &[ty]),
            "bfe" => (compute(move |a, b, c| extract(ty, a, b as u8, c as u8)), &[ty, U32, U32]),
            "bfi" => return self.insert(ty, operands),
            "fns" => {
                (compute(|a, b, c| nth_set_bit(a as u32, b as u32, c as i32).unwrap_or(u32::MAX).into()), &[U32; 3])
            }
            "prmt" => (permute(modifiers), &[U32; 3]),
            "lop3" => {
                let [operands @ .., Operand::Integer(table)] = operands else { return None };
                let table = *table as u8;
                return self.simple(compute(move |a, b, c| look_up(table, [c, b, a])), operands, &[U32; 3]);
            }
            _ => {
                let clamps = modifiers.one_of(&["clamp", "wrap"])? == "clamp";
                let count = move |register: u64| if clamps { (register as u32).min(32) } else { register as u32 % 32 };
                let both = |low: u64, high: u64| (high << 32) | (low & U32.mask());
                match opcode {
                    "bmsk" => (compute(move |a, b, _| low_bits(count(b)) << count(a)), &[U32; 2]),
                    "szext" => (compute(move |a, b, _| extract(ty, a, 0, count(b) as u8)), &[U32; 2]),
                    _ if modifiers.one_of(&["l", "r"])? == "l" => {
                        (compute(move |a, b, c| both(a, b) << count(c) >> 32), &[U32; 3])
                    }
                    _ => (compute(move |a, b, c| both(a, b) >> count(c)), &[U32; 3]),
                }
            }
        };
        self.simple(op, operands, types)
            .filter(|_| ty.kind != Kind::Predicate || matches!(opcode, "and" | "or" | "xor"))
    }

    fn insert(&mut self, ty: Type, operands: &[Operand]) -> Option<()> {
        let (d, sources) = self.signature_of(operands, &[ty, ty, U32, U32])?;
        let place = self.intermediate(Op::Join { low: 8 }, &sources[2..]);
        let op = compute(|field, base, place| {
            let (position, length) = (u32::from(place as u8), u32::from((place >> 8) as u8));
            let mask = low_bits(length).unbounded_shl(position);
            (base & !mask) | (field.unbounded_shl(position) & mask)
        });
        self.emit(op, d, &[sources[0], sources[1], place]);
        Some(())
    }
}

/// A signed field that runs past the top of the type goes on with the sign.
fn extract(ty: Type, value: u64, position: u8, length: u8) -> u64 {
    let shifted = (ty.value(value) >> position.min(64)) as u64;
    if length == 0 { 0 } else { Type { bits: length.min(64).into(), ..ty }.value(shifted) as u64 }
}

fn find_leading(ty: Type, as_shift: bool) -> Op {
    compute(move |a, _, _| {
        let value = ty.value(a);
        let position = (if value < 0 { !value } else { value }).checked_ilog2();
        position.map_or(u32::MAX, |position| if as_shift { ty.bits - 1 - position } else { position }).into()
    })
}

fn nth_set_bit(mask: u32, base: u32, offset: i32) -> Option<u32> {
    let is_set = |&position: &u32| mask.unbounded_shr(position) & 1 == 1;
    match offset.unsigned_abs().checked_sub(1) {
        None => Some(base).filter(is_set),
        Some(skipped) if offset > 0 => (base..32).filter(is_set).nth(skipped as usize),
        Some(skipped) => (0..=base.min(31)).rev().filter(is_set).nth(skipped as usize),
    }
}

/// Bit `n` of the table is the result where the inputs, lowest first, spell `n`.
fn look_up(table: u8, inputs: [u64; 3]) -> u64 {
    let term =
        |row: u8| (0..3).fold(!0, |term, bit| term & if row >> bit & 1 == 1 { inputs[bit] } else { !inputs[bit] });
    (0..8).filter(|row| table >> row & 1 == 1).fold(0, |result, row| result | term(row))
}

fn permute(modifiers: &mut Modifiers) -> Op {
    // Each named mode stands for four ordinary selectors, of which the last operand picks one.
    let selectors = modifiers.find(|mode| match mode {
        "f4e" => Some([0x3210, 0x4321, 0x5432, 0x6543]),
        "b4e" => Some([0x5670, 0x6701, 0x7012, 0x0123]),
        "rc8" => Some([0x0000, 0x1111, 0x2222, 0x3333]),
        "ecl" => Some([0x3210, 0x3211, 0x3222, 0x3333]),
        "ecr" => Some([0x0000, 0x1110, 0x2210, 0x3210]),
        "rc16" => Some([0x1010, 0x3232, 0x1010, 0x3232]),
        _ => None,
    });
    compute(move |a, b, c| {
        let bytes = ((b << 32) | (a & U32.mask())).to_le_bytes();
        let selector = selectors.map_or(c, |selectors| selectors[c as usize % 4]);
        let pick = |nibble: u64| {
            let byte = bytes[nibble as usize % 8];
            if nibble & 8 == 0 { byte } else { (byte as i8 >> 7) as u8 }
        };
        u32::from_le_bytes([0, 4, 8, 12].map(|shift| pick(selector >> shift))).into()
    })
}
