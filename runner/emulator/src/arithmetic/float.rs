//! Floating-point arithmetic and comparisons.

use super::Operands;
use crate::float::{Format, Round, with_first_nan};

/// How an instruction reads its operands and treats its result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub format: Format,
    pub round: Round,
    /// `.ftz`: subnormal numbers become zero.
    pub flushes: bool,
    /// `.sat`: the result is clamped to [0, 1].
    pub saturates: bool,
    /// `.relu`: a negative result becomes zero.
    pub rectifies: bool,
}

impl Style {
    pub const fn plain(format: Format) -> Style {
        Style { format, round: Round::NearestEven, flushes: false, saturates: false, rectifies: false }
    }

    #[inline(always)]
    fn flushed(self, bits: u64) -> u64 {
        if self.flushes { self.format.flush(bits) } else { bits }
    }

    #[inline(always)]
    pub fn read(self, bits: u64) -> f64 {
        self.format.widen(self.flushed(bits))
    }

    #[inline(always)]
    pub fn finish(self, bits: u64) -> u64 {
        if self.saturates || self.rectifies {
            let value = self.format.widen(bits);
            if value <= 0.0 || (self.saturates && value.is_nan()) {
                return 0;
            }
            if self.saturates && value > 1.0 {
                return self.format.narrow(1.0, self.round);
            }
        }
        self.flushed(bits)
    }

    /// Also flushes a single-precision result that reaches the smallest normal number only because subnormal ones have
    /// fewer digits. `scaled` computes the result times a power of two.
    fn finish_flushing_early(self, scaled: impl Fn(f64) -> u64) -> u64 {
        let (bits, least) = (scaled(1.0), f64::from(f32::MIN_POSITIVE));
        let size = |bits| self.format.widen(bits).abs();
        let is_tiny =
            self.flushes && self.format == Format::F32 && size(bits) == least && size(scaled(2.0)) < 2.0 * least;
        self.finish(if is_tiny { bits & self.format.sign_bit() } else { bits })
    }

    #[inline(always)]
    pub fn write(self, value: f64) -> u64 {
        self.finish(self.format.narrow(value, self.round))
    }

    #[inline]
    pub fn add(self, a: u64, b: u64) -> u64 {
        if (self.format, self.round) == (Format::F32, Round::NearestEven) {
            // Double precision has so many more digits that rounding twice does no harm.
            return self.write(self.read(a) + self.read(b));
        }
        self.finish(self.format.add(self.read(a), self.read(b), self.round))
    }

    /// Flips the sign, or with `absolute` clears it. A NaN is treated as in arithmetic, and so keeps its sign.
    #[inline(always)]
    fn change_sign(self, bits: u64, absolute: bool) -> u64 {
        match self.read(bits) {
            value if value.is_nan() => self.write(value),
            _ if absolute => self.finish(self.format.magnitude(bits)),
            _ => self.finish(bits ^ self.format.sign_bit()),
        }
    }

    /// A NaN loses to a number, and -0 is less than +0.
    #[inline(always)]
    pub fn extreme(self, greater: bool, a: u64, b: u64) -> u64 {
        let (a, b) = (self.read(a), self.read(b));
        self.write(if a.is_nan() || (!b.is_nan() && a.total_cmp(&b).is_lt() == greater) { b } else { a })
    }
}

/// The commonest operations, for which the host's own instructions serve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Native {
    Add,
    Subtract,
    Multiply,
    Divide,
    MultiplyAdd,
    SquareRoot,
}

/// `$write` gets the result, and the operands in the order in which a NaN among them passes on its payload.
macro_rules! natively {
    ($operation:expr, $operands:ident, $read:expr, $write:expr) => {
        match $operation {
            Native::Add => $operands.in_all(|a, b, _| $write($read(a) + $read(b), [b, a])),
            Native::Subtract => $operands.in_all(|a, b, _| $write($read(a) - $read(b), [b, a])),
            Native::Multiply => $operands.in_all(|a, b, _| $write($read(a) * $read(b), [b, a])),
            Native::Divide => $operands.in_all(|a, b, _| $write($read(a) / $read(b), [a, b])),
            Native::MultiplyAdd => $operands.in_all(|a, b, c| $write($read(a).mul_add($read(b), $read(c)), [b, c, a])),
            Native::SquareRoot => $operands.in_all(|a, _, _| $write($read(a).sqrt(), [a])),
        }
    };
}

impl Native {
    #[inline(always)]
    pub fn on_singles(self, operands: impl Operands) {
        #[inline(always)]
        fn write<const N: usize>(result: f32, _operands: [u64; N]) -> u64 {
            if result.is_nan() { Format::F32.canonical_nan() } else { result.to_bits().into() }
        }
        natively!(self, operands, |bits| f32::from_bits(bits as u32), write)
    }

    #[inline(always)]
    pub fn on_doubles(self, operands: impl Operands) {
        #[inline(always)]
        fn write<const N: usize>(result: f64, operands: [u64; N]) -> u64 {
            with_first_nan(result, operands.map(f64::from_bits)).to_bits()
        }
        natively!(self, operands, f64::from_bits, write)
    }
}

/// The outcomes for which a comparison holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relation(pub u8);

impl Relation {
    pub const LESS: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const GREATER: u8 = 4;
    pub const UNORDERED: u8 = 8;

    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        let (less, equal, greater) = (a < b, a == b, a > b);
        let when = |outcome: u8, occurs: bool| (self.0 & outcome != 0) & occurs;
        when(Self::LESS, less)
            | when(Self::EQUAL, equal)
            | when(Self::GREATER, greater)
            | when(Self::UNORDERED, !(less | equal | greater))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Finite,
    Infinite,
    Number,
    NotANumber,
    Normal,
    Subnormal,
}

/// The `.approx` instructions get the nearest result, which lies within the error that PTX allows them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Approximation {
    Reciprocal,
    SquareRoot,
    ReciprocalRoot,
    Exp2,
    Log2,
    Sine,
    Cosine,
    Tanh,
}

impl Approximation {
    #[inline(always)]
    fn evaluate(self, style: Style, bits: u64) -> u64 {
        let function = |value: f64| match self {
            Self::Reciprocal => value.recip(),
            Self::SquareRoot => value.sqrt(),
            Self::ReciprocalRoot => value.sqrt().recip(),
            Self::Exp2 => value.exp2(),
            Self::Log2 => value.log2(),
            Self::Sine => value.sin(),
            Self::Cosine => value.cos(),
            Self::Tanh => value.tanh(),
        };
        if style.format == Format::F64 && style.flushes {
            // These read and write only the upper word.
            const UPPER: u64 = u64::MAX << 32;
            let result = function(style.read(bits & UPPER));
            return UPPER & if result.is_nan() { Format::F64.canonical_nan() } else { style.write(result) };
        }
        style.write(function(style.read(bits)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FloatOperation {
    Exact(Native),
    Reciprocal,
    Negate,
    Absolute,
    CopySign,
    Extreme { greater: bool, spreads_nan: bool },
    Compare(Relation),
    Test(Class),
    Approximate(Approximation),
    ApproximateDivide,
}

impl FloatOperation {
    #[inline(always)]
    pub fn evaluate(self, style: Style, a: u64, b: u64, c: u64) -> u64 {
        let Style { format, round, .. } = style;
        let read = |bits| style.read(bits);
        match self {
            Self::Exact(Native::Add) => style.add(a, b),
            Self::Exact(Native::Subtract) => style.add(a, Style::plain(format).change_sign(b, false)),
            Self::Exact(Native::Multiply) if round == Round::NearestEven => {
                style.finish_flushing_early(|scale| format.multiply(scale * read(a), read(b), round))
            }
            Self::Exact(Native::Multiply) => style.finish(format.multiply(read(a), read(b), round)),
            Self::Exact(Native::MultiplyAdd) => style.finish(format.fma(read(a), read(b), read(c), round)),
            Self::Exact(Native::Divide) => style.finish(format.divide(read(a), read(b), round)),
            Self::Exact(Native::SquareRoot) => style.finish(format.square_root(read(a), round)),
            Self::Reciprocal => style.finish_flushing_early(|scale| format.divide(scale, read(a), round)),
            Self::Negate => style.change_sign(a, false),
            Self::Absolute => style.change_sign(a, true),
            Self::CopySign => (a & format.sign_bit()) | format.magnitude(b),
            Self::Extreme { spreads_nan: true, .. } if read(a).is_nan() || read(b).is_nan() => format.canonical_nan(),
            Self::Extreme { greater, .. } => style.extreme(greater, a, b),
            Self::Compare(relation) => relation.holds(read(a), read(b)).into(),
            Self::Test(class) => u64::from(match class {
                Class::Finite => read(a).is_finite(),
                Class::Infinite => read(a).is_infinite(),
                Class::Number => !read(a).is_nan(),
                Class::NotANumber => read(a).is_nan(),
                // PTX counts zero as normal.
                Class::Normal => read(a).is_finite() && !format.is_subnormal(a),
                Class::Subnormal => format.is_subnormal(a),
            }),
            Self::Approximate(approximation) => approximation.evaluate(style, a),
            Self::ApproximateDivide => {
                let is_huge = read(b).abs() > 2f64.powi(126);
                style.write(read(a) / if is_huge { f64::INFINITY.copysign(read(b)) } else { read(b) })
            }
        }
    }
}
