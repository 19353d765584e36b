//! `cvt`

use super::float::Style;
use super::modifiers::Modifiers;
use super::{Builder, compute, field};
use crate::float::{Format, Round};
use crate::machine::code::Op;
use crate::ptx::{Operand, Type};

impl Builder<'_, '_> {
    pub fn convert(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let (to, from) = (modifiers.ty()?, modifiers.ty()?);
        if to.bits > 64
            || from.bits > 64
            || (to.lanes > 1 || from.lanes > 1) && to.format().and(from.format()).is_none()
        {
            return None;
        }
        let integral = modifiers.rounding("i");
        // Here `.ftz` concerns single precision only.
        let flushes = modifiers.take("ftz");
        let reading = |format| Style { flushes: flushes && format == Format::F32, ..Style::plain(format) };
        let mut writing = |format| Style { flushes: reading(format).flushes, ..Style::take(format, modifiers) };
        let op = match (to.format().map(&mut writing), from.format().map(reading)) {
            (None, None) if modifiers.take("sat") => compute(move |a, _, _| to.saturate(from.value(a))),
            (None, None) => between_integers(to, from),
            (Some(style), None) => {
                compute(move |a, _, _| style.finish(style.format.narrow_integer(from.value(a), style.round)))
            }
            (None, Some(style)) => {
                modifiers.take("sat");
                to_integer(to, style, integral?)
            }
            (Some(output), Some(input)) => {
                let lane = between_floats(output, input, integral, modifiers.take("satfinite"));
                let pair = move |low, high| (low & to.mask()) | (high << to.bits);
                match (to.lanes, from.lanes) {
                    (1, 1) => compute(move |a, _, _| lane(a)),
                    (2, 2) => compute(move |a, _, _| pair(lane(a), lane(a >> from.bits))),
                    (2, 1) => return self.simple(compute(move |a, b, _| pair(lane(b), lane(a))), operands, &[from; 2]),
                    _ => return None,
                }
            }
        };
        self.simple(op, operands, &[from])
    }
}

/// The destination register may be wider than its type, and is then extended by that type's sign.
fn between_integers(to: Type, from: Type) -> Op {
    match (to.bits > from.bits, from.is_signed() && !to.is_signed() && to.bits < 64) {
        (false, _) => field(to, 0, to.bits),
        (true, false) => field(from, 0, from.bits),
        (true, true) => compute(move |a, _, _| from.value(a) as u64 & to.mask()),
    }
}

fn to_integer(to: Type, input: Style, round: Round) -> Op {
    let for_nan = if input.format == Format::F64 || to.bits == 64 { to.value(1 << (to.bits - 1)) as u64 } else { 0 };
    compute(move |a, _, _| match input.read(a) {
        value if value.is_nan() => for_nan,
        value => to.saturate(round.to_integer(value) as i128),
    })
}

fn between_floats(output: Style, input: Style, integral: Option<Round>, stays_finite: bool) -> impl Fn(u64) -> u64 {
    move |bits| {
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
