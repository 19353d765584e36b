//! The structures in which a program describes a node.

use super::memory::GraphMemory;
use super::{Action, graphs};
use crate::api::boxes::{DriverBox, RuntimeBox};
use crate::api::launches::{Arguments, Configuration, KernelCall};
use crate::api::operation::{HostCall, Operation};
use crate::api::pools::{ON_DEVICE, PINNED, Properties};
use crate::api::transfer::{Extent, Fill, Layout};
use crate::api::{In, Out, events};
use crate::code::launch::Dim;
use crate::error::{Code, unimplemented};
use crate::memory::Origin;

/// `cudaKernelNodeParams`
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KernelNode {
    function: usize,
    grid: Dim,
    block: Dim,
    shared: u32,
    arguments: Arguments,
}

impl KernelNode {
    pub fn operation(self) -> Result<Operation, Code> {
        KernelCall::checked(
            self.function,
            Configuration::new(self.grid, self.block, self.shared.into()),
            self.arguments,
        )
    }

    pub fn describing(call: &KernelCall) -> KernelNode {
        let Configuration { grid, block, shared, .. } = call.configuration;
        KernelNode { function: call.handle, grid, block, shared: shared as u32, arguments: call.arguments() }
    }
}

/// `CUDA_KERNEL_NODE_PARAMS`
#[repr(C)]
pub struct DriverKernelNode {
    pub node: KernelNode,
    /// Counts if there is no function.
    pub kernel: usize,
    pub context: usize,
}

impl DriverKernelNode {
    pub fn operation(&self) -> Result<Operation, Code> {
        let function = if self.node.function == 0 { self.kernel } else { self.node.function };
        KernelNode { function, ..self.node }.operation()
    }
}

/// `cudaMemsetParams`
#[repr(C)]
pub struct FillNode {
    start: u64,
    pitch: u64,
    value: u32,
    element_size: u32,
    width: u64,
    height: u64,
}

impl FillNode {
    pub fn operation(&self) -> Result<Operation, Code> {
        let (layout, extent) = (Layout::flat(self.start, self.pitch), Extent::flat(self.width, self.height));
        Fill::new(layout, extent, self.value, self.element_size.into()).map(Operation::Fill)
    }

    pub fn describing(&Fill { to, extent, value, element_size, .. }: &Fill) -> FillNode {
        let (width, height) = (extent.width / element_size, extent.height);
        FillNode { start: to.start, pitch: to.pitch, value, element_size: element_size as u32, width, height }
    }
}

/// `cudaMemAllocNodeParams`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AllocationNode {
    pool: Properties,
    rest_of_pool: [u64; 7],
    /// The list of other devices that may use it.
    peers: [usize; 2],
    size: u64,
    /// The call sets this.
    start: u64,
}

impl AllocationNode {
    pub fn allocate(node: Out<AllocationNode>) -> Result<Operation, Code> {
        let given = *node.given()?;
        let Properties { kind, handle_types, location, .. } = given.pool;
        location.check_for_pool(kind).and(Code::INVALID_VALUE.unless(handle_types == 0 && given.size > 0))?;
        let origin = if kind == PINNED && location.kind == ON_DEVICE { Origin::Device } else { Origin::Pinned };
        let memory = GraphMemory::new(given.size, origin)?;
        node.set(AllocationNode { start: memory.start, ..given }).map(|()| Operation::Allocate(memory))
    }

    pub fn describing(&GraphMemory { start, size }: &GraphMemory) -> AllocationNode {
        let mut node = AllocationNode { start, size, ..AllocationNode::default() };
        (node.pool.kind, node.pool.location.kind) = (PINNED, ON_DEVICE);
        node
    }
}

pub fn with_event(event: usize, operation: fn(usize) -> Operation) -> Result<Operation, Code> {
    events::check(event).map(|()| operation(event)).map_err(|_| Code::INVALID_VALUE)
}

pub(super) fn clone_as_child(graph: usize) -> Result<Action<usize>, Code> {
    graphs().clone_graph(graph).map(Action::Child)
}

/// `cudaGraphNodeParams`, which holds any of the others.
#[repr(C)]
pub struct AnyNode {
    kind: u32,
    reserved: [u32; 3],
    body: [usize; 29],
}

/// The runtime and the driver describe kernels and copies differently.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Runtime,
    Driver,
}

impl AnyNode {
    pub(super) fn action(node: Out<AnyNode>, dialect: Dialect) -> Result<Action<usize>, Code> {
        const MOVES_THE_CHILD: u32 = 1;
        const WORDS_BEFORE_BODY: usize = 2;
        const WORDS_BEFORE_BOX: usize = 2;
        let AnyNode { kind, body: [first, second, ..], .. } = *node.given()?;
        let body = node.cast::<usize>().at(WORDS_BEFORE_BODY);
        let copy = In(body.at(WORDS_BEFORE_BOX).0);
        let operation = match (kind, dialect) {
            (0, Dialect::Runtime) => body.cast::<KernelNode>().given()?.operation()?,
            (0, Dialect::Driver) => body.cast::<DriverKernelNode>().given()?.operation()?,
            (1, Dialect::Runtime) => Operation::Copy(copy.cast::<RuntimeBox>().get()?.transfer()?),
            (1, Dialect::Driver) => Operation::Copy(copy.cast::<DriverBox>().get()?.transfer()?),
            (2, _) => body.cast::<FillNode>().given()?.operation()?,
            (3, _) => body.cast::<HostCall>().given()?.checked()?,
            (4, _) if second as u32 == MOVES_THE_CHILD => return Ok(Action::Child(first)),
            (4, _) => return clone_as_child(first),
            (5, _) => Operation::Nothing,
            (6, _) => with_event(first, Operation::Wait)?,
            (7, _) => with_event(first, Operation::Record)?,
            (10, _) => AllocationNode::allocate(body.cast())?,
            (11, _) => Operation::Free(first as u64),
            // Semaphores, conditions, and what later toolkits may add.
            (8..32, _) => return Err(unimplemented(&format!("a graph's node of type {kind}"))),
            _ => return Err(Code::INVALID_VALUE),
        };
        Ok(Action::Run(operation))
    }
}
