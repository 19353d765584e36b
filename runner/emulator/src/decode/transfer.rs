//! Moves, loads, stores and conversions between address spaces.

use super::modifiers::Modifiers;
use super::operands::elements;
use super::{Builder, compute, field};
use crate::machine::address::{Address, Bytes, LOCAL_WINDOW, PARAMETERS, RANK_SHIFT, SHARED_WINDOW, Space};
use crate::machine::code::{Flow, Op, Slot};
use crate::machine::thread::Cpu;
use crate::memory::Origin;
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
                let copies: Vec<Slot> = words.iter().map(|&word| self.intermediate(Op::Move, &[word])).collect();
                self.unpack(&copies, parts, part(parts)?)
            }
            whole => {
                let slots = if ty.bits == 128 { self.wide(whole)?.to_vec() } else { vec![self.destination(whole)?] };
                slots.into_iter().zip(words).for_each(|(d, word)| self.emit(Op::Move, d, &[word]));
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
                slot = self.intermediate(Op::Join { low }, &[below, slot]);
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
                self.wide(part)?.into_iter().zip(words).for_each(|(d, &word)| self.emit(Op::Move, d, &[word]));
            } else {
                let d = self.destination(part)?;
                self.emit(field(ty, position % 64, ty.width()), d, &words[..1]);
            }
        }
        Some(())
    }

    /// The type of an element, the elements, and the bytes in all.
    pub fn payload<'o, 'a>(modifiers: &mut Modifiers, data: &'o Operand<'a>) -> Option<(Type, &'o [Operand<'a>], u8)> {
        let ty = modifiers.ty().filter(|ty| ty.kind != Kind::Predicate)?;
        let values = elements(data, modifiers.vector_length())?;
        let size = ty.bytes() * values.len() as u64;
        (size <= Bytes::WIDEST).then_some((ty, values, size as u8))
    }

    pub fn load(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let [data, address] = modifiers.cache_hints(operands) else { return None };
        let (ty, values, size) = Self::payload(modifiers, data)?;
        let polls = modifiers.ordering();
        let address @ Address { space, base, offset } = self.address(address, modifiers.space())?;
        let op = Op::Load { space, size, polls, offset };
        if size <= 8 && values.len() == 1 && (size == 8 || !ty.is_signed()) {
            let d = self.destination(data)?;
            self.emit(op, d, &[base]);
            return Some(());
        }
        if size <= 8 {
            let word = self.intermediate(op, &[base]);
            return self.unpack(&[word], values, ty);
        }
        let words: Vec<Slot> = (0..size / 8).map(|_| self.temporary()).collect();
        let slots = words.clone();
        let indivisible = polls && ty.bits == 128 && size == 16;
        self.effect(move |cpu| {
            let cell = cpu.cell_at(address, size)?;
            let whole = indivisible.then(|| cell.compare_exchange_128([0; 2], [0; 2]));
            for (index, &slot) in slots.iter().enumerate() {
                cpu.set(slot, whole.map_or_else(|| cell.part(index, 8).load(), |halves| halves[index]));
            }
            cpu.activity.polled |= polls;
            Ok(if cell.space == Space::Local { Flow::Next } else { Flow::Accessed })
        });
        self.unpack(&words, values, ty)
    }

    pub fn store(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let [address, data] = modifiers.cache_hints(operands) else { return None };
        let (ty, values, size) = Self::payload(modifiers, data)?;
        let indivisible = modifiers.ordering() && ty.bits == 128 && size == 16;
        let address = self.address(address, modifiers.space())?;
        let words = self.pack(values, ty)?;
        self.store_words(address, words, size, indivisible)
    }

    pub fn store_words(&mut self, address: Address, words: Vec<Slot>, size: u8, indivisible: bool) -> Option<()> {
        if let [word] = words[..] {
            self.emit(
                Op::Store { space: address.space, size, offset: address.offset },
                Slot::SINK,
                &[address.base, word],
            );
            return Some(());
        }
        self.effect(move |cpu| {
            let cell = cpu.cell_at(address, size)?;
            if indivisible {
                cell.exchange_128([cpu.get(words[0]), cpu.get(words[1])]);
            } else {
                words.iter().enumerate().for_each(|(index, &word)| cell.part(index, 8).store(cpu.get(word)));
            }
            cpu.activity.changed |= cell.space != Space::Local;
            Ok(if cell.space == Space::Local { Flow::Next } else { Flow::Accessed })
        })
    }

    pub fn address_space(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        if opcode == "isspacep" {
            let test = modifiers.find(space_test)?;
            let (d, sources) = self.signature_of(operands, &[Type::U64])?;
            return self.effect(move |cpu| {
                cpu.set(d, test(cpu, cpu.get(sources[0])).into());
                Ok(Flow::Next)
            });
        }
        const RANK: u64 = 0xff << RANK_SHIFT;
        let (ty, space) = (modifiers.scalar()?, modifiers.space());
        let window = match (opcode, space) {
            ("getctarank", _) => return self.simple(compute(|a, _, _| (a & RANK) >> RANK_SHIFT), operands, &[ty]),
            ("mapa", _) => {
                let remap = compute(|address, rank, _| (address & !RANK) | ((rank << RANK_SHIFT) & RANK));
                return self.simple(remap, operands, &[ty, Type::U32]);
            }
            (_, Space::Local) => LOCAL_WINDOW,
            (_, Space::Shared) => SHARED_WINDOW,
            (_, Space::Global) if ty.bits == 64 => {
                modifiers.take("to");
                return self.simple(Op::Move, operands, &[ty]);
            }
            _ => return None,
        };
        let (d, sources) = self.signature_of(operands, &[ty])?;
        let window = self.constant(if modifiers.take("to") { 0 } else { window });
        self.emit(Op::Join { low: 32 }, d, &[sources[0], window]);
        Some(())
    }
}

fn space_test(name: &str) -> Option<fn(&Cpu, u64) -> bool> {
    fn is_parameter(_: &Cpu, address: u64) -> bool {
        Space::Generic.of(address) == Space::Local && address & PARAMETERS != 0
    }
    fn is_constant(cpu: &Cpu, address: u64) -> bool {
        cpu.memory.find(address).is_some_and(|allocation| allocation.origin == Origin::Constant)
    }
    Some(match name {
        "local" => |cpu, address| Space::Generic.of(address) == Space::Local && !is_parameter(cpu, address),
        "param" | "param::entry" => is_parameter,
        "const" => is_constant,
        // PTX puts the window of a kernel's parameters inside the global one.
        "global" => |cpu, address| Space::Generic.of(address) == Space::Global || is_parameter(cpu, address),
        "shared::cluster" => |_, address| Space::Generic.of(address) == Space::Shared,
        "shared" | "shared::cta" => |cpu, address| {
            Space::Generic.of(address) == Space::Shared && address as u32 >> RANK_SHIFT == cpu.thread.rank
        },
        _ => return None,
    })
}
