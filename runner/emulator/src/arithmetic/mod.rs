//! The meaning of every instruction that only computes: a function from up to three 64-bit values to one.
//!
//! The bits above a register's declared width are arbitrary, and a predicate is its lowest bit.

pub mod bits;
pub mod convert;
pub mod float;
pub mod frequent;
pub mod integer;
pub mod matrix;
pub mod update;

use crate::ptx::Type;
use bits::BitOperation;
use convert::Conversion;
use float::{FloatOperation, Native, Relation, Style};
use integer::IntegerOperation;

/// A `spare` is the number of high bits that lie outside the operands' type.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum Compute {
    Move,
    Add,
    Subtract,
    /// `a * b + c`
    MultiplyAdd {
        spare: u8,
    },
    WideUnsigned {
        spare: u8,
    },
    WideSigned {
        spare: u8,
    },
    And,
    Or,
    Xor,
    /// `And` of predicates.
    Both,
    /// `Or` of predicates.
    Either,
    ShiftLeft,
    ShiftRightUnsigned {
        spare: u8,
    },
    ShiftRightSigned {
        spare: u8,
    },
    /// `a << left >> right`
    FieldUnsigned {
        left: u8,
        right: u8,
    },
    FieldSigned {
        left: u8,
        right: u8,
    },
    /// The low bits of `a`, with `b` above them.
    Join {
        low: u8,
    },
    Equal {
        spare: u8,
        negate: bool,
    },
    Less {
        spare: u8,
        signed: bool,
        negate: bool,
    },
    Extreme {
        spare: u8,
        signed: bool,
        greater: bool,
    },
    /// `if c { a } else { b }`
    Select,
    Single(Native),
    Double(Native),
    CompareSingles(Relation),
    Rare(Rare),
}

/// The operations that are not worth a place in the inner loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rare {
    Integer(IntegerOperation, Type),
    Bits(BitOperation, Type),
    Float(FloatOperation, Style, Type),
    Convert(Conversion),
}

/// The operands and the destination of a step, in the lanes that run it.
pub trait Operands {
    /// For a function so cheap that it is best computed in every lane, with vector instructions.
    fn in_all(self, function: impl Fn(u64, u64, u64) -> u64);

    fn one_by_one(self, function: impl Fn(u64, u64, u64) -> u64);

    fn rarely(self, operation: &Rare);
}

impl Compute {
    #[inline(always)]
    pub fn apply(&self, operands: impl Operands) {
        // With the commonest width as a constant, the compiler finds the host's 32-bit instructions.
        macro_rules! by_width {
            ($spare:ident, $function:expr) => {
                if $spare == 32 {
                    let $spare = 32;
                    operands.in_all($function)
                } else {
                    operands.in_all($function)
                }
            };
        }
        let unsigned = |value: u64, spare: u8| value << spare >> spare;
        let signed = |value: u64, spare: u8| (value << spare) as i64 >> spare;
        // Flipping the top bit of both sides makes a signed comparison an unsigned one.
        let bias = |is_signed: bool| u64::from(!is_signed) << 63;
        let less = |a: u64, b: u64, spare: u8, bias: u64| ((a << spare ^ bias) as i64) < (b << spare ^ bias) as i64;
        match *self {
            Compute::Move => operands.in_all(|a, _, _| a),
            Compute::Add => operands.in_all(|a, b, _| a.wrapping_add(b)),
            Compute::Subtract => operands.in_all(|a, b, _| a.wrapping_sub(b)),
            Compute::MultiplyAdd { spare } | Compute::WideUnsigned { spare } => {
                by_width!(spare, |a, b, c| unsigned(a, spare).wrapping_mul(unsigned(b, spare)).wrapping_add(c))
            }
            Compute::WideSigned { spare } => {
                by_width!(spare, |a, b, c| c.wrapping_add_signed(signed(a, spare).wrapping_mul(signed(b, spare))))
            }
            Compute::And | Compute::Both => operands.in_all(|a, b, _| a & b),
            Compute::Or | Compute::Either => operands.in_all(|a, b, _| a | b),
            Compute::Xor => operands.in_all(|a, b, _| a ^ b),
            Compute::ShiftLeft => operands.in_all(|a, b, _| a.unbounded_shl(b as u32)),
            Compute::ShiftRightUnsigned { spare } => {
                operands.in_all(|a, b, _| unsigned(a, spare).unbounded_shr(b as u32))
            }
            Compute::ShiftRightSigned { spare } => {
                by_width!(spare, |a, b, _| (signed(a, spare) >> (b as u32).min(63)) as u64)
            }
            Compute::FieldUnsigned { left, right } => operands.in_all(|a, _, _| a << left >> right),
            Compute::FieldSigned { left, right } => operands.in_all(|a, _, _| ((a << left) as i64 >> right) as u64),
            Compute::Join { low } => operands.in_all(|a, b, _| (a & !(u64::MAX << low)) | (b << low)),
            Compute::Equal { spare, negate } => operands.in_all(|a, b, _| (((a ^ b) << spare == 0) ^ negate).into()),
            Compute::Less { spare, signed, negate } => {
                operands.in_all(|a, b, _| (less(a, b, spare, bias(signed)) ^ negate).into())
            }
            Compute::Extreme { spare, signed, greater } => {
                operands.in_all(|a, b, _| if less(a, b, spare, bias(signed)) == greater { b } else { a })
            }
            Compute::Select => operands.in_all(|a, b, c| std::hint::select_unpredictable(c & 1 == 1, a, b)),
            Compute::Single(operation) => operation.on_singles(operands),
            Compute::Double(operation) => operation.on_doubles(operands),
            Compute::CompareSingles(relation) => {
                operands.in_all(|a, b, _| relation.holds(f32::from_bits(a as u32), f32::from_bits(b as u32)).into())
            }
            Compute::Rare(ref rare) => operands.rarely(rare),
        }
    }

    /// Takes `bits` bits from `position`, and extends them as the type's sign demands.
    pub fn field(ty: Type, position: u32, bits: u32) -> Compute {
        let (left, right) = ((64 - position - bits) as u8, (64 - bits) as u8);
        if ty.is_signed() { Compute::FieldSigned { left, right } } else { Compute::FieldUnsigned { left, right } }
    }
}

impl Rare {
    #[inline(never)]
    pub fn evaluate_any(&self, a: u64, b: u64, c: u64) -> u64 {
        self.evaluate(a, b, c)
    }

    #[inline(always)]
    fn evaluate(&self, a: u64, b: u64, c: u64) -> u64 {
        match *self {
            Rare::Integer(operation, ty) => in_each_half(
                ty,
                [a, b, c],
                #[inline(always)]
                |[a, b, c]| operation.evaluate(ty, a, b, c),
            ),
            Rare::Bits(operation, ty) => operation.evaluate(ty, a, b, c),
            Rare::Float(operation, style, ty) => in_each_half(
                ty,
                [a, b, c],
                #[inline(always)]
                |[a, b, c]| operation.evaluate(style, a, b, c),
            ),
            Rare::Convert(ref conversion) => conversion.evaluate(a, b),
        }
    }
}

/// Applies the function to both halves of a packed type such as `f16x2`, or else to the whole.
#[inline(always)]
fn in_each_half<const N: usize>(ty: Type, values: [u64; N], function: impl Fn([u64; N]) -> u64) -> u64 {
    let low = function(values);
    if ty.lanes == 1 {
        return low;
    }
    let high = function(values.map(|value| value >> ty.bits));
    (low & ty.mask()) | (high & ty.mask()) << ty.bits
}
