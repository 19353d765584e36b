//! Floating-point arithmetic.

use super::Builder;
use super::modifiers::Modifiers;
use crate::arithmetic::float::{Approximation, Class, FloatOperation, Native, Style};
use crate::arithmetic::{Compute, Rare};
use crate::float::Format;
use crate::ptx::{Operand, Type};

/// The number of sources, and the operation.
fn exact(opcode: &str, modifiers: &mut Modifiers) -> Option<(usize, FloatOperation)> {
    Some(match opcode {
        "add" => (2, FloatOperation::Exact(Native::Add)),
        "sub" => (2, FloatOperation::Exact(Native::Subtract)),
        "mul" => (2, FloatOperation::Exact(Native::Multiply)),
        "div" => (2, FloatOperation::Exact(Native::Divide)),
        "fma" | "mad" => (3, FloatOperation::Exact(Native::MultiplyAdd)),
        "sqrt" => (1, FloatOperation::Exact(Native::SquareRoot)),
        "rcp" => (1, FloatOperation::Reciprocal),
        "neg" => (1, FloatOperation::Negate),
        "abs" => (1, FloatOperation::Absolute),
        "copysign" => (2, FloatOperation::CopySign),
        "min" | "max" => (2, FloatOperation::Extreme { greater: opcode == "max", spreads_nan: modifiers.take("NaN") }),
        "testp" => (1, FloatOperation::Test(modifiers.find(class)?)),
        _ => return None,
    })
}

fn approximate(opcode: &str) -> Option<(usize, FloatOperation)> {
    let approximation = match opcode {
        "div" => return Some((2, FloatOperation::ApproximateDivide)),
        "rcp" => Approximation::Reciprocal,
        "sqrt" => Approximation::SquareRoot,
        "rsqrt" => Approximation::ReciprocalRoot,
        "ex2" => Approximation::Exp2,
        "lg2" => Approximation::Log2,
        "sin" => Approximation::Sine,
        "cos" => Approximation::Cosine,
        "tanh" => Approximation::Tanh,
        _ => return None,
    };
    Some((1, FloatOperation::Approximate(approximation)))
}

fn class(name: &str) -> Option<Class> {
    Some(match name {
        "finite" => Class::Finite,
        "infinite" => Class::Infinite,
        "number" => Class::Number,
        "notanumber" => Class::NotANumber,
        "normal" => Class::Normal,
        "subnormal" => Class::Subnormal,
        _ => return None,
    })
}

impl Builder<'_, '_> {
    pub fn float(&mut self, opcode: &str, ty: Type, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let style = modifiers.style(ty.format()?);
        modifiers.take("full");
        let (arity, operation) = if modifiers.take("approx") {
            self.last_approximation = Some(self.here());
            approximate(opcode)?
        } else {
            exact(opcode, modifiers)?
        };
        let is_plain = |format| style == Style::plain(format) && ty.lanes == 1;
        let compute = match operation {
            FloatOperation::Exact(native) if is_plain(Format::F32) => Compute::Single(native),
            FloatOperation::Exact(native) if is_plain(Format::F64) => Compute::Double(native),
            _ => Compute::Rare(Rare::Float(operation, style, ty)),
        };
        self.simple(compute, operands, &[ty; 3][..arity])
    }
}
