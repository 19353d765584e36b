//! Barriers and warp-wide instructions.

use super::Builder;
use super::modifiers::Modifiers;
use crate::error::Stop;
use crate::machine::Outcome;
use crate::machine::code::{Flow, Pause, Slot};
use crate::machine::collective::{Collective, Operation, Reduce, Shuffle, Vote};
use crate::machine::thread::Cpu;
use crate::ptx::{Operand, Type};

fn join(cpu: &mut Cpu, collective: Collective) -> Outcome<Flow> {
    if collective.mask >> cpu.thread.lane() & 1 == 0 {
        // PTX leaves this undefined, and a GPU carries on.
        return Err(Stop::unimplemented(format!(
            "a member mask ({:#x}) without the thread's own lane",
            collective.mask
        )));
    }
    cpu.thread.collective = Some(Box::new(collective));
    Ok(Flow::Pause(Pause::Collective))
}

fn whole_warp(operation: Operation, value: u64, d: Slot) -> Collective {
    Collective { operation, mask: u32::MAX, value, selectors: [0; 2], results: [d, Slot::SINK] }
}

impl Builder<'_, '_> {
    pub fn warp(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let (d, operands) = operands.split_first()?;
        let (results, ty) = (self.destinations(d)?, modifiers.scalar());
        if opcode == "activemask" {
            return self.effect(move |cpu| {
                let frame = cpu.thread.frame;
                join(cpu, whole_warp(Operation::Converge(frame.function, frame.position), 0, results[0]))
            });
        }
        modifiers.one_of(&["sync"])?;
        let signed = ty.is_some_and(Type::is_signed);
        let operation = if opcode == "elect" {
            Operation::Elect
        } else {
            modifiers.find(|mode| {
                Some(match (opcode, mode) {
                    ("shfl", "up") => Operation::Shuffle(Shuffle::Up),
                    ("shfl", "down") => Operation::Shuffle(Shuffle::Down),
                    ("shfl", "bfly") => Operation::Shuffle(Shuffle::Butterfly),
                    ("shfl", "idx") => Operation::Shuffle(Shuffle::Index),
                    ("vote", "all") => Operation::Vote(Vote::All),
                    ("vote", "any") => Operation::Vote(Vote::Any),
                    ("vote", "uni") => Operation::Vote(Vote::Uniform),
                    ("vote", "ballot") => Operation::Vote(Vote::Ballot),
                    ("match", "any") => Operation::MatchAny,
                    ("match", "all") => Operation::MatchAll,
                    ("redux", "add") => Operation::Reduce(Reduce::Add),
                    ("redux", "min") => Operation::Reduce(Reduce::Min { signed }),
                    ("redux", "max") => Operation::Reduce(Reduce::Max { signed }),
                    ("redux", "and") => Operation::Reduce(Reduce::And),
                    ("redux", "or") => Operation::Reduce(Reduce::Or),
                    ("redux", "xor") => Operation::Reduce(Reduce::Xor),
                    _ => return None,
                })
            })?
        };
        let types: &[Type] = match operation {
            Operation::Elect => &[Type::U32],
            Operation::Shuffle(_) => &[Type::U32; 4],
            Operation::Vote(_) => &[Type::PREDICATE, Type::U32],
            _ => &[ty.filter(|ty| ty.format().is_none())?, Type::U32],
        };
        let sources = self.sources(operands, types)?;
        self.collective(operation, types[0], sources, results)
    }

    /// The value is the first of the sources, and the mask the last.
    fn collective(&mut self, operation: Operation, ty: Type, sources: Vec<Slot>, results: [Slot; 2]) -> Option<()> {
        self.effect(move |cpu| {
            let word = |index: usize| sources.get(index).map_or(0, |&slot| cpu.get(slot) as u32);
            let (value, mask) = (cpu.get(sources[0]) & ty.mask(), word(sources.len() - 1));
            join(cpu, Collective { operation, mask, value, selectors: [word(1), word(2)], results })
        })
    }

    pub fn barrier(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        modifiers.take("aligned");
        if modifiers.take("cluster") {
            modifiers.ordering();
            let arrives = modifiers.one_of(&["arrive", "wait"])? == "arrive";
            return self
                .effect(move |_| Ok(Flow::Pause(if arrives { Pause::ClusterArrive } else { Pause::ClusterWait })));
        }
        modifiers.take("cta");
        let kind = modifiers.one_of(&["sync", "arrive", "red"])?;
        if modifiers.take("warp") {
            let mask = self.sources(operands, &[Type::U32])?;
            return self.collective(Operation::Sync, Type::U32, mask, [Slot::SINK; 2]);
        }
        let (d, operands, predicate, vote) = match operands {
            [d, operands @ .., predicate] if kind == "red" => {
                let vote = match modifiers.scalar().and(modifiers.one_of(&["popc", "and", "or"]))? {
                    "popc" => Vote::Count,
                    "and" => Vote::All,
                    _ => Vote::Any,
                };
                (self.destination(d)?, operands, self.source(predicate, Type::PREDICATE)?, vote)
            }
            _ => (Slot::SINK, operands, self.constant(0), Vote::Count),
        };
        let sources = self.sources(operands, &[Type::U32; 2][..operands.len().clamp(1, 2)])?;
        let (id, threads, waits) = (sources[0], sources.get(1).copied(), kind != "arrive");
        self.effect(move |cpu| {
            let (id, threads) = (cpu.get(id) as u32 % 16, threads.map(|threads| cpu.get(threads) as u32));
            join(cpu, whole_warp(Operation::Barrier { id, threads, waits, vote }, cpu.get(predicate) & 1, d))
        })
    }
}
