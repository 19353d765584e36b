//! `atom`, `red` and fences. They use the host's atomics, so host threads may race with a kernel.

use super::Builder;
use super::float::Style;
use super::modifiers::Modifiers;
use super::operands::elements;
use crate::error::{Code, Stop};
use crate::float::Format;
use crate::machine::Outcome;
use crate::machine::address::{Address, Cell, Space};
use crate::machine::code::{Flow, Slot};
use crate::machine::thread::Cpu;
use crate::ptx::{Operand, Type};
use std::sync::atomic::{Ordering, fence};

#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    Exchange,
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
    fn named(name: &str) -> Option<Update> {
        Some(match name {
            "exch" => Update::Exchange,
            "add" => Update::Add,
            "min" => Update::Min,
            "max" => Update::Max,
            "and" => Update::And,
            "or" => Update::Or,
            "xor" => Update::Xor,
            "inc" => Update::Increment,
            "dec" => Update::Decrement,
            _ => return None,
        })
    }

    #[inline(always)]
    fn on_integer(self, ty: Type, old: u64, operand: u64) -> u64 {
        match self {
            Update::Exchange => operand,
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

    fn on_floats(self, ty: Type, format: Format, space: Space, old: u64, operand: u64) -> u64 {
        // Only the single-precision add on global memory flushes subnormal numbers.
        let style = Style { flushes: format == Format::F32 && space == Space::Global, ..Style::plain(format) };
        let lane = |shift: u32| match self {
            Update::Add => style.add(old >> shift, operand >> shift) << shift,
            _ => style.extreme(self == Update::Max, old >> shift, operand >> shift) << shift,
        };
        lane(0) | if ty.lanes == 2 { lane(ty.bits) } else { 0 }
    }

    fn suits(self, ty: Type) -> bool {
        if ty.format().is_some() { matches!(self, Update::Add | Update::Min | Update::Max) } else { ty.lanes == 1 }
    }

    pub fn take(modifiers: &mut Modifiers, ty: Type) -> Option<Update> {
        modifiers.find(Update::named).filter(|update| update.suits(ty))
    }

    /// Returns the old value.
    #[inline(always)]
    pub fn apply(self, cpu: &mut Cpu, cell: Cell, ty: Type, operand: u64) -> u64 {
        let old = match ty.format() {
            Some(format) => cell.update(|old| self.on_floats(ty, format, cell.space, old, operand)),
            None => cell.update(|old| self.on_integer(ty, old, operand & ty.mask())),
        };
        cpu.activity.changed = cpu.activity.changed || cell.load() != old;
        old
    }
}

/// PTX defines no atomics on local memory, but libcu++ and its tests count on them, and pass on an H100 up to 64 bits.
#[inline(always)]
fn atomic_cell(cpu: &mut Cpu, address: Address, size: u8) -> Outcome<Cell> {
    cpu.activity.polled = true;
    cpu.cell_at(address, size)
}

impl Builder<'_, '_> {
    pub fn atomic(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let (d, operands) = match modifiers.cache_hints(operands) {
            [d, rest @ ..] if opcode == "atom" => (Some(d), rest),
            all => (None, all),
        };
        let (ty, length) = (modifiers.ty()?, modifiers.vector_length());
        modifiers.ordering();
        modifiers.take("noftz");
        let (address, operands) = operands.split_first()?;
        let address = self.address(address, modifiers.space())?;
        let size = ty.bytes() as u8;
        if ty.bits == 128 {
            return self.atomic_128(modifiers, d?, address, operands);
        }
        if modifiers.take("cas") {
            let (d, sources) = (self.destination(d?)?, self.sources(operands, &[ty; 2]).filter(|_| length == 1)?);
            let (expected, new) = (sources[0], sources[1]);
            return self.effect(move |cpu| {
                let (expected, new) = (cpu.get(expected) & ty.mask(), cpu.get(new) & ty.mask());
                let found = atomic_cell(cpu, address, size)?.compare_exchange(expected, new);
                cpu.activity.changed |= found == expected && found != new;
                cpu.set(d, found);
                Ok(Flow::Accessed)
            });
        }

        let update = Update::take(modifiers, ty).filter(|_| usize::from(size) * length <= 16)?;
        let (value, barrier) = match operands {
            [value, barrier] if modifiers.take("async") => (value, Some(barrier)),
            [value] => (value, None),
            _ => return None,
        };
        let sources = self.sources(elements(value, length)?, &vec![ty; length])?;
        let results: Vec<Slot> = match d {
            Some(d) => elements(d, length)?.iter().map(|d| self.destination(d)).collect::<Option<_>>()?,
            None => vec![Slot::SINK; length],
        };
        if let ([source], [d]) = (&sources[..], &results[..]) {
            let (source, d) = (*source, *d);
            self.effect(move |cpu| {
                let cell = atomic_cell(cpu, address, size)?;
                let old = update.apply(cpu, cell, ty, cpu.get(source));
                cpu.set(d, old);
                Ok(Flow::Accessed)
            });
        } else {
            self.effect(move |cpu| {
                let cell = atomic_cell(cpu, address, size * length as u8)?;
                let values: Vec<u64> = sources.iter().map(|&source| cpu.get(source)).collect();
                for (index, (&d, value)) in results.iter().zip(values).enumerate() {
                    let old = update.apply(cpu, cell.part(index, size), ty, value);
                    cpu.set(d, old);
                }
                Ok(Flow::Accessed)
            });
        }
        let size = self.constant(size.into());
        barrier.map_or(Some(()), |barrier| self.complete_transaction(modifiers, barrier, address.space, size))
    }

    fn atomic_128(
        &mut self,
        modifiers: &mut Modifiers,
        d: &Operand,
        address: Address,
        operands: &[Operand],
    ) -> Option<()> {
        let (expected, new) = match (modifiers.one_of(&["cas", "exch"])?, operands) {
            ("cas", [expected, new]) => (Some(self.wide(expected)?), self.wide(new)?),
            ("exch", [new]) => (None, self.wide(new)?),
            _ => return None,
        };
        let d = self.wide(d)?;
        self.effect(move |cpu| {
            let cell = atomic_cell(cpu, address, 16)?;
            if cell.space == Space::Local {
                return Err(Stop::fault(Code::INVALID_ADDRESS_SPACE, "128-bit atomic on local memory"));
            }
            let read = |slots: [Slot; 2]| slots.map(|slot| cpu.get(slot));
            let (expected, new) = (expected.map(read), read(new));
            let found =
                expected.map_or_else(|| cell.exchange_128(new), |expected| cell.compare_exchange_128(expected, new));
            cpu.activity.changed |= found != new && expected.is_none_or(|expected| expected == found);
            (0..2).for_each(|half| cpu.set(d[half], found[half]));
            Ok(Flow::Accessed)
        })
    }

    /// Device threads share one host thread, so only the host can tell whether a fence was there.
    pub fn fence(&mut self, modifiers: &mut Modifiers) -> Option<()> {
        let reaches_host = modifiers.take("sys");
        modifiers.take_all();
        if reaches_host {
            self.effect(|_| {
                fence(Ordering::SeqCst);
                Ok(Flow::Next)
            });
        }
        Some(())
    }
}
