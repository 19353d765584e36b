//! PTX's fundamental and packed types.

use crate::float::Format;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Predicate,
    Bits,
    Unsigned,
    Signed,
    Float(Format),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type {
    pub kind: Kind,
    /// The width of one lane.
    pub bits: u32,
    pub lanes: u32,
}

impl Type {
    pub const PREDICATE: Type = Type { kind: Kind::Predicate, bits: 1, lanes: 1 };
    pub const U32: Type = Type { kind: Kind::Unsigned, bits: 32, lanes: 1 };
    pub const U64: Type = Type { kind: Kind::Unsigned, bits: 64, lanes: 1 };
    pub const F32: Type = Type { kind: Kind::Float(Format::F32), bits: 32, lanes: 1 };

    pub fn named(name: &str) -> Option<Type> {
        let (lane, lanes) = name.strip_suffix("x2").map_or((name, 1), |lane| (lane, 2));
        let (kind, bits) = match lane {
            "pred" => (Kind::Predicate, 1),
            "e4m3" => (Kind::Float(Format::E4m3), 8),
            "e5m2" => (Kind::Float(Format::E5m2), 8),
            "f16" => (Kind::Float(Format::F16), 16),
            "bf16" => (Kind::Float(Format::Bf16), 16),
            "tf32" => (Kind::Float(Format::Tf32), 32),
            "f32" => (Kind::Float(Format::F32), 32),
            "f64" => (Kind::Float(Format::F64), 64),
            "b128" => (Kind::Bits, 128),
            _ => {
                let kind = match lane.as_bytes().first()? {
                    b'b' => Kind::Bits,
                    b'u' => Kind::Unsigned,
                    b's' => Kind::Signed,
                    _ => return None,
                };
                (kind, lane[1..].parse().ok().filter(|bits| matches!(bits, 8 | 16 | 32 | 64))?)
            }
        };
        (lanes == 1 || bits < 64).then_some(Type { kind, bits, lanes })
    }

    #[inline]
    pub fn width(self) -> u32 {
        self.bits * self.lanes
    }

    pub fn bytes(self) -> u64 {
        self.width().div_ceil(8).into()
    }

    #[inline]
    pub fn is_signed(self) -> bool {
        self.kind == Kind::Signed
    }

    #[inline]
    pub fn format(self) -> Option<Format> {
        if let Kind::Float(format) = self.kind { Some(format) } else { None }
    }

    /// The bits of one lane.
    #[inline]
    pub fn mask(self) -> u64 {
        !u64::MAX.unbounded_shl(self.bits)
    }

    /// The integer in the low bits of a register. The bits above a register's width are never meaningful.
    #[inline]
    pub fn value(self, register: u64) -> i128 {
        let spare = 64 - self.bits;
        if self.is_signed() { ((register << spare) as i64 >> spare).into() } else { (register & self.mask()).into() }
    }

    #[inline]
    pub fn saturate(self, value: i128) -> u64 {
        let most = i128::from(self.mask() >> u32::from(self.is_signed()));
        value.clamp(if self.is_signed() { -most - 1 } else { 0 }, most) as u64
    }
}
