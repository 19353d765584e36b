//! Floating-point arithmetic.

use super::modifiers::Modifiers;
use super::{Builder, compute, lanewise};
use crate::float::{Format, Round, with_first_nan};
use crate::machine::code::{Compute, Op};
use crate::ptx::{Operand, Type};

/// How an instruction reads its operands and treats its result.
#[derive(Clone, Copy, PartialEq)]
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
    pub fn plain(format: Format) -> Style {
        Style { format, round: Round::NearestEven, flushes: false, saturates: false, rectifies: false }
    }

    pub fn take(format: Format, modifiers: &mut Modifiers) -> Style {
        Style {
            format,
            round: modifiers.rounding("").unwrap_or(Round::NearestEven),
            flushes: modifiers.take("ftz"),
            saturates: modifiers.take("sat"),
            rectifies: modifiers.take("relu"),
        }
    }

    fn flushed(self, bits: u64) -> u64 {
        if self.flushes { self.format.flush(bits) } else { bits }
    }

    pub fn read(self, bits: u64) -> f64 {
        self.format.widen(self.flushed(bits))
    }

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

    pub fn write(self, value: f64) -> u64 {
        self.finish(self.format.narrow(value, self.round))
    }

    pub fn add(self, a: u64, b: u64) -> u64 {
        self.finish(self.format.add(self.read(a), self.read(b), self.round))
    }

    /// Flips the sign, or with `absolute` clears it. A NaN is treated as in arithmetic, and so keeps its sign.
    fn change_sign(self, bits: u64, absolute: bool) -> u64 {
        match self.read(bits) {
            value if value.is_nan() => self.write(value),
            _ if absolute => self.finish(self.format.magnitude(bits)),
            _ => self.finish(bits ^ self.format.sign_bit()),
        }
    }

    /// A NaN loses to a number, and -0 is less than +0.
    pub fn extreme(self, greater: bool, a: u64, b: u64) -> u64 {
        let (a, b) = (self.read(a), self.read(b));
        self.write(if a.is_nan() || (!b.is_nan() && a.total_cmp(&b).is_lt() == greater) { b } else { a })
    }
}

/// The host's own instructions, for the commonest cases.
fn native(opcode: &str, format: Format) -> Option<(usize, Op)> {
    macro_rules! table {
        ($read:expr, $write:expr) => {
            match opcode {
                "add" => (2, compute(move |a, b, _| $write($read(a) + $read(b), [b, a]))),
                "sub" => (2, compute(move |a, b, _| $write($read(a) - $read(b), [b, a]))),
                "mul" => (2, compute(move |a, b, _| $write($read(a) * $read(b), [b, a]))),
                "div" => (2, compute(move |a, b, _| $write($read(a) / $read(b), [a, b]))),
                "fma" | "mad" => (3, compute(move |a, b, c| $write($read(a).mul_add($read(b), $read(c)), [b, c, a]))),
                "sqrt" => (1, compute(move |a, _, _| $write($read(a).sqrt(), [a]))),
                _ => return None,
            }
        };
    }
    fn single<const N: usize>(result: f32, _operands: [u64; N]) -> u64 {
        if result.is_nan() { Format::F32.canonical_nan() } else { result.to_bits().into() }
    }
    fn double<const N: usize>(result: f64, operands: [u64; N]) -> u64 {
        with_first_nan(result, operands.map(f64::from_bits)).to_bits()
    }
    Some(match format {
        Format::F32 => table!(|bits| f32::from_bits(bits as u32), single),
        Format::F64 => table!(f64::from_bits, double),
        _ => return None,
    })
}

/// The `.approx` instructions get the nearest result, which lies within the error that PTX allows them.
fn approximation(opcode: &str, style: Style) -> Option<(usize, Compute)> {
    let function: fn(f64) -> f64 = match opcode {
        "div" => {
            let huge = 2f64.powi(126);
            let divisor = move |b: f64| if b.abs() > huge { f64::INFINITY.copysign(b) } else { b };
            return Some((2, Box::new(move |a, b, _| style.write(style.read(a) / divisor(style.read(b))))));
        }
        "rcp" => f64::recip,
        "sqrt" => f64::sqrt,
        "rsqrt" => |value| value.sqrt().recip(),
        "ex2" => f64::exp2,
        "lg2" => f64::log2,
        "sin" => f64::sin,
        "cos" => f64::cos,
        "tanh" => f64::tanh,
        _ => return None,
    };
    if style.format == Format::F64 && style.flushes {
        // These read and write only the upper word.
        const UPPER: u64 = u64::MAX << 32;
        let write = move |value: f64| if value.is_nan() { Format::F64.canonical_nan() } else { style.write(value) };
        return Some((1, Box::new(move |a, _, _| write(function(style.read(a & UPPER))) & UPPER)));
    }
    Some((1, Box::new(move |a, _, _| style.write(function(style.read(a))))))
}

fn classifier(name: &str) -> Option<fn(f64, bool) -> bool> {
    Some(match name {
        "finite" => |value, _| value.is_finite(),
        "infinite" => |value, _| value.is_infinite(),
        "number" => |value, _| !value.is_nan(),
        "notanumber" => |value, _| value.is_nan(),
        // PTX counts zero as normal.
        "normal" => |value, subnormal| value.is_finite() && !subnormal,
        "subnormal" => |_, subnormal| subnormal,
        _ => return None,
    })
}

impl Builder<'_, '_> {
    pub fn float(&mut self, opcode: &str, ty: Type, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let style @ Style { format, round, .. } = Style::take(ty.format()?, modifiers);
        let approximate = modifiers.take("approx");
        modifiers.take("full");
        if approximate {
            self.last_approximation = Some(self.here());
        }
        if style == Style::plain(format)
            && !approximate
            && ty.lanes == 1
            && let Some((arity, op)) = native(opcode, format)
        {
            return self.simple(op, operands, &[ty; 3][..arity]);
        }
        let (read, finish, sign) = (move |bits| style.read(bits), move |bits| style.finish(bits), format.sign_bit());
        let (arity, function): (usize, Compute) = match opcode {
            _ if approximate => approximation(opcode, style)?,
            "add" => (2, Box::new(move |a, b, _| style.add(a, b))),
            "sub" => (2, Box::new(move |a, b, _| style.add(a, Style::plain(format).change_sign(b, false)))),
            "mul" => (2, Box::new(move |a, b, _| finish(format.multiply(read(a), read(b), round)))),
            "fma" | "mad" => (3, Box::new(move |a, b, c| finish(format.fma(read(a), read(b), read(c), round)))),
            "div" => (2, Box::new(move |a, b, _| finish(format.divide(read(a), read(b), round)))),
            "rcp" => (1, Box::new(move |a, _, _| finish(format.divide(1.0, read(a), round)))),
            "sqrt" => (1, Box::new(move |a, _, _| finish(format.square_root(read(a), round)))),
            "neg" => (1, Box::new(move |a, _, _| style.change_sign(a, false))),
            "abs" => (1, Box::new(move |a, _, _| style.change_sign(a, true))),
            "copysign" => (2, Box::new(move |a, b, _| (a & sign) | format.magnitude(b))),
            "min" | "max" => {
                let (greater, spreads_nan) = (opcode == "max", modifiers.take("NaN"));
                let is_nan = move |a, b| spreads_nan && (read(a).is_nan() || read(b).is_nan());
                (
                    2,
                    Box::new(
                        move |a, b, _| if is_nan(a, b) { format.canonical_nan() } else { style.extreme(greater, a, b) },
                    ),
                )
            }
            "testp" => {
                let test = modifiers.find(classifier)?;
                (1, Box::new(move |a, _, _| test(read(a), format.is_subnormal(a)).into()))
            }
            _ => return None,
        };
        self.simple(lanewise(ty, function), operands, &[ty; 3][..arity])
    }
}
