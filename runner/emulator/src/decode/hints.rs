//! Instructions that concern only the caches or the hardware's schedule.

use super::Builder;
use super::modifiers::Modifiers;
use crate::arithmetic::Rare;
use crate::arithmetic::bits::BitOperation;
use crate::code::access::Ordering;
use crate::code::op::Op;
use crate::ptx::{Operand, Type};

fn priority(word: &str) -> Option<u8> {
    let names = ["L2::evict_unchanged", "L2::evict_first", "L2::evict_last", "L2::evict_normal"];
    names.iter().position(|&name| name == word).map(|index| index as u8)
}

impl Builder<'_, '_> {
    pub fn create_policy(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let form = modifiers.one_of(&["b64"]).and(modifiers.one_of(&["fractional", "range"]))?;
        let priorities = (modifiers.find(priority)? << 1) | modifiers.find(priority).unwrap_or(0);
        let (d, operands) = operands.split_first()?;
        let d = self.destination(d)?;
        if form == "range" {
            let (start, sizes) = operands.split_first()?;
            let (start, sizes) = (self.generic(start, modifiers.space())?, self.sources(sizes, &[Type::U32; 2])?);
            self.emit(Rare::Bits(BitOperation::RangePolicy { priorities }, Type::U64), d, &[start, sizes[0], sizes[1]])
        } else {
            let fraction = self.source(operands.first().unwrap_or(&Operand::Single(1f32.to_bits())), Type::U32)?;
            self.emit(Rare::Bits(BitOperation::FractionPolicy { priorities }, Type::U64), d, &[fraction])
        }
    }

    pub fn discard(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let [address, Operand::Integer(128)] = operands else { return None };
        let address = modifiers.one_of(&["L2"]).and(self.address(address, modifiers.space()))?;
        self.act(Op::Discard(address.access(128, Ordering::PLAIN)), &[address.base])
    }

    /// None of these changes a result, given that a kernel starts only after those it depends on have ended.
    pub fn hint(&mut self, modifiers: &mut Modifiers) -> Option<()> {
        modifiers.take_all();
        Some(())
    }
}
