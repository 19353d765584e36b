//! Conversions between numbers.

use super::float::Style;
use crate::float::{Format, Round};
use crate::ptx::Type;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conversion {
    Saturate { to: Type, from: Type },
    FromInteger { output: Style, from: Type },
    ToInteger { to: Type, input: Style, round: Round },
    BetweenFloats(FloatConversion, Packing),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Packing {
    Scalar,
    /// Both halves of `a`.
    PairToPair,
    /// `a` becomes the upper half, and `b` the lower.
    TwoToPair,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloatConversion {
    pub output: Style,
    pub input: Style,
    /// How to round to a whole number, if at all.
    pub integral: Option<Round>,
    pub stays_finite: bool,
}

impl Conversion {
    #[inline(always)]
    pub fn evaluate(&self, a: u64, b: u64) -> u64 {
        match *self {
            Conversion::Saturate { to, from } => to.saturate(from.value(a)),
            // Double precision holds these exactly.
            Conversion::FromInteger { output, from } if from.bits <= 32 => output.write(from.value(a) as i64 as f64),
            Conversion::FromInteger { output, from } => {
                output.finish(output.format.narrow_integer(from.value(a), output.round))
            }
            Conversion::ToInteger { to, input, round } => match input.read(a) {
                value if !value.is_nan() => to.saturate(round.to_integer(value) as i128),
                _ if input.format == Format::F64 || to.bits == 64 => to.value(1 << (to.bits - 1)) as u64,
                _ => 0,
            },
            Conversion::BetweenFloats(one, packing) => {
                let width = |style: Style| style.format.sign_bit().ilog2() + 1;
                let pair = |low, high| {
                    let bits = width(one.output);
                    (one.convert(low) & !(u64::MAX << bits)) | one.convert(high) << bits
                };
                match packing {
                    Packing::Scalar => one.convert(a),
                    Packing::PairToPair => pair(a, a >> width(one.input)),
                    Packing::TwoToPair => pair(b, a),
                }
            }
        }
    }
}

impl FloatConversion {
    #[inline(always)]
    fn convert(self, bits: u64) -> u64 {
        let FloatConversion { output, input, integral, stays_finite } = self;
        let value = input.read(bits);
        let result = match (output.format, input.format) {
            // Unlike arithmetic, these keep what fits of a NaN's sign and payload.
            (to @ Format::F64, from @ Format::F32) if value.is_nan() && input.flushes => {
                output.finish(to.nan_from(from, from.canonical_nan()))
            }
            (to @ Format::F64, from) | (to, from @ Format::F64) if value.is_nan() => {
                output.finish(to.nan_from(from, bits))
            }
            (Format::Tf32, _) if value.is_nan() && output.round == Round::NearestAway => u64::from(bits as u32) >> 13,
            (Format::F32, Format::Bf16) => output.finish(u64::from(bits as u16) << 16),
            _ => output.write(integral.map_or(value, |round| round.to_integer(value))),
        };
        let result = if stays_finite && !value.is_nan() { output.format.saturate_finite(result) } else { result };
        if output.format == Format::Tf32 { result << 13 } else { result }
    }
}
