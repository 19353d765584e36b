//! Gives operands their slots.

use super::Builder;
use super::names::Binding;
use crate::arithmetic::Compute;
use crate::code::Symbol;
use crate::code::access::{Access, Ordering, Space, function_address};
use crate::code::op::{Op, Slot};
use crate::ptx::{Kind, Operand, Type};

/// A memory operand.
#[derive(Clone, Copy)]
pub struct Address {
    pub space: Space,
    pub base: Slot,
    pub offset: i32,
}

impl Address {
    pub fn access(self, size: u8, ordering: Ordering) -> Access {
        Access { ordering, ..Access::plain(self.space, self.offset, size) }
    }
}

impl<'a> Builder<'a, '_> {
    pub fn constant(&mut self, value: u64) -> Slot {
        *self.constants.entry(value).or_insert_with(|| self.function.add_constant(value))
    }

    pub fn temporary(&mut self) -> Slot {
        self.function.add_slot()
    }

    /// The operand with zeroes above its type.
    pub fn unsigned(&mut self, operand: &Operand, ty: Type) -> Option<Slot> {
        let source = self.source(operand, ty)?;
        Some(self.intermediate(Compute::field(Type::U64, 0, ty.bits), &[source]))
    }

    /// The operand as a generic address.
    pub fn generic(&mut self, operand: &Operand, space: Space) -> Option<Slot> {
        let Address { space, base, offset } = self.address(operand, space)?;
        let offset = self.constant(i64::from(offset) as u64);
        let sum = self.intermediate(Compute::Add, &[base, offset]);
        Some(match space.window() {
            (_, 0) => sum,
            (_, window) => {
                let window = self.constant(window >> 32);
                self.intermediate(Compute::Join { low: 32 }, &[sum, window])
            }
        })
    }

    pub fn binding(&mut self, name: &str) -> Option<Binding<'a>> {
        let local = self.names.lookup(name, &mut self.function.slots);
        let binding = local.or_else(|| self.linker.lookup(name).map(Binding::Symbol))?;
        if let Binding::Symbol(symbol) = binding {
            self.function.uses.push(symbol);
        }
        Some(binding)
    }

    pub fn destination(&mut self, operand: &Operand) -> Option<Slot> {
        match *operand {
            Operand::Name("_", 0) => Some(Slot::SINK),
            Operand::Name(name, 0) => match self.binding(name)? {
                Binding::Register { slot, bits: ..=64 } => Some(slot),
                _ => None,
            },
            Operand::Vector(ref one) if one.len() == 1 => self.destination(&one[0]),
            _ => None,
        }
    }

    /// `d` or `d|p`.
    pub fn destinations(&mut self, operand: &Operand) -> Option<[Slot; 2]> {
        match operand {
            Operand::Pair(pair) => Some([self.destination(&pair[0])?, self.destination(&pair[1])?]),
            single => Some([self.destination(single)?, Slot::SINK]),
        }
    }

    /// The low and the high half of a 128-bit register.
    pub fn wide(&mut self, operand: &Operand) -> Option<[Slot; 2]> {
        let Operand::Name(name, 0) = *operand else { return None };
        match self.binding(name) {
            Some(Binding::Register { slot, bits: 128 }) => Some([slot, Slot(slot.0 + 1)]),
            _ => (name == "_").then_some([Slot::SINK; 2]),
        }
    }

    pub fn source(&mut self, operand: &Operand, ty: Type) -> Option<Slot> {
        match *operand {
            Operand::Name(name, offset) => {
                let Some(binding) = self.binding(name) else {
                    return self.special_register(name, None).filter(|_| offset == 0);
                };
                let Address { space, base, offset } = self.locate(binding, offset, Space::Generic)?;
                if space == Space::Global && ty.width() < 64 {
                    return None;
                }
                if offset == 0 {
                    return Some(base);
                }
                let offset = self.constant(offset as u64);
                Some(self.intermediate(Compute::Add, &[base, offset]))
            }
            Operand::Component(name, axis) => self.special_register(name, Some("xyz".find(axis)?)),
            Operand::Not(ref predicate) if ty.kind == Kind::Predicate => {
                let sources = [self.source(predicate, ty)?, self.constant(1)];
                Some(self.intermediate(Compute::Xor, &sources))
            }
            Operand::Vector(ref one) if one.len() == 1 => self.source(&one[0], ty),
            _ => Some(self.constant(operand.literal(ty)?)),
        }
    }

    pub fn sources(&mut self, operands: &[Operand], types: &[Type]) -> Option<Vec<Slot>> {
        if operands.len() != types.len() {
            return None;
        }
        operands.iter().zip(types).map(|(operand, &ty)| self.source(operand, ty)).collect()
    }

    /// A destination, and then sources of these types.
    pub fn signature_of(&mut self, operands: &[Operand], types: &[Type]) -> Option<(Slot, Vec<Slot>)> {
        let (d, sources) = operands.split_first()?;
        Some((self.destination(d)?, self.sources(sources, types)?))
    }

    /// A variable lies in its own space, whatever `space` the instruction names.
    pub fn address(&mut self, operand: &Operand, space: Space) -> Option<Address> {
        let Operand::Address(inside) = operand else { return None };
        match inside[..] {
            [Operand::Name(name, offset)] => {
                let binding = self.binding(name)?;
                self.locate(binding, offset, space)
            }
            [Operand::Integer(address)] => Some(Address { space, base: self.constant(address), offset: 0 }),
            _ => None,
        }
    }

    fn locate(&mut self, binding: Binding, offset: i64, space: Space) -> Option<Address> {
        let mut fixed = |space, address: u64| (space, self.constant(address.wrapping_add_signed(offset)), 0);
        let (space, base, offset) = match binding {
            Binding::Register { slot, bits: ..=64 } => (space, slot, offset),
            Binding::Frame(field) => (Space::Local, Slot::FRAME, offset.wrapping_add_unsigned(field.offset)),
            Binding::Fixed(address) => fixed(Space::Local, address),
            Binding::Symbol(Symbol::Function(index)) => fixed(Space::Global, function_address(index)),
            Binding::Symbol(Symbol::Global(index)) => {
                let address = self.linker.global(index).address.wrapping_add_signed(offset);
                (Space::Global, self.constant(address), 0)
            }
            Binding::Symbol(Symbol::Shared(index)) => {
                (Space::Shared, self.intermediate(Op::SharedAddress(index as u32), &[]), offset)
            }
            _ => return None,
        };
        Some(match offset.try_into() {
            Ok(offset) => Address { space, base, offset },
            Err(_) => {
                let offset = self.constant(offset as u64);
                Address { space, base: self.intermediate(Compute::Add, &[base, offset]), offset: 0 }
            }
        })
    }
}

/// The elements of a vector operand of this length; a scalar is its own element.
pub fn elements<'o, 'a>(operand: &'o Operand<'a>, length: usize) -> Option<&'o [Operand<'a>]> {
    let elements = if let Operand::Vector(elements) = operand { elements } else { std::slice::from_ref(operand) };
    (elements.len() == length).then_some(elements)
}
