//! Instructions that only advise the hardware.

use super::modifiers::Modifiers;
use super::{Builder, compute};
use crate::ptx::{Operand, Type};

fn priority(word: &str) -> Option<u64> {
    let names = ["L2::evict_unchanged", "L2::evict_first", "L2::evict_last", "L2::evict_normal"];
    names.iter().position(|&name| name == word).map(|index| index as u64)
}

/// The fields that describe a range as at most 127 blocks, each of 4 KiB or more.
fn blocks(start: u64, primary: u32, total: u32) -> u64 {
    let scale = u64::from(total).next_power_of_two().ilog2().saturating_sub(19);
    let size = 4096 << scale;
    let count = (start % size + u64::from(primary)).div_ceil(size).clamp(1, 127);
    (u64::from(scale) << 52) | ((start / size % 128) << 44) | (count << 37)
}

impl Builder<'_, '_> {
    /// PTX calls a cache policy opaque, but libcu++ builds the same bits on the host, and compares them.
    pub fn create_policy(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let form = modifiers.one_of(&["b64"]).and(modifiers.one_of(&["fractional", "range"]))?;
        let priorities = (modifiers.find(priority)? << 57) | (modifiers.find(priority).unwrap_or(0) << 56);
        let (d, operands) = operands.split_first()?;
        let d = self.destination(d)?;
        if form == "range" {
            let (start, sizes) = operands.split_first()?;
            let (start, sizes) = (self.address(start, modifiers.space())?, self.sources(sizes, &[Type::U32; 2])?);
            let encode = compute(move |base, primary, total| {
                (3 << 59)
                    | priorities
                    | blocks(base.wrapping_add_signed(start.offset.into()), primary as u32, total as u32)
            });
            self.emit(encode, d, &[start.base, sizes[0], sizes[1]]);
        } else {
            let fraction = self.source(operands.first().unwrap_or(&Operand::Single(1f32.to_bits())), Type::U32)?;
            let sixteenths = |bits: u64| ((f32::from_bits(bits as u32) * 16.0).ceil() as u64).clamp(1, 16);
            self.emit(
                compute(move |bits, _, _| (2 << 59) | priorities | ((sixteenths(bits) - 1) << 52)),
                d,
                &[fraction],
            );
        }
        Some(())
    }

    /// None of these changes a result, given that a kernel starts only after those it depends on have ended.
    pub fn hint(&mut self, modifiers: &mut Modifiers) -> Option<()> {
        modifiers.take_all();
        Some(())
    }
}
