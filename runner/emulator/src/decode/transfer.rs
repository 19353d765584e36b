//! Moves, loads, stores and conversions between address spaces.

use super::Builder;
use super::modifiers::Modifiers;
use super::operands::{Address, elements};
use crate::arithmetic::Compute;
use crate::code::access::{
    Access, LOCAL_WINDOW, Order, Ordering, PARAMETERS, RANK_SHIFT, SHARED_WINDOW, Scope, Space, WIDEST,
};
use crate::code::op::{Op, Region, Slot};
use crate::ptx::{Kind, Operand, Type};

impl Builder<'_, '_> {
    pub fn mov(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let ty = modifiers.ty()?;
        let part = |parts: &[Operand]| {
            matches!(parts.len(), 2 | 4).then(|| Type {
                kind: Kind::Bits,
                bits: ty.width() / parts.len() as u32,
                lanes: 1,
            })
        };
        let words = match operands {
            [_, Operand::Vector(parts)] if parts.len() > 1 => self.pack(parts, part(parts)?)?,
            [_, source] => self.pack(std::slice::from_ref(source), ty)?,
            _ => return None,
        };
        match &operands[0] {
            Operand::Vector(parts) if parts.len() > 1 => {
                // A part may be the very register that is being split.
                let copies: Vec<Slot> = words.iter().map(|&word| self.intermediate(Compute::Move, &[word])).collect();
                self.unpack(&copies, parts, part(parts)?)
            }
            whole => {
                let slots = if ty.bits == 128 { self.wide(whole)?.to_vec() } else { vec![self.destination(whole)?] };
                slots.into_iter().zip(words).for_each(|(d, word)| _ = self.emit(Compute::Move, d, &[word]));
                Some(())
            }
        }
    }

    /// Joins values into 64-bit words, the first lowest.
    pub fn pack(&mut self, values: &[Operand], ty: Type) -> Option<Vec<Slot>> {
        let mut words = Vec::new();
        for (index, value) in values.iter().enumerate() {
            if ty.bits == 128 {
                words.extend(self.wide(value)?);
                continue;
            }
            let mut slot = self.source(value, ty)?;
            let low = (index as u32 * ty.width() % 64) as u8;
            if low > 0 {
                let below = words.pop()?;
                slot = self.intermediate(Compute::Join { low }, &[below, slot]);
            }
            words.push(slot);
        }
        Some(words)
    }

    fn unpack(&mut self, words: &[Slot], parts: &[Operand], ty: Type) -> Option<()> {
        for (index, part) in parts.iter().enumerate() {
            let position = index as u32 * ty.width();
            let words = &words[position as usize / 64..];
            if ty.bits == 128 {
                self.wide(part)?.into_iter().zip(words).for_each(|(d, &word)| _ = self.emit(Compute::Move, d, &[word]));
            } else {
                let d = self.destination(part)?;
                self.emit(Compute::field(ty, position % 64, ty.width()), d, &words[..1]);
            }
        }
        Some(())
    }

    /// The type of an element, the elements, and the bytes in all.
    pub fn payload<'o, 'a>(modifiers: &mut Modifiers, data: &'o Operand<'a>) -> Option<(Type, &'o [Operand<'a>], u8)> {
        let ty = modifiers.ty().filter(|ty| ty.kind != Kind::Predicate)?;
        let values = elements(data, modifiers.vector_length())?;
        let size = ty.bytes() * values.len() as u64;
        (size <= WIDEST).then_some((ty, values, size as u8))
    }

    /// The accesses that make up a load or a store. A strong one has at most 16 bytes.
    fn accesses(modifiers: &mut Modifiers, address: Address, size: u8) -> Option<Vec<Access>> {
        let mut ordering = modifiers.ordering(Order::Plain, Scope::Device);
        if ordering.order == Order::Volatile && address.space == Space::Local {
            ordering = Ordering::PLAIN;
        }
        let whole = address.access(size, ordering);
        if size <= 16 || !ordering.is_strong() {
            return Some(vec![whole]);
        }
        let low = Access { size: 16, ..whole };
        Some(vec![low, Access { offset: low.offset.checked_add(16)?, align: 16, ..low }])
    }

    /// For at most 8 bytes. A kernel's parameter that is named outright needs no check as the kernel runs.
    fn load_of(&self, access: Access, base: Slot) -> Op {
        let address =
            self.function.constant(base).filter(|_| self.function.bounds.is_some() && access.space == Space::Local);
        let offset =
            address.and_then(|address| address.wrapping_add_signed(access.offset.into()).checked_sub(PARAMETERS));
        let is_good =
            |offset: &u64| offset.is_multiple_of(access.align.into()) && *offset < self.function.parameter_bytes();
        offset
            .filter(is_good)
            .map_or(Op::Load(access), |offset| Op::Parameter { offset: offset as u32, size: access.size })
    }

    pub fn load(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let [data, address] = modifiers.cache_hints(operands) else { return None };
        let (ty, values, size) = Self::payload(modifiers, data)?;
        let address = self.address(address, modifiers.space())?;
        let accesses = Self::accesses(modifiers, address, size)?;
        if size <= 8 && values.len() == 1 && (size == 8 || !ty.is_signed()) {
            let d = self.destination(data)?;
            return self.emit(self.load_of(accesses[0], address.base), d, &[address.base]);
        }
        let mut words = Vec::new();
        for access in accesses {
            if size <= 8 {
                words.push(self.intermediate(self.load_of(access, address.base), &[address.base]));
                continue;
            }
            self.act(Op::Load(access), &[address.base]);
            let stages = (0..usize::from(access.size / 8)).map(Slot::stage);
            let must_move = access.size < size;
            words
                .extend(stages.map(|stage| if must_move { self.intermediate(Compute::Move, &[stage]) } else { stage }));
        }
        self.unpack(&words, values, ty)
    }

    pub fn store(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let [address, data] = modifiers.cache_hints(operands) else { return None };
        let (ty, values, size) = Self::payload(modifiers, data)?;
        let address = self.address(address, modifiers.space())?;
        let (accesses, words) = (Self::accesses(modifiers, address, size)?, self.pack(values, ty)?);
        for (&access, words) in accesses.iter().zip(words.chunks(words.len() / accesses.len())) {
            if size > 8 {
                self.stage(words);
            }
            self.act(Op::Store(access), &[address.base, words[0]]);
        }
        Some(())
    }

    /// Moves the values to the first stages.
    pub fn stage(&mut self, values: &[Slot]) {
        for (index, &value) in values.iter().enumerate() {
            self.emit(Compute::Move, Slot::stage(index), &[value]);
        }
    }

    pub fn address_space(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        if opcode == "isspacep" {
            return self.simple(Op::IsIn(modifiers.find(region)?), operands, &[Type::U64]);
        }
        let (ty, space) = (modifiers.scalar()?, modifiers.space());
        let window = match (opcode, space) {
            ("getctarank", _) => return self.simple(Compute::field(Type::U32, RANK_SHIFT, 8), operands, &[ty]),
            ("mapa", _) => {
                let (d, sources) = self.signature_of(operands, &[ty, Type::U32])?;
                let shared = self.intermediate(Compute::Join { low: RANK_SHIFT as u8 }, &sources);
                let upper_half = self.intermediate(Compute::field(Type::U64, 32, 32), &sources[..1]);
                return self.emit(Compute::Join { low: 32 }, d, &[shared, upper_half]);
            }
            (_, Space::Local) => LOCAL_WINDOW,
            (_, Space::Shared) => SHARED_WINDOW,
            (_, Space::Global) if ty.bits == 64 => {
                modifiers.take("to");
                return self.simple(Compute::Move, operands, &[ty]);
            }
            _ => return None,
        };
        let (d, sources) = self.signature_of(operands, &[ty])?;
        let window = self.constant(if modifiers.take("to") { 0 } else { window });
        self.emit(Compute::Join { low: 32 }, d, &[sources[0], window])
    }
}

fn region(name: &str) -> Option<Region> {
    Some(match name {
        "local" => Region::Space(Space::Local),
        "param" | "param::entry" => Region::Parameter,
        "const" => Region::Constant,
        "global" => Region::Space(Space::Global),
        "shared::cluster" => Region::Space(Space::Shared),
        "shared" | "shared::cta" => Region::OwnShared,
        _ => return None,
    })
}
