//! Asynchronous copies and stores.

use super::Builder;
use super::modifiers::Modifiers;
use super::names::Binding;
use super::operands::elements;
use crate::arithmetic::Compute;
use crate::code::access::{Order, Ordering, Scope, Space};
use crate::code::op::{Copy, Group, Mbarrier, Op, Slot};
use crate::ptx::{Kind, Operand, Type};

impl Builder<'_, '_> {
    pub fn copy(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        modifiers.one_of(&["async"])?;
        let group = if modifiers.take("bulk") { Group::Bulk } else { Group::Small };
        match modifiers.one_of(&["commit_group", "wait_group", "wait_all", "prefetch", "mbarrier"]) {
            Some("commit_group") => return self.act(Op::Copy(Copy::Commit(group)), &[]),
            Some("wait_group") => {
                let unfinished = self.unsigned(operands.first()?, Type::U32)?;
                return self.act(Op::Copy(Copy::Wait { group, only_reads: modifiers.take("read") }), &[unfinished]);
            }
            Some("wait_all") => {
                let zero = self.constant(0);
                self.act(Op::Copy(Copy::Commit(group)), &[]);
                return self.act(Op::Copy(Copy::Wait { group, only_reads: false }), &[zero]);
            }
            Some("prefetch") => return self.hint(modifiers),
            Some(_) => {
                modifiers.one_of(&["arrive"]).and(modifiers.one_of(&["b64"]))?;
                let barrier = self.address(operands.first()?, modifiers.space())?;
                let verb = Mbarrier::ArriveAfterCopies { is_extra: !modifiers.take("noinc") };
                return self
                    .act(Op::Mbarrier(barrier.access(8, Ordering::relaxed(Scope::Block)), verb), &[barrier.base]);
            }
            None => {}
        }
        let [to, from, rest @ ..] = modifiers.cache_hints(operands) else { return None };
        let spaces = [modifiers.space(), modifiers.space()];
        let (ranks, rest) = match rest {
            [rest @ .., ranks] if modifiers.take("multicast::cluster") => {
                (Some(self.unsigned(ranks, Type { bits: 16, ..Type::U32 })?), rest)
            }
            _ => (None, rest),
        };
        if modifiers.take("tensor") {
            return self.tensor_copy(modifiers, [to, from], spaces[0] == Space::Shared, ranks, rest);
        }
        let (to, from) = (self.generic(to, spaces[0])?, self.generic(from, spaces[1])?);
        if group == Group::Small {
            return self.small_copy(to, from, rest);
        }
        modifiers.take("noftz");
        let reduce = match modifiers.take("reduce").then(|| modifiers.scalar()) {
            Some(ty) => Some((modifiers.update(ty?)?, ty?)),
            None => None,
        };
        let (bytes, has_mbarrier) =
            (self.source(rest.first()?, Type::U32)?, self.completion(modifiers, &rest[1..], Space::Shared)?);
        let bytes_and_ranks = self.with_ranks(bytes, ranks);
        self.act(
            Op::Copy(Copy::Bulk { reduce, has_mbarrier, multicasts: ranks.is_some() }),
            &[to, from, bytes_and_ranks],
        )
    }

    /// Puts the blocks of a multicast above a 32-bit operand.
    fn with_ranks(&mut self, operand: Slot, ranks: Option<Slot>) -> Slot {
        ranks.map_or(operand, |ranks| self.intermediate(Compute::Join { low: 32 }, &[operand, ranks]))
    }

    /// Reads how a copy reports its end, and tells whether that is to an mbarrier.
    fn completion(&mut self, modifiers: &mut Modifiers, operands: &[Operand], space: Space) -> Option<bool> {
        match operands {
            [] => modifiers.take("bulk_group").then_some(false),
            [barrier] if modifiers.take("mbarrier::complete_tx::bytes") => {
                let barrier = self.generic(barrier, space)?;
                self.emit(Compute::Move, Slot::stage(Slot::STAGES - 1), &[barrier]).map(|()| true)
            }
            _ => None,
        }
    }

    fn small_copy(&mut self, to: Slot, from: Slot, sizes: &[Operand]) -> Option<()> {
        let &Operand::Integer(size @ (4 | 8 | 16)) = sizes.first()? else { return None };
        let last = sizes.last()?;
        let mut wanted = self.source(last, Type::U32)?;
        // In place of the source's size there may be a predicate that says to ignore the source.
        if matches!(last, Operand::Name(name, _) if matches!(self.binding(name), Some(Binding::Register { bits: 1, .. })))
        {
            let choices = [self.constant(0), self.constant(size), wanted];
            wanted = self.intermediate(Compute::Select, &choices);
        }
        self.act(Op::Copy(Copy::Small { size: size as u8 }), &[to, from, wanted])
    }

    fn tensor_copy(
        &mut self,
        modifiers: &mut Modifiers,
        [to, from]: [&Operand; 2],
        loads: bool,
        ranks: Option<Slot>,
        rest: &[Operand],
    ) -> Option<()> {
        modifiers.take("tile");
        let rank = modifiers.one_of(&["1d", "2d", "3d", "4d", "5d"])?.as_bytes()[0] - b'0';
        let (tile, tensor) = if loads { (to, from) } else { (from, to) };
        let Operand::Address(tensor) = tensor else { return None };
        let [map, corner] = &tensor[..] else { return None };
        let (tile, map) = (self.generic(tile, Space::Shared)?, self.source(map, Type::U64)?);
        let corner = self.sources(elements(corner, rank.into())?, &vec![Type::U32; rank.into()])?;
        self.completion(modifiers, rest, Space::Shared).filter(|&has_mbarrier| has_mbarrier == loads)?;
        self.stage(&corner);
        let operands = [tile, map, self.with_ranks(Slot::SINK, ranks)];
        self.act(Op::Copy(Copy::Tensor { rank, loads, multicasts: ranks.is_some() }), &operands)
    }

    /// Sends words to an address and reports them to an mbarrier, which are the two operands.
    fn send(
        &mut self,
        modifiers: &mut Modifiers,
        copy: Copy,
        [address, barrier]: [&Operand; 2],
        words: &[Slot],
    ) -> Option<()> {
        modifiers.ordering(Order::Plain, Scope::Cluster);
        let space = modifiers.space();
        let address = self.generic(address, space)?;
        self.completion(modifiers, std::slice::from_ref(barrier), space)?;
        self.stage(words);
        self.act(Op::Copy(copy), &[address])
    }

    pub fn store_async(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let [address, data, barrier] = operands else { return None };
        let (ty, values, size) = Self::payload(modifiers, data).filter(|&(_, _, size)| size <= 16)?;
        let words = self.pack(values, ty)?;
        self.send(modifiers, Copy::Value { size, reduce: None }, [address, barrier], &words)
    }

    pub fn reduce_async(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let [address, value, barrier] = operands else { return None };
        let ty = modifiers.scalar()?;
        let (copy, value) = (
            Copy::Value { size: ty.bytes() as u8, reduce: Some((modifiers.update(ty)?, ty)) },
            self.source(value, ty)?,
        );
        self.send(modifiers, copy, [address, barrier], &[value])
    }

    /// An attempt to take over another cluster's work may fail, and here it always does.
    pub fn cluster_launch_control(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let zero = self.constant(0);
        match (modifiers.find(Some)?, operands) {
            ("try_cancel", [response, barrier]) => {
                modifiers.one_of(&["async"]).and(modifiers.one_of(&["b128"]))?;
                self.send(modifiers, Copy::Value { size: 16, reduce: None }, [response, barrier], &[zero; 2])
            }
            ("query_cancel", [d, _]) if modifiers.take("is_canceled") => {
                modifiers.ty().filter(|ty| ty.kind == Kind::Predicate).and(modifiers.ty())?;
                let d = self.destination(d)?;
                self.emit(Compute::Move, d, &[zero])
            }
            _ => None,
        }
    }
}
