//! Operands of instructions, and the values that initialise variables.

use super::lexer::{Lexer, Parsed, Token};
use super::{Kind, Type};
use crate::float::Format;

#[derive(Clone, Debug, PartialEq)]
pub enum Operand<'a> {
    /// A register, variable, function or label, plus an offset.
    Name(&'a str, i64),
    /// `%tid.x`
    Component(&'a str, &'a str),
    Integer(u64),
    Single(u32),
    Double(u64),
    /// `!p`
    Not(Box<Operand<'a>>),
    /// `d|p`
    Pair(Box<[Operand<'a>; 2]>),
    /// `[a]`
    Address(Vec<Operand<'a>>),
    /// `{a, b}`
    Vector(Vec<Operand<'a>>),
    /// `(a, b)`
    List(Vec<Operand<'a>>),
    /// `0xff00(a)`: one byte of an address, in an initialiser.
    Masked(u64, Box<Operand<'a>>),
}

impl Operand<'_> {
    /// The bits of a literal, when it is used as a `ty`.
    pub fn literal(&self, ty: Type) -> Option<u64> {
        match (self, ty.kind) {
            (&Operand::Integer(value), Kind::Predicate) => Some((value != 0).into()),
            (&Operand::Integer(value), Kind::Float(Format::F32 | Format::F64)) => (value == 0).then_some(0),
            (&Operand::Integer(value), _) => Some(value),
            (&Operand::Single(bits), Kind::Float(Format::F64)) => Some(f64::from(f32::from_bits(bits)).to_bits()),
            (&Operand::Single(bits), _) if ty.width() == 32 => Some(bits.into()),
            (&Operand::Double(bits), Kind::Float(Format::F32)) => Some((f64::from_bits(bits) as f32).to_bits().into()),
            (&Operand::Double(bits), _) if ty.width() == 64 => Some(bits),
            _ => None,
        }
    }
}

fn number(text: &str) -> Option<Operand<'static>> {
    let integer = |digits: &str, radix| u64::from_str_radix(digits.trim_end_matches('U'), radix).ok();
    match text.as_bytes() {
        [b'0', b'f' | b'F', ..] => u32::from_str_radix(&text[2..], 16).ok().map(Operand::Single),
        [b'0', b'd' | b'D', ..] => integer(&text[2..], 16).map(Operand::Double),
        [b'0', b'x' | b'X', ..] => integer(&text[2..], 16).map(Operand::Integer),
        [b'0', b'b' | b'B', ..] => integer(&text[2..], 2).map(Operand::Integer),
        _ if text.contains(['.', 'e', 'E']) => text.parse().ok().map(|value: f64| Operand::Double(value.to_bits())),
        [b'0', ..] => integer(text, 8).map(Operand::Integer),
        _ => integer(text, 10).map(Operand::Integer),
    }
}

/// Bounds the parser's recursion.
const DEEPEST: u32 = 16;

impl<'a> Lexer<'a> {
    pub fn count(&mut self) -> Parsed<u32> {
        if let Token::Number(text) = self.token
            && let Some(Operand::Integer(value)) = number(text)
            && let Ok(value) = value.try_into()
        {
            self.advance();
            return Ok(value);
        }
        self.expected("a count below 2^32")
    }

    /// Operands with commas between them, up to a `close` that is left unread.
    pub fn operands(&mut self, close: &'static str, depth: u32) -> Parsed<Vec<Operand<'a>>> {
        let mut operands = Vec::new();
        while self.token != Token::Mark(close.as_bytes()[0]) {
            if !operands.is_empty() {
                self.require(",")?;
            }
            let first = self.operand(depth)?;
            operands.push(if self.eat(b'|') { Operand::Pair(Box::new([first, self.operand(depth)?])) } else { first });
        }
        Ok(operands)
    }

    fn enclosed(&mut self, close: &'static str, depth: u32) -> Parsed<Vec<Operand<'a>>> {
        let operands = self.operands(close, depth + 1)?;
        self.advance();
        Ok(operands)
    }

    pub fn operand(&mut self, depth: u32) -> Parsed<Operand<'a>> {
        let mut sum = self.term(depth)?;
        // A minus stays in place, as the sign of the next term.
        while self.eat(b'+') || self.token == Token::Mark(b'-') {
            sum = match (sum, self.term(depth)?) {
                (Operand::Name(name, a), Operand::Integer(b)) => Operand::Name(name, a.wrapping_add(b as i64)),
                (Operand::Integer(a), Operand::Integer(b)) => Operand::Integer(a.wrapping_add(b)),
                _ => return self.expected("an integer offset"),
            };
        }
        Ok(sum)
    }

    fn term(&mut self, depth: u32) -> Parsed<Operand<'a>> {
        if depth > DEEPEST {
            return self.expected("less nesting");
        }
        let before = self.clone();
        Ok(match self.advance() {
            Token::Mark(b'[') => Operand::Address(self.enclosed("]", depth)?),
            Token::Mark(b'{') => Operand::Vector(self.enclosed("}", depth)?),
            Token::Mark(b'(') => Operand::List(self.enclosed(")", depth)?),
            Token::Mark(b'!') => Operand::Not(Box::new(self.term(depth + 1)?)),
            Token::Mark(b'-') => match self.term(depth + 1)? {
                Operand::Integer(value) => Operand::Integer(value.wrapping_neg()),
                Operand::Single(bits) => Operand::Single(bits ^ (1 << 31)),
                Operand::Double(bits) => Operand::Double(bits ^ (1 << 63)),
                _ => return before.expected("a number after the sign"),
            },
            Token::Number(text) => match number(text) {
                Some(Operand::Integer(mask)) if self.eat(b'(') => {
                    Operand::Masked(mask, Box::new(self.argument(depth)?))
                }
                Some(literal) => literal,
                None => return before.expected("a number"),
            },
            // The variables that an initialiser may name have the same address in their own space and in generic.
            Token::Word("generic") if self.eat(b'(') => self.argument(depth)?,
            Token::Word("WARP_SZ") => Operand::Integer(32),
            Token::Word(name) => self.dot().map_or(Operand::Name(name, 0), |part| Operand::Component(name, part)),
            _ => return before.expected("an operand"),
        })
    }

    fn argument(&mut self, depth: u32) -> Parsed<Operand<'a>> {
        let operand = self.operand(depth + 1)?;
        self.require(")")?;
        Ok(operand)
    }
}
