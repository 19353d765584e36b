//! Logic, shifts and bit fields.

use super::modifiers::Modifiers;
use super::{Builder, spare};
use crate::arithmetic::bits::BitOperation;
use crate::arithmetic::{Compute, Rare};
use crate::ptx::{Kind, Operand, Type};

const U32: Type = Type::U32;

impl Builder<'_, '_> {
    pub fn bits(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let ty = modifiers.scalar()?;
        let (spare, is_predicate) = (spare(ty)?, ty.kind == Kind::Predicate);
        let rare = |operation| Compute::Rare(Rare::Bits(operation, ty));
        let (compute, types): (Compute, &[Type]) = match opcode {
            "and" => (if is_predicate { Compute::Both } else { Compute::And }, &[ty; 2]),
            "or" => (if is_predicate { Compute::Either } else { Compute::Or }, &[ty; 2]),
            "xor" => (Compute::Xor, &[ty; 2]),
            "not" => return self.with_constant(Compute::Xor, ty, operands, ty.mask()),
            _ if is_predicate => return None,
            "cnot" => return self.with_constant(Compute::Equal { spare, negate: false }, ty, operands, 0),
            "shl" => (Compute::ShiftLeft, &[ty, U32]),
            "shr" if ty.is_signed() => (Compute::ShiftRightSigned { spare }, &[ty, U32]),
            "shr" => (Compute::ShiftRightUnsigned { spare }, &[ty, U32]),
            "popc" => (rare(BitOperation::CountOnes), &[ty]),
            "clz" => (rare(BitOperation::LeadingZeros), &[ty]),
            "brev" => (rare(BitOperation::Reverse), &[ty]),
            "bfind" => (rare(BitOperation::FindLeading { as_shift: modifiers.take("shiftamt") }), &[ty]),
            "bfe" => match *operands {
                [.., Operand::Integer(position @ ..64), Operand::Integer(bits @ 1..=64)]
                    if position + bits <= ty.bits.into() =>
                {
                    (Compute::field(ty, position as u32, bits as u32), &[ty, U32, U32])
                }
                _ => (rare(BitOperation::Extract), &[ty, U32, U32]),
            },
            "bfi" => {
                let (d, sources) = self.signature_of(operands, &[ty, ty, U32, U32])?;
                let place = self.intermediate(Compute::Join { low: 32 }, &sources[2..]);
                return self.emit(rare(BitOperation::Insert), d, &[sources[0], sources[1], place]);
            }
            "fns" => (rare(BitOperation::NthSetBit), &[U32; 3]),
            "prmt" => (rare(BitOperation::Permute { selectors: modifiers.find(selectors) }), &[U32; 3]),
            "lop3" => {
                let [operands @ .., Operand::Integer(table)] = operands else { return None };
                return self.simple(rare(BitOperation::LookUp { table: *table as u8 }), operands, &[U32; 3]);
            }
            _ => {
                let clamps = modifiers.one_of(&["clamp", "wrap"])? == "clamp";
                match opcode {
                    "bmsk" => (rare(BitOperation::Mask { clamps }), &[U32; 2]),
                    "szext" => (rare(BitOperation::Extend { clamps }), &[U32; 2]),
                    _ => {
                        (rare(BitOperation::Funnel { left: modifiers.one_of(&["l", "r"])? == "l", clamps }), &[U32; 3])
                    }
                }
            }
        };
        self.simple(compute, operands, types)
    }

    /// An instruction with one source, as an operation on that and a constant.
    pub fn with_constant(&mut self, compute: Compute, ty: Type, operands: &[Operand], constant: u64) -> Option<()> {
        let (d, sources) = self.signature_of(operands, &[ty])?;
        let constant = self.constant(constant);
        self.emit(compute, d, &[sources[0], constant])
    }
}

fn selectors(mode: &str) -> Option<[u16; 4]> {
    match mode {
        "f4e" => Some([0x3210, 0x4321, 0x5432, 0x6543]),
        "b4e" => Some([0x5670, 0x6701, 0x7012, 0x0123]),
        "rc8" => Some([0x0000, 0x1111, 0x2222, 0x3333]),
        "ecl" => Some([0x3210, 0x3211, 0x3222, 0x3333]),
        "ecr" => Some([0x0000, 0x1110, 0x2210, 0x3210]),
        "rc16" => Some([0x1010, 0x3232, 0x1010, 0x3232]),
        _ => None,
    }
}
