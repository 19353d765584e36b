//! Floating-point formats and their arithmetic under every rounding mode.
//!
//! Each format converts to `f64` without loss, so operands are `f64` and only results name a format.

mod exact;
#[cfg(test)]
mod tests;

use exact::Exact;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    E4m3,
    E5m2,
    F16,
    Bf16,
    /// In its 19 bits, not yet shifted to the top of a word.
    Tf32,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Round {
    NearestEven,
    NearestAway,
    Zero,
    Down,
    Up,
}

impl Round {
    #[inline]
    pub fn to_integer(self, value: f64) -> f64 {
        match self {
            Round::NearestEven => value.round_ties_even(),
            Round::NearestAway => value.round(),
            Round::Zero => value.trunc(),
            Round::Down => value.floor(),
            Round::Up => value.ceil(),
        }
    }
}

/// PTX leaves open which of several NaNs a result takes after. Callers list the operands in an H100's order.
#[inline(always)]
pub fn with_first_nan<const N: usize>(result: f64, operands: [f64; N]) -> f64 {
    if !result.is_nan() {
        return result;
    }
    let first = operands.into_iter().find(|operand| operand.is_nan());
    first.map_or(result, |nan| f64::from_bits(Format::F64.nan_from(Format::F64, nan.to_bits())))
}

impl Format {
    /// The widths of the exponent and of the fraction.
    #[inline]
    fn fields(self) -> (u32, u32) {
        match self {
            Format::E4m3 => (4, 3),
            Format::E5m2 => (5, 2),
            Format::F16 => (5, 10),
            Format::Bf16 => (8, 7),
            Format::Tf32 => (8, 10),
            Format::F32 => (8, 23),
            Format::F64 => (11, 52),
        }
    }

    #[inline]
    pub fn sign_bit(self) -> u64 {
        1 << (self.fields().0 + self.fields().1)
    }

    fn sign(self, negative: bool) -> u64 {
        if negative { self.sign_bit() } else { 0 }
    }

    /// The exponent of the smallest normal number.
    fn least_exponent(self) -> i32 {
        2 - (1 << (self.fields().0 - 1))
    }

    fn smallest_normal(self) -> u64 {
        1 << self.fields().1
    }

    /// E4M3 has no infinity, and spends only one pattern on NaN.
    fn largest(self) -> u64 {
        if self == Format::E4m3 { 0x7e } else { self.sign_bit() - self.smallest_normal() - 1 }
    }

    #[inline]
    pub fn magnitude(self, bits: u64) -> u64 {
        bits & (self.sign_bit() - 1)
    }

    #[inline]
    pub fn canonical_nan(self) -> u64 {
        self.sign_bit() - 1
    }

    /// The quiet NaN with the sign of `bits`, and as much of their payload as fits.
    pub fn nan_from(self, source: Format, bits: u64) -> u64 {
        let payload = bits << (64 - source.fields().1) >> (64 - self.fields().1);
        self.sign(bits & source.sign_bit() != 0) | (self.largest() + 1) | (self.smallest_normal() / 2) | payload
    }

    #[inline]
    pub fn is_subnormal(self, bits: u64) -> bool {
        (1..self.smallest_normal()).contains(&self.magnitude(bits))
    }

    #[inline]
    pub fn flush(self, bits: u64) -> u64 {
        if self.is_subnormal(bits) { bits & self.sign_bit() } else { bits }
    }

    /// Turns an infinity into the largest finite number of its sign.
    pub fn saturate_finite(self, bits: u64) -> u64 {
        bits - u64::from(self.magnitude(bits) == self.largest() + 1)
    }

    #[inline]
    pub fn widen(self, bits: u64) -> f64 {
        match self {
            Format::F64 => f64::from_bits(bits),
            Format::F32 => f32::from_bits(bits as u32).into(),
            _ => {
                let (magnitude, fraction) = (self.magnitude(bits), self.fields().1);
                let value = if magnitude <= self.largest() {
                    let scale = (magnitude >> fraction).saturating_sub(1);
                    let exponent = self.least_exponent() + scale as i32 - fraction as i32;
                    (magnitude - (scale << fraction)) as f64 * f64::from_bits(((exponent + 1023) as u64) << 52)
                } else if magnitude == self.largest() + 1 && self != Format::E4m3 {
                    f64::INFINITY
                } else {
                    f64::NAN
                };
                if bits & self.sign_bit() == 0 { value } else { -value }
            }
        }
    }

    /// Only double precision carries a NaN's payload along.
    #[inline]
    pub fn narrow(self, value: f64, round: Round) -> u64 {
        match self {
            Format::F64 => value.to_bits(),
            _ if value.is_nan() => self.canonical_nan(),
            Format::F32 if round == Round::NearestEven => (value as f32).to_bits().into(),
            _ if value.is_infinite() => self.sign(value < 0.0) | (self.largest() + 1),
            _ => Exact::from(value).round(self, round),
        }
    }

    pub fn narrow_integer(self, value: i128, round: Round) -> u64 {
        Exact { negative: value < 0, mantissa: value.unsigned_abs(), exponent: 0 }.round(self, round)
    }

    pub fn add(self, a: f64, b: f64, round: Round) -> u64 {
        self.fma(a, 1.0, b, round)
    }

    pub fn multiply(self, a: f64, b: f64, round: Round) -> u64 {
        if !(a.is_finite() && b.is_finite()) {
            return self.narrow(with_first_nan(a * b, [b, a]), round);
        }
        Exact::from(a).times(b.into()).round(self, round)
    }

    pub fn fma(self, a: f64, b: f64, c: f64, round: Round) -> u64 {
        if !(a.is_finite() && b.is_finite() && c.is_finite()) {
            return self.narrow(with_first_nan(a.mul_add(b, c), [b, c, a]), round);
        }
        Exact::from(a).times(b.into()).plus(c.into(), round).round(self, round)
    }

    pub fn divide(self, a: f64, b: f64, round: Round) -> u64 {
        if !(a.is_finite() && b.is_finite()) || a == 0.0 || b == 0.0 {
            return self.narrow(with_first_nan(a / b, [a, b]), round);
        }
        Exact::from(a).over(b.into()).round(self, round)
    }

    pub fn square_root(self, a: f64, round: Round) -> u64 {
        if !a.is_finite() || a <= 0.0 {
            return self.narrow(a.sqrt(), round);
        }
        Exact::from(a).square_root().round(self, round)
    }
}
