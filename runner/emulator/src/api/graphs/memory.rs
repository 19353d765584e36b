//! The memory that a graph allocates. It has its address from the start, but exists only from its node to its free.

use crate::api::Status;
use crate::api::operation::Place;
use crate::api::pools::{self, OF_GRAPHS};
use crate::device::memory;
use crate::error::{Code, unimplemented};
use crate::memory::Origin;
use crate::queue::Ticket;
use std::collections::BTreeMap;
use std::sync::Mutex;

#[derive(Clone, Copy)]
pub struct GraphMemory {
    pub start: u64,
    pub size: u64,
}

struct Record {
    size: u64,
    /// The graph that allocates it, and those that free it.
    owner: usize,
    freed_by: Vec<usize>,
}

/// By address.
static RECORDS: Mutex<BTreeMap<u64, Record>> = Mutex::new(BTreeMap::new());

impl GraphMemory {
    pub fn new(size: u64, origin: Origin) -> Result<GraphMemory, Code> {
        if origin != Origin::Device {
            return Err(unimplemented("a graph that allocates pinned or managed memory"));
        }
        Ok(GraphMemory { start: memory().set_aside(size, 1, origin)?, size })
    }

    pub fn submit(self, place: Place) -> Result<Ticket, Code> {
        let GraphMemory { start, size } = self;
        pools::hand_out(OF_GRAPHS, start, size);
        place.access("a graph's allocation", false, move |bus, task| {
            // The last launch's memory is still there if its free is in a stream that this launch does not follow.
            if let Some(earlier) = bus.memory.find(start) {
                bus.free_in_stream(task, earlier)?;
            }
            bus.memory.spoil(start, size);
            bus.memory.place(start, size, Origin::Device, OF_GRAPHS);
            bus.allocate_in_stream(task, start, size)
        })
    }
}

pub(super) fn assign(GraphMemory { start, size }: GraphMemory, graph: usize) {
    RECORDS.lock().unwrap().insert(start, Record { size, owner: graph, freed_by: Vec::new() });
}

/// Either the owner frees it or other graphs do, and none twice.
pub(super) fn assign_free(address: u64, graph: usize) -> Status {
    let mut records = RECORDS.lock().unwrap();
    let Record { owner, freed_by, .. } = records.get_mut(&address).ok_or(Code::INVALID_VALUE)?;
    let conflicts = |&other: &usize| other == graph || other == *owner || graph == *owner;
    Code::INVALID_VALUE.unless(!freed_by.iter().any(conflicts))?;
    freed_by.push(graph);
    Ok(())
}

/// The memory around this address, whether or not it exists at the moment.
pub fn at(address: u64) -> Option<GraphMemory> {
    let records = RECORDS.lock().unwrap();
    let (&start, &Record { size, .. }) = records.range(..=address).next_back()?;
    (address - start < size).then_some(GraphMemory { start, size })
}
