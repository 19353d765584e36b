//! Integer arithmetic.

use crate::ptx::Type;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IntegerOperation {
    Add,
    AddSaturated,
    SubtractSaturated,
    Negate,
    Absolute,
    Divide,
    Remainder,
    /// `|a - b| + c`
    AddDistance,
    Extreme {
        greater: bool,
        rectifies: bool,
    },
    /// The upper half of `a * b`, plus `c`.
    MultiplyHigh {
        saturates: bool,
    },
    /// The low or the high 32 bits of a 24-bit product, plus `c`.
    Multiply24 {
        high: bool,
        saturates: bool,
    },
    /// `dp4a` and `dp2a`. The first `skipped` bytes of `b` are left out.
    DotProduct {
        terms: u8,
        b_is_signed: bool,
        skipped: u8,
    },
    /// `a + b + carry`. A subtraction adds the complement of `b`, so its flag means "no borrow", which is how nvcc's
    /// 128-bit division reads it with `addc`.
    Sum {
        subtracts: bool,
    },
    CarryOfSum {
        subtracts: bool,
    },
}

impl IntegerOperation {
    #[inline(always)]
    pub fn evaluate(self, ty: Type, a: u64, b: u64, c: u64) -> u64 {
        let (left, right) = (ty.value(a), ty.value(b));
        let sum = |subtracts: bool| {
            let addend = if subtracts { !b } else { b };
            u128::from(a & ty.mask()) + u128::from(addend & ty.mask()) + u128::from(c & 1)
        };
        let plus_c = |product: u64, saturates: bool| match saturates {
            true => ty.saturate(ty.value(product) + ty.value(c)),
            false => product.wrapping_add(c),
        };
        match self {
            Self::Add => a.wrapping_add(b),
            Self::AddSaturated => ty.saturate(left + right),
            Self::SubtractSaturated => ty.saturate(left - right),
            Self::Negate => a.wrapping_neg(),
            Self::Absolute => left.unsigned_abs() as u64,
            // PTX leaves the result of dividing by zero open, but it does not trap.
            Self::Divide | Self::Remainder if right == 0 => u64::MAX,
            Self::Divide if ty.is_signed() => (left as i64).wrapping_div(right as i64) as u64,
            Self::Divide => left as u64 / right as u64,
            Self::Remainder if ty.is_signed() => (left as i64).wrapping_rem(right as i64) as u64,
            Self::Remainder => left as u64 % right as u64,
            Self::AddDistance => c.wrapping_add(left.abs_diff(right) as u64),
            Self::Extreme { greater, rectifies } => {
                let extreme = if greater { left.max(right) } else { left.min(right) };
                (if rectifies { extreme.max(0) } else { extreme }) as u64
            }
            Self::MultiplyHigh { saturates } => plus_c((left.wrapping_mul(right) >> ty.bits) as u64, saturates),
            Self::Multiply24 { high, saturates } => {
                let narrow = Type { bits: 24, ..ty };
                let product = narrow.value(a) * narrow.value(b);
                plus_c((if high { product >> 16 } else { product }) as u64, saturates)
            }
            Self::DotProduct { terms, b_is_signed, skipped } => {
                let part = Type { bits: 32 / u32::from(terms), ..ty };
                let byte = |index: u8| {
                    let byte = (b >> (8 * (skipped + index))) as u8;
                    if b_is_signed { i128::from(byte as i8) } else { byte.into() }
                };
                let term = |index: u8| part.value(a >> (u32::from(index) * part.bits)) * byte(index);
                (0..terms).fold(c, |total, index| total.wrapping_add(term(index) as u64))
            }
            Self::Sum { subtracts } => sum(subtracts) as u64,
            Self::CarryOfSum { subtracts } => (sum(subtracts) >> ty.bits) as u64,
        }
    }
}
