//! Finite numbers held with enough bits that rounding them once gives the correctly rounded result.

use super::{Format, Round};
use std::cmp::Ordering;

/// `mantissa * 2^exponent`. An inexact result sets its lowest bit, far below any place that is kept.
#[derive(Clone, Copy)]
pub struct Exact {
    pub negative: bool,
    pub mantissa: u128,
    pub exponent: i32,
}

impl From<f64> for Exact {
    fn from(value: f64) -> Exact {
        let magnitude = value.abs().to_bits();
        let scale = (magnitude >> 52).saturating_sub(1);
        let mantissa = (magnitude - (scale << 52)).into();
        Exact { negative: value.is_sign_negative(), mantissa, exponent: scale as i32 - 1074 }
    }
}

impl Exact {
    /// Moves the leading bit of a non-zero number to place 125, which leaves room for a carry.
    fn normalised(self) -> Exact {
        let shift = self.mantissa.leading_zeros() - 2;
        Exact { mantissa: self.mantissa << shift, exponent: self.exponent - shift as i32, ..self }
    }

    pub fn times(self, other: Exact) -> Exact {
        Exact {
            negative: self.negative != other.negative,
            mantissa: self.mantissa * other.mantissa,
            exponent: self.exponent + other.exponent,
        }
    }

    /// The rounding mode only settles the sign of a sum that cancels.
    pub fn plus(self, other: Exact, round: Round) -> Exact {
        let mut sum = match (self.mantissa, other.mantissa) {
            (0, _) => other,
            (_, 0) => self,
            _ => {
                let (a, b) = (self.normalised(), other.normalised());
                let (large, small) = if (a.exponent, a.mantissa) >= (b.exponent, b.mantissa) { (a, b) } else { (b, a) };
                let shift = (large.exponent - small.exponent).min(127);
                let kept = small.mantissa >> shift;
                let aligned = kept | u128::from(kept << shift != small.mantissa);
                let same_sign = a.negative == b.negative;
                Exact { mantissa: if same_sign { large.mantissa + aligned } else { large.mantissa - aligned }, ..large }
            }
        };
        if sum.mantissa == 0 && self.negative != other.negative {
            sum.negative = round == Round::Down;
        }
        sum
    }

    pub fn over(self, divisor: Exact) -> Exact {
        let dividend = self.normalised();
        let inexact = !dividend.mantissa.is_multiple_of(divisor.mantissa);
        Exact {
            negative: self.negative != divisor.negative,
            mantissa: (dividend.mantissa / divisor.mantissa) | u128::from(inexact),
            exponent: dividend.exponent - divisor.exponent,
        }
    }

    pub fn square_root(self) -> Exact {
        let Exact { mantissa, exponent, .. } = self.normalised();
        let square = mantissa << (exponent & 1);
        let root = square.isqrt();
        Exact { negative: false, mantissa: root | u128::from(root * root != square), exponent: exponent >> 1 }
    }

    pub fn round(self, format: Format, round: Round) -> u64 {
        let sign = format.sign(self.negative);
        let Some(leading) = self.mantissa.checked_ilog2() else { return sign };
        let fraction = format.fields().1;
        let exponent = (self.exponent + leading as i32).max(format.least_exponent());
        let outward = round == if self.negative { Round::Down } else { Round::Up };

        let dropped = exponent - fraction as i32 - self.exponent;
        let kept = if dropped <= 0 {
            self.mantissa << -dropped
        } else {
            let dropped = dropped.min(128) as u32;
            let kept = self.mantissa.unbounded_shr(dropped);
            let rest = self.mantissa - kept.unbounded_shl(dropped);
            let up = match (round, rest.cmp(&(1 << (dropped - 1)))) {
                (Round::NearestEven, Ordering::Equal) => kept & 1 == 1,
                (Round::NearestEven | Round::NearestAway, side) => side.is_ge(),
                _ => outward && rest != 0,
            };
            kept + u128::from(up)
        };

        // The leading bit of `kept` adds one to the exponent field, as does a carry out of the fraction.
        let magnitude = (((exponent - format.least_exponent()) as u128) << fraction) + kept;
        let may_overflow = outward || matches!(round, Round::NearestEven | Round::NearestAway);
        sign | magnitude.min(u128::from(format.largest() + u64::from(may_overflow))) as u64
    }
}
