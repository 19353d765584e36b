//! Work for a stream, as plain data. It is checked when it is made, and a graph can submit it many times.

use super::events;
use super::graphs::memory::GraphMemory;
use super::launches::KernelCall;
use super::transfer::{Fill, Transfer};
use crate::bus::Bus;
use crate::checks::task::Task;
use crate::error::{Code, Outcome};
use crate::queue::{self, Ticket, Work};
use std::sync::Arc;

/// `cudaHostNodeParams`
#[derive(Clone, Copy)]
#[repr(C)]
pub struct HostCall {
    pub function: Option<extern "C" fn(usize)>,
    pub data: usize,
}

impl HostCall {
    pub fn checked(self) -> Result<Operation, Code> {
        Code::INVALID_VALUE.unless(self.function.is_some()).map(|()| Operation::Host(self))
    }
}

#[derive(Clone)]
pub enum Operation {
    Kernel(Arc<KernelCall>),
    Copy(Transfer),
    Fill(Fill),
    Host(HostCall),
    Nothing,
    /// These two name an event.
    Wait(usize),
    Record(usize),
    Allocate(GraphMemory),
    /// Frees the allocation at this address, if there still is one, when its turn comes.
    Free(u64),
}

/// Where in the queue an operation goes.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub stream: usize,
    /// The tasks that it follows besides those of its stream.
    pub after: &'a [Ticket],
}

impl Place<'_> {
    pub fn submit(self, work: Work) -> Result<Ticket, Code> {
        queue::submit(self.stream, self.after, work)
    }

    pub fn access(
        self,
        name: &'static str,
        is_visible_to_host: bool,
        access: impl FnOnce(&mut Bus, &Task) -> Outcome<()> + Send + 'static,
    ) -> Result<Ticket, Code> {
        self.submit(Work::Access { name, access: Box::new(access), is_visible_to_host })
    }
}

impl Operation {
    /// Returns the ticket of the last task that it takes.
    pub fn submit(&self, place: Place) -> Result<Ticket, Code> {
        match *self {
            Operation::Kernel(ref call) => call.submit(place),
            Operation::Copy(ref transfer) => transfer.submit(place),
            Operation::Fill(fill) => fill.submit(place),
            Operation::Host(HostCall { function, data }) => {
                place.submit(Work::Callback(Box::new(move || _ = function.map(|function| function(data)))))
            }
            Operation::Nothing => place.submit(Work::Quick(Box::new(|| ()))),
            Operation::Wait(event) => {
                let after: Vec<Ticket> = place.after.iter().cloned().chain(events::ticket(event)?).collect();
                Operation::Nothing.submit(Place { after: &after, ..place })
            }
            Operation::Record(event) => events::record(event, place),
            Operation::Allocate(memory) => memory.submit(place),
            Operation::Free(address) => {
                super::pools::take_back(address);
                place.access("cudaFreeAsync", false, move |bus, task| match bus.memory.find(address) {
                    Some(allocation) => bus.free_in_stream(task, allocation),
                    None => Ok(()),
                })
            }
        }
    }
}
