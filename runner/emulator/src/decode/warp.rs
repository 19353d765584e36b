//! Barriers and warp-wide instructions.

use super::Builder;
use super::modifiers::Modifiers;
use crate::arithmetic::Compute;
use crate::code::access::{Order, Scope};
use crate::code::op::{Collective, Op, Shuffle, Slot, Vote};
use crate::ptx::{Operand, Type};

fn collective(opcode: &str, mode: &str, ty: Type) -> Option<Collective> {
    Some(match (opcode, mode) {
        ("shfl", "up") => Collective::Shuffle(Shuffle::Up),
        ("shfl", "down") => Collective::Shuffle(Shuffle::Down),
        ("shfl", "bfly") => Collective::Shuffle(Shuffle::Butterfly),
        ("shfl", "idx") => Collective::Shuffle(Shuffle::Index),
        ("vote", "all") => Collective::Vote(Vote::All),
        ("vote", "any") => Collective::Vote(Vote::Any),
        ("vote", "uni") => Collective::Vote(Vote::Uniform),
        ("vote", "ballot") => Collective::Vote(Vote::Ballot),
        ("match", "any") => Collective::MatchAny { bits: ty.bits as u8 },
        ("match", "all") => Collective::MatchAll { bits: ty.bits as u8 },
        _ => return None,
    })
}

impl Builder<'_, '_> {
    pub fn warp(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let (d, operands) = operands.split_first()?;
        let ([d, predicate], ty) = (self.destinations(d)?, modifiers.scalar().filter(|ty| ty.format().is_none()));
        if opcode == "activemask" {
            return self.emit(Op::ActiveMask, d, &[]);
        }
        modifiers.one_of(&["sync"])?;
        let operation = match opcode {
            "elect" => Collective::Elect,
            "redux" => Collective::Reduce(modifiers.update(ty?)?, ty?),
            _ => modifiers.find(|mode| collective(opcode, mode, ty?))?,
        };
        let types: &[Type] = match operation {
            Collective::Elect => &[Type::U32],
            Collective::Shuffle(_) => &[Type::U32; 4],
            Collective::Vote(_) => &[Type::PREDICATE, Type::U32],
            _ => &[ty?, Type::U32],
        };
        let sources = self.sources(operands, types)?;
        let selectors = match sources[..] {
            [_, lane, clamp, _] => self.intermediate(Compute::Join { low: 32 }, &[lane, clamp]),
            _ => Slot::SINK,
        };
        self.emit(Op::Collective(operation), d, &[sources[0], selectors, *sources.last()?]);
        if predicate != Slot::SINK {
            self.emit(Compute::Move, predicate, &[Slot::stage(0)]);
        }
        Some(())
    }

    pub fn barrier(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        modifiers.take("aligned");
        if modifiers.take("cluster") {
            let ordering = modifiers.ordering(Order::Release, Scope::Cluster);
            let arrives = modifiers.one_of(&["arrive", "wait"])? == "arrive";
            return self.act(if arrives { Op::ClusterArrive(ordering) } else { Op::ClusterWait }, &[]);
        }
        modifiers.take("cta");
        let (kind, zero) = (modifiers.one_of(&["sync", "arrive", "red"])?, self.constant(0));
        if modifiers.take("warp") {
            let mask = self.sources(operands, &[Type::U32])?[0];
            return self.act(Op::Collective(Collective::Sync), &[zero, zero, mask]);
        }
        let (d, operands, predicate, vote) = match operands {
            [d, operands @ .., predicate] if kind == "red" => {
                let vote = match modifiers.scalar().and(modifiers.one_of(&["popc", "and", "or"]))? {
                    "popc" => Vote::Count,
                    "and" => Vote::All,
                    _ => Vote::Any,
                };
                (self.destination(d)?, operands, self.source(predicate, Type::PREDICATE)?, Some(vote))
            }
            _ => (Slot::SINK, operands, zero, None),
        };
        let sources = self.sources(operands, &[Type::U32; 2][..operands.len().clamp(1, 2)])?;
        let threads = sources.get(1).copied().unwrap_or(zero);
        self.emit(Op::Barrier { waits: kind != "arrive", vote }, d, &[predicate, sources[0], threads])
    }
}
