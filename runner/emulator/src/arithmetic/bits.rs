//! Bit counts, bit fields, permutations, and values that are packed from fields.

use crate::ptx::Type;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BitOperation {
    CountOnes,
    LeadingZeros,
    Reverse,
    FindLeading {
        as_shift: bool,
    },
    /// The `c` bits of `a` from position `b`.
    Extract,
    /// Puts `a` into `b`. The low half of `c` is the position, and the high half the length.
    Insert,
    NthSetBit,
    /// A named mode of `prmt` stands for four ordinary selectors, of which `c` picks one.
    Permute {
        selectors: Option<[u16; 4]>,
    },
    LookUp {
        table: u8,
    },
    Mask {
        clamps: bool,
    },
    Extend {
        clamps: bool,
    },
    Funnel {
        left: bool,
        clamps: bool,
    },
    /// A cache policy for the `c` bytes from address `a`, of which the first `b` get the primary priority.
    RangePolicy {
        priorities: u8,
    },
    /// A cache policy for the fraction `a` of all accesses.
    FractionPolicy {
        priorities: u8,
    },
}

impl BitOperation {
    #[inline(always)]
    pub fn evaluate(self, ty: Type, a: u64, b: u64, c: u64) -> u64 {
        let spare = 64 - ty.bits;
        let count = |register: u64, clamps| if clamps { (register as u32).min(32) } else { register as u32 % 32 };
        // PTX defines positions and lengths up to 255. Beyond that, only the 32-bit instructions wrap around.
        let field_operand =
            |register: u64| if ty.bits == 64 { (register as u32).min(255) as u8 } else { register as u8 };
        let b_above_a = (b << 32) | (a & Type::U32.mask());
        match self {
            Self::CountOnes => (a & ty.mask()).count_ones().into(),
            Self::LeadingZeros => (a << spare).leading_zeros().min(ty.bits).into(),
            Self::Reverse => a.reverse_bits() >> spare,
            Self::FindLeading { as_shift } => {
                let value = ty.value(a);
                let position = (if value < 0 { !value } else { value }).checked_ilog2();
                position.map_or(u32::MAX, |position| if as_shift { ty.bits - 1 - position } else { position }).into()
            }
            Self::Extract => extract(ty, a, field_operand(b), field_operand(c)),
            Self::Insert => {
                let (position, length) = (u32::from(field_operand(c)), u32::from(field_operand(c >> 32)));
                let mask = low_bits(length).unbounded_shl(position);
                (b & !mask) | (a.unbounded_shl(position) & mask)
            }
            Self::NthSetBit => nth_set_bit(a as u32, b as u32, c as i32).unwrap_or(u32::MAX).into(),
            Self::Permute { selectors } => {
                permute(b_above_a, selectors.map_or(c, |selectors| selectors[c as usize % 4].into()))
            }
            Self::LookUp { table } => look_up(table, [c, b, a]),
            Self::Mask { clamps } => low_bits(count(b, clamps)) << count(a, clamps),
            Self::Extend { clamps } => extract(ty, a, 0, count(b, clamps) as u8),
            Self::Funnel { left: true, clamps } => b_above_a << count(c, clamps) >> 32,
            Self::Funnel { left: false, clamps } => b_above_a >> count(c, clamps),
            // PTX calls a cache policy opaque, but libcu++ builds the same bits on the host, and compares them.
            Self::RangePolicy { priorities } => (3 << 59) | u64::from(priorities) << 56 | blocks(a, b as u32, c as u32),
            Self::FractionPolicy { priorities } => {
                let sixteenths = ((f32::from_bits(a as u32) * 16.0).ceil() as u64).clamp(1, 16);
                (2 << 59) | u64::from(priorities) << 56 | (sixteenths - 1) << 52
            }
        }
    }
}

fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

/// A signed field that runs past the top of the type goes on with the sign.
#[inline(always)]
fn extract(ty: Type, value: u64, position: u8, length: u8) -> u64 {
    let shifted = (ty.value(value) >> position.min(64)) as u64;
    if length == 0 { 0 } else { Type { bits: length.min(64).into(), ..ty }.value(shifted) as u64 }
}

fn nth_set_bit(mask: u32, base: u32, offset: i32) -> Option<u32> {
    let is_set = |&position: &u32| mask.unbounded_shr(position) & 1 == 1;
    match offset.unsigned_abs().checked_sub(1) {
        None => Some(base).filter(is_set),
        Some(skipped) if offset > 0 => (base..32).filter(is_set).nth(skipped as usize),
        Some(skipped) => (0..=base.min(31)).rev().filter(is_set).nth(skipped as usize),
    }
}

/// Bit `n` of the table is the result where the inputs, lowest first, spell `n`.
fn look_up(table: u8, inputs: [u64; 3]) -> u64 {
    let term =
        |row: u8| (0..3).fold(!0, |term, bit| term & if row >> bit & 1 == 1 { inputs[bit] } else { !inputs[bit] });
    (0..8).filter(|row| table >> row & 1 == 1).fold(0, |result, row| result | term(row))
}

#[inline(always)]
fn permute(bytes: u64, selector: u64) -> u64 {
    let pick = |nibble: u64| {
        let byte = bytes.to_le_bytes()[nibble as usize % 8];
        if nibble & 8 == 0 { byte } else { (byte as i8 >> 7) as u8 }
    };
    u32::from_le_bytes([0, 4, 8, 12].map(|shift| pick(selector >> shift))).into()
}

/// The fields that describe a range as at most 127 blocks, each of 4 KiB or more.
fn blocks(start: u64, primary: u32, total: u32) -> u64 {
    let scale = u64::from(total).next_power_of_two().ilog2().saturating_sub(19);
    let size = 4096 << scale;
    let count = (start % size + u64::from(primary)).div_ceil(size).clamp(1, 127);
    (u64::from(scale) << 52) | ((start / size % 128) << 44) | (count << 37)
}
