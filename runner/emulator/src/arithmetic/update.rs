//! What an atomic operation makes of the value in memory.

use super::float::Style;
use super::in_each_half;
use crate::float::Format;
use crate::ptx::Type;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Update {
    Exchange,
    CompareExchange,
    Add,
    Min,
    Max,
    And,
    Or,
    Xor,
    Increment,
    Decrement,
}

impl Update {
    /// The new value, unless a comparison fails. Only a compare-and-swap has a second operand.
    #[inline(always)]
    pub fn apply(self, ty: Type, is_global: bool, old: u128, operands: [u128; 2]) -> Option<u128> {
        let within_type = u128::MAX >> (128 - ty.width());
        let [operand, replacement] = operands.map(|operand| operand & within_type);
        let new = match (self, ty.format()) {
            (Update::Exchange, _) => operand,
            (Update::CompareExchange, _) => (old == operand).then_some(replacement)?,
            (_, None) => self.on_integers(ty, old as u64, operand as u64).into(),
            (_, Some(format)) => {
                // Only the single-precision add on global memory flushes subnormal numbers.
                let style = Style { flushes: format == Format::F32 && is_global, ..Style::plain(format) };
                let on_floats = |[old, operand]: [u64; 2]| match self {
                    Update::Add => style.add(old, operand),
                    _ => style.extreme(self == Update::Max, old, operand),
                };
                in_each_half(ty, [old as u64, operand as u64], on_floats).into()
            }
        };
        Some(new & within_type)
    }

    #[inline(always)]
    fn on_integers(self, ty: Type, old: u64, operand: u64) -> u64 {
        match self {
            Update::Exchange | Update::CompareExchange => operand,
            Update::Add => old.wrapping_add(operand),
            Update::Min => ty.value(old).min(ty.value(operand)) as u64,
            Update::Max => ty.value(old).max(ty.value(operand)) as u64,
            Update::And => old & operand,
            Update::Or => old | operand,
            Update::Xor => old ^ operand,
            Update::Increment if old >= operand => 0,
            Update::Increment => old + 1,
            Update::Decrement if old == 0 || old > operand => operand,
            Update::Decrement => old - 1,
        }
    }

    /// Whether libraries build 8- and 16-bit atomics from this operation on the word around them.
    pub fn can_spare_bytes(self) -> bool {
        matches!(self, Update::CompareExchange | Update::And | Update::Or | Update::Xor)
    }
}
