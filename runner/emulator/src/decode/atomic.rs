//! `atom`, `red` and fences.

use super::Builder;
use super::modifiers::Modifiers;
use super::operands::elements;
use crate::arithmetic::Compute;
use crate::arithmetic::update::Update;
use crate::code::access::{Access, Order, Scope};
use crate::code::op::{Atomic, Op, Slot};
use crate::ptx::{Operand, Type};

impl Modifiers<'_> {
    pub fn update(&mut self, ty: Type) -> Option<Update> {
        let update = self.find(|word| match word {
            "exch" => Some(Update::Exchange),
            "cas" => Some(Update::CompareExchange),
            "add" => Some(Update::Add),
            "min" => Some(Update::Min),
            "max" => Some(Update::Max),
            "and" => Some(Update::And),
            "or" => Some(Update::Or),
            "xor" => Some(Update::Xor),
            "inc" => Some(Update::Increment),
            "dec" => Some(Update::Decrement),
            _ => None,
        })?;
        let suits = match ty.format() {
            Some(_) => matches!(update, Update::Add | Update::Min | Update::Max),
            None if ty.bits == 128 => matches!(update, Update::Exchange | Update::CompareExchange),
            None => ty.lanes == 1,
        };
        suits.then_some(update)
    }
}

impl Builder<'_, '_> {
    pub fn atomic(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        if modifiers.take("async") {
            return self.reduce_async(modifiers, operands);
        }
        let (d, operands) = match modifiers.cache_hints(operands) {
            [d, rest @ ..] if opcode == "atom" => (Some(d), rest),
            all => (None, all),
        };
        let (ty, length) = (modifiers.ty()?, modifiers.vector_length());
        let names_scope = modifiers.names_scope();
        let (ordering, update) = (modifiers.ordering(Order::Relaxed, Scope::Device), modifiers.update(ty)?);
        modifiers.take("noftz");
        let (address, operands) = operands.split_first()?;
        let address = self.address(address, modifiers.space())?;
        let size = ty.bytes() as u8;
        if operands.len() != 1 + usize::from(update == Update::CompareExchange) || usize::from(size) * length > 16 {
            return None;
        }
        let access = Access { align: size * length as u8, ..address.access(size, ordering) };
        let atomic = Atomic {
            access,
            update,
            ty,
            observes: d.is_some(),
            only_reads: false,
            names_scope,
            is_reduction: d.is_none(),
        };
        if ty.bits == 128 {
            let (words, d) = (self.pack(operands, ty)?, self.wide(d?)?);
            self.stage(&words);
            self.act(Op::Atomic(atomic), &[address.base]);
            return (0..2).try_for_each(|half| self.emit(Compute::Move, d[half], &[Slot::stage(half)]));
        }
        if length == 1 {
            let (d, sources) = (
                d.map_or(Some(Slot::SINK), |d| self.destination(d))?,
                self.sources(operands, &[ty; 2][..operands.len()])?,
            );
            let only_reads = match update {
                Update::Add | Update::Or | Update::Xor => {
                    ty.format().is_none() && self.function.constant(sources[0]) == Some(0)
                }
                _ => update == Update::CompareExchange && sources[0] == sources[1],
            };
            return self.emit(
                Op::Atomic(Atomic { only_reads, ..atomic }),
                d,
                &[&[address.base], &sources[..]].concat(),
            );
        }

        // Each element of a vector is an atomic operation of its own. A result may be a later element's operand.
        let sources = self.sources(elements(&operands[0], length)?, &vec![ty; length])?;
        let mut results = Vec::new();
        for (index, source) in sources.into_iter().enumerate() {
            let offset = access.offset.checked_add(index as i32 * i32::from(size))?;
            let access = Access { offset, align: if index == 0 { access.align } else { size }, ..access };
            results.push(self.intermediate(Op::Atomic(Atomic { access, ..atomic }), &[address.base, source]));
        }
        for (d, result) in d.map_or(Some(&[][..]), |d| elements(d, length))?.iter().zip(results) {
            let d = self.destination(d)?;
            self.emit(Compute::Move, d, &[result]);
        }
        Some(())
    }

    pub fn fence(&mut self, opcode: &str, modifiers: &mut Modifiers) -> Option<()> {
        // A fence that is restricted to some accesses counts for all. One between proxies orders no threads.
        let is_restricted = modifiers.find(|word| word.starts_with("sync_restrict::").then_some(())).is_some();
        if modifiers.take("proxy") && !is_restricted {
            modifiers.take_all();
            return Some(());
        }
        modifiers.one_of(&["mbarrier_init", "async::generic"]);
        let order = if opcode == "membar" { Order::SequentiallyConsistent } else { Order::AcquireRelease };
        self.act(Op::Fence(modifiers.ordering(order, Scope::Device)), &[])
    }
}
