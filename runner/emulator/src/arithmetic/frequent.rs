//! Those of the rarer operations that real kernels still run in their inner loops.
//!
//! They keep the meaning that `Rare::evaluate` gives them. With the operation as a constant, the compiler reduces that
//! to a few instructions.

use super::bits::BitOperation;
use super::convert::{Conversion, FloatConversion, Packing};
use super::float::{Approximation, FloatOperation, Style};
use super::integer::IntegerOperation;
use super::{Operands, Rare};
use crate::float::{Format, Round};
use crate::ptx::{Kind, Type};

const B32: Type = Type { kind: Kind::Bits, ..Type::U32 };
const S32: Type = Type { kind: Kind::Signed, ..Type::U32 };
const SINGLE: Style = Style::plain(Format::F32);
const DOUBLE: Style = Style::plain(Format::F64);

const fn single(operation: FloatOperation) -> Rare {
    Rare::Float(operation, SINGLE, Type::F32)
}

const fn between(output: Style, input: Style) -> Rare {
    let conversion = FloatConversion { output, input, integral: None, stays_finite: false };
    Rare::Convert(Conversion::BetweenFloats(conversion, Packing::Scalar))
}

macro_rules! frequent {
    ($($name:ident $lanes:ident $operation:expr;)*) => {
        $(const $name: Rare = $operation;)*

        #[inline(always)]
        pub fn apply(rare: &Rare, operands: impl Operands) {
            match *rare {
                $($name => operands.$lanes(#[inline(always)] |a, b, c| $name.evaluate(a, b, c)),)*
                _ => operands.one_by_one(|a, b, c| rare.evaluate_any(a, b, c)),
            }
        }
    };
}

frequent! {
    COUNT_ONES in_all Rare::Bits(BitOperation::CountOnes, B32);
    LEADING_ZEROS in_all Rare::Bits(BitOperation::LeadingZeros, B32);
    EXTRACT in_all Rare::Bits(BitOperation::Extract, Type::U32);
    PERMUTE in_all Rare::Bits(BitOperation::Permute { selectors: None }, B32);
    ROTATE_LEFT in_all Rare::Bits(BitOperation::Funnel { left: true, clamps: false }, B32);
    ROTATE_RIGHT in_all Rare::Bits(BitOperation::Funnel { left: false, clamps: false }, B32);
    NEGATE in_all Rare::Integer(IntegerOperation::Negate, S32);
    ABSOLUTE in_all Rare::Integer(IntegerOperation::Absolute, S32);
    HIGH_UNSIGNED in_all Rare::Integer(IntegerOperation::MultiplyHigh { saturates: false }, Type::U32);
    HIGH_SIGNED in_all Rare::Integer(IntegerOperation::MultiplyHigh { saturates: false }, S32);
    DIVIDE_UNSIGNED one_by_one Rare::Integer(IntegerOperation::Divide, Type::U32);
    DIVIDE_SIGNED one_by_one Rare::Integer(IntegerOperation::Divide, S32);
    REMAINDER_UNSIGNED one_by_one Rare::Integer(IntegerOperation::Remainder, Type::U32);
    REMAINDER_SIGNED one_by_one Rare::Integer(IntegerOperation::Remainder, S32);
    NEGATE_SINGLE in_all single(FloatOperation::Negate);
    ABSOLUTE_SINGLE in_all single(FloatOperation::Absolute);
    LEAST_SINGLE in_all single(FloatOperation::Extreme { greater: false, spreads_nan: false });
    GREATEST_SINGLE in_all single(FloatOperation::Extreme { greater: true, spreads_nan: false });
    RECIPROCAL_ROOT in_all single(FloatOperation::Approximate(Approximation::ReciprocalRoot));
    FROM_SIGNED in_all Rare::Convert(Conversion::FromInteger { output: SINGLE, from: S32 });
    FROM_UNSIGNED in_all Rare::Convert(Conversion::FromInteger { output: SINGLE, from: Type::U32 });
    TO_SIGNED one_by_one Rare::Convert(Conversion::ToInteger { to: S32, input: SINGLE, round: Round::Zero });
    WIDEN in_all between(DOUBLE, SINGLE);
    NARROW in_all between(SINGLE, DOUBLE);
}
