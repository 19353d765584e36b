//! `cvt`

use super::Builder;
use super::modifiers::Modifiers;
use crate::arithmetic::convert::{Conversion, FloatConversion, Packing};
use crate::arithmetic::float::Style;
use crate::arithmetic::{Compute, Rare};
use crate::float::Format;
use crate::ptx::{Operand, Type};

impl Builder<'_, '_> {
    pub fn convert(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let (to, from) = (modifiers.ty()?, modifiers.ty()?);
        let is_packed = to.lanes > 1 || from.lanes > 1;
        if to.bits > 64 || from.bits > 64 || is_packed && to.format().and(from.format()).is_none() {
            return None;
        }
        let integral = modifiers.rounding("i");
        // Here `.ftz` concerns single precision only, and the conversion to half precision ignores it.
        let flushes = modifiers.take("ftz") && to.format() != Some(Format::F16);
        let reading = |format| Style { flushes: flushes && format == Format::F32, ..Style::plain(format) };
        let mut writing = |format| Style { flushes: reading(format).flushes, ..modifiers.style(format) };
        let conversion = match (to.format().map(&mut writing), from.format().map(reading)) {
            (None, None) if modifiers.take("sat") => Conversion::Saturate { to, from },
            (None, None) => return self.between_integers(to, from, operands),
            (Some(output), None) => Conversion::FromInteger { output, from },
            (None, Some(input)) => {
                modifiers.take("sat");
                Conversion::ToInteger { to, input, round: integral? }
            }
            (Some(output), Some(input)) => {
                let one = FloatConversion { output, input, integral, stays_finite: modifiers.take("satfinite") };
                match (to.lanes, from.lanes) {
                    (1, 1) => Conversion::BetweenFloats(one, Packing::Scalar),
                    (2, 2) => Conversion::BetweenFloats(one, Packing::PairToPair),
                    (2, 1) => {
                        let conversion = Conversion::BetweenFloats(one, Packing::TwoToPair);
                        return self.simple(Rare::Convert(conversion), operands, &[from; 2]);
                    }
                    _ => return None,
                }
            }
        };
        self.simple(Rare::Convert(conversion), operands, &[from])
    }

    /// The destination register may be wider than its type, and is then extended by that type's sign.
    fn between_integers(&mut self, to: Type, from: Type, operands: &[Operand]) -> Option<()> {
        let (d, mut sources) = self.signature_of(operands, &[from])?;
        if to.bits > from.bits {
            if !from.is_signed() || to.is_signed() || to.bits == 64 {
                return self.emit(Compute::field(from, 0, from.bits), d, &sources);
            }
            sources[0] = self.intermediate(Compute::field(from, 0, from.bits), &sources);
        }
        self.emit(Compute::field(to, 0, to.bits), d, &sources)
    }
}
