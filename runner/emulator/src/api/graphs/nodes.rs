//! Adding nodes to a graph, and changing and reading their parameters.

use super::edges::{EdgeData, refuse_special, with_edge_data};
use super::parameters::{AllocationNode, AnyNode, Dialect, DriverKernelNode, FillNode, KernelNode};
use super::parameters::{clone_as_child, with_event};
use super::{Action, graphs};
use crate::api::boxes::{DriverBox, RuntimeBox};
use crate::api::copies::{from_symbol, to_symbol};
use crate::api::launches::{AttributeValue, Configuration, KernelCall};
use crate::api::operation::{HostCall, Operation};
use crate::api::transfer::{Direction, Transfer};
use crate::api::{In, Out, Status};
use crate::error::Code;

impl From<Operation> for Action<usize> {
    fn from(operation: Operation) -> Action<usize> {
        Action::Run(operation)
    }
}

impl From<Transfer> for Action<usize> {
    fn from(transfer: Transfer) -> Action<usize> {
        Action::Run(Operation::Copy(transfer))
    }
}

impl Action<usize> {
    /// A kernel's attributes, such as its clusters, are not among a node's parameters, and stay when those change.
    pub(super) fn keeping_attributes_of<Child>(self, old: &Action<Child>) -> Result<Action<usize>, Code> {
        let (Action::Run(Operation::Kernel(new)), Action::Run(Operation::Kernel(old))) = (&self, old) else {
            return Ok(self);
        };
        let configuration = Configuration { attributes: old.configuration.attributes.clone(), ..new.configuration };
        KernelCall::checked(new.handle, configuration, new.arguments()).map(Action::Run)
    }
}

fn add(result: Out<usize>, graph: usize, dependencies: In<usize>, count: usize, action: Action<usize>) -> Status {
    Code::INVALID_VALUE.unless(result.is_wanted())?;
    result.set(graphs().add(graph, dependencies.slice(count)?, action)?)
}

fn set(handle: usize, action: Action<usize>) -> Status {
    let mut graphs = graphs();
    let node = graphs.node(handle)?;
    let is_fixed = matches!(action, Action::Run(Operation::Allocate(_) | Operation::Free(_)));
    Code::INVALID_VALUE.unless(node.action.kind() == action.kind() && !is_fixed)?;
    let new = action.keeping_attributes_of(&node.action)?;
    if let (Action::Child(old), Action::Child(new)) = (std::mem::replace(&mut node.action, new.clone()), new) {
        graphs.discard(old);
        graphs.graph(new)?.is_child = true;
    }
    Ok(())
}

/// `describe` gives nothing for a node of another type.
fn get<T>(node: usize, result: Out<T>, describe: impl FnOnce(&Operation) -> Option<T>) -> Status {
    let mut graphs = graphs();
    let Action::Run(operation) = &graphs.node(node)?.action else { return Err(Code::INVALID_VALUE) };
    result.set(describe(operation).ok_or(Code::INVALID_VALUE)?)
}

/// Defines, for one way to describe a node, the calls that add one, that change one, and that change one in an
/// executable graph.
macro_rules! node_calls {
    ($($($add:ident)|+, $($set:ident)|+, $($update:ident)|+ ($($parameters:tt)*) $action:block)*) => {$(
        calls! {
            $($add)|+ (result: Out<usize>, graph: usize, dependencies: In<usize>, count: usize, $($parameters)*) {
                add(result, graph, dependencies, count, $action.into())?;
            }
            $($set)|+ (node: usize, $($parameters)*) {
                set(node, $action.into())?;
            }
            $($update)|+ (executable: usize, node: usize, $($parameters)*) {
                let action = $action.into();
                graphs().update_node(executable, node, action)?;
            }
        }
    )*};
}

// The driver's calls for copies and fills end in a context, which makes no difference.
node_calls! {
    cudaGraphAddKernelNode, cudaGraphKernelNodeSetParams, cudaGraphExecKernelNodeSetParams
    (kernel: In<KernelNode>) { kernel.get()?.operation()? }

    cuGraphAddKernelNode_v2, cuGraphKernelNodeSetParams_v2, cuGraphExecKernelNodeSetParams_v2
    (kernel: In<DriverKernelNode>) { kernel.get()?.operation()? }

    cudaGraphAddMemcpyNode, cudaGraphMemcpyNodeSetParams, cudaGraphExecMemcpyNodeSetParams
    (copy: In<RuntimeBox>) { copy.get()?.transfer()? }

    cuGraphAddMemcpyNode, cuGraphMemcpyNodeSetParams, cuGraphExecMemcpyNodeSetParams
    (copy: In<DriverBox>) { copy.get()?.transfer()? }

    cudaGraphAddMemcpyNode1D, cudaGraphMemcpyNodeSetParams1D, cudaGraphExecMemcpyNodeSetParams1D
    (to: u64, from: u64, size: u64, direction: Direction) { Transfer::linear(to, from, size, direction)? }

    cudaGraphAddMemcpyNodeToSymbol, cudaGraphMemcpyNodeSetParamsToSymbol, cudaGraphExecMemcpyNodeSetParamsToSymbol
    (symbol: usize, from: u64, size: u64, offset: u64, kind: Direction) { to_symbol(symbol, from, size, offset, kind)? }

    cudaGraphAddMemcpyNodeFromSymbol, cudaGraphMemcpyNodeSetParamsFromSymbol, cudaGraphExecMemcpyNodeSetParamsFromSymbol
    (to: u64, symbol: usize, size: u64, offset: u64, kind: Direction) { from_symbol(to, symbol, size, offset, kind)? }

    cudaGraphAddMemsetNode | cuGraphAddMemsetNode, cudaGraphMemsetNodeSetParams | cuGraphMemsetNodeSetParams,
    cudaGraphExecMemsetNodeSetParams | cuGraphExecMemsetNodeSetParams
    (fill: In<FillNode>) { fill.get()?.operation()? }

    cudaGraphAddHostNode | cuGraphAddHostNode, cudaGraphHostNodeSetParams | cuGraphHostNodeSetParams,
    cudaGraphExecHostNodeSetParams | cuGraphExecHostNodeSetParams
    (host: In<HostCall>) { host.get()?.checked()? }

    cudaGraphAddEventWaitNode | cuGraphAddEventWaitNode, cudaGraphEventWaitNodeSetEvent | cuGraphEventWaitNodeSetEvent,
    cudaGraphExecEventWaitNodeSetEvent | cuGraphExecEventWaitNodeSetEvent
    (event: usize) { with_event(event, Operation::Wait)? }

    cudaGraphAddEventRecordNode | cuGraphAddEventRecordNode,
    cudaGraphEventRecordNodeSetEvent | cuGraphEventRecordNodeSetEvent,
    cudaGraphExecEventRecordNodeSetEvent | cuGraphExecEventRecordNodeSetEvent
    (event: usize) { with_event(event, Operation::Record)? }
}

fn add_any(result: Out<usize>, graph: usize, dependencies: In<usize>, last: [usize; 3], dialect: Dialect) -> Status {
    let [data, count, node] = last;
    refuse_special(In(data as *const EdgeData), count)?;
    add(result, graph, dependencies, count, AnyNode::action(Out(node as _), dialect)?)
}

fn update_any(executable: usize, node: usize, parameters: Out<AnyNode>, dialect: Dialect) -> Status {
    let action = AnyNode::action(parameters, dialect)?;
    graphs().update_node(executable, node, action)
}

/// Gives a description if the operation matches the pattern.
macro_rules! if_it_is {
    ($pattern:pat => $description:expr) => {
        |operation| if let $pattern = operation { Some($description) } else { None }
    };
}

calls! {
    cudaGraphAddEmptyNode | cuGraphAddEmptyNode (result: Out<usize>, graph: usize, after: In<usize>, count: usize) {
        add(result, graph, after, count, Operation::Nothing.into())?;
    }
    cudaGraphAddChildGraphNode | cuGraphAddChildGraphNode
    (result: Out<usize>, graph: usize, after: In<usize>, count: usize, child: usize) {
        add(result, graph, after, count, clone_as_child(child)?)?;
    }
    cudaGraphExecChildGraphNodeSetParams | cuGraphExecChildGraphNodeSetParams
    (executable: usize, node: usize, child: usize) {
        graphs().update_node(executable, node, Action::Child(child))?;
    }
    cudaGraphAddMemAllocNode | cuGraphAddMemAllocNode
    (result: Out<usize>, graph: usize, after: In<usize>, count: usize, allocation: Out<AllocationNode>) {
        add(result, graph, after, count, AllocationNode::allocate(allocation)?.into())?;
    }
    cudaGraphAddMemFreeNode | cuGraphAddMemFreeNode
    (result: Out<usize>, graph: usize, after: In<usize>, count: usize, address: u64) {
        add(result, graph, after, count, Operation::Free(address).into())?;
    }

    cudaGraphAddNode (result: Out<usize>, graph: usize, after: In<usize>, fourth: usize, fifth: usize, sixth: usize) {
        add_any(result, graph, after, with_edge_data([fourth, fifth, sixth])?, Dialect::Runtime)?;
    }
    cudaGraphAddNode_v2 (result: Out<usize>, graph: usize, after: In<usize>, data: usize, count: usize, node: usize) {
        add_any(result, graph, after, [data, count, node], Dialect::Runtime)?;
    }
    cuGraphAddNode (result: Out<usize>, graph: usize, after: In<usize>, count: usize, node: usize) {
        add_any(result, graph, after, [0, count, node], Dialect::Driver)?;
    }
    cuGraphAddNode_v2 (result: Out<usize>, graph: usize, after: In<usize>, data: usize, count: usize, node: usize) {
        add_any(result, graph, after, [data, count, node], Dialect::Driver)?;
    }
    cudaGraphNodeSetParams (node: usize, parameters: Out<AnyNode>) {
        set(node, AnyNode::action(parameters, Dialect::Runtime)?)?;
    }
    cuGraphNodeSetParams (node: usize, parameters: Out<AnyNode>) {
        set(node, AnyNode::action(parameters, Dialect::Driver)?)?;
    }
    cudaGraphExecNodeSetParams (executable: usize, node: usize, parameters: Out<AnyNode>) {
        update_any(executable, node, parameters, Dialect::Runtime)?;
    }
    cuGraphExecNodeSetParams (executable: usize, node: usize, parameters: Out<AnyNode>) {
        update_any(executable, node, parameters, Dialect::Driver)?;
    }

    cudaGraphKernelNodeSetAttribute | cuGraphKernelNodeSetAttribute
    (node: usize, attribute: u32, value: In<AttributeValue>) {
        let mut graphs = graphs();
        let node = graphs.node(node)?;
        let Action::Run(Operation::Kernel(call)) = &node.action else { return Err(Code::INVALID_VALUE) };
        let mut configuration = call.configuration.clone();
        configuration.set(attribute, *value.get()?)?;
        node.action = KernelCall::checked(call.handle, configuration, call.arguments())?.into();
    }
    cudaGraphKernelNodeGetAttribute | cuGraphKernelNodeGetAttribute
    (node: usize, attribute: u32, value: Out<AttributeValue>) {
        get(node, value, if_it_is!(Operation::Kernel(call) => call.configuration.get(attribute)))?;
    }
    cudaGraphKernelNodeGetParams (node: usize, result: Out<KernelNode>) {
        get(node, result, if_it_is!(Operation::Kernel(call) => KernelNode::describing(call)))?;
    }
    cuGraphKernelNodeGetParams_v2 (node: usize, result: Out<DriverKernelNode>) {
        let describe = |call| DriverKernelNode { node: call, kernel: 0, context: 0 };
        get(node, result, if_it_is!(Operation::Kernel(call) => describe(KernelNode::describing(call))))?;
    }
    cudaGraphMemcpyNodeGetParams (node: usize, result: Out<RuntimeBox>) {
        get(node, result, if_it_is!(Operation::Copy(transfer) => RuntimeBox::describing(transfer)))?;
    }
    cudaGraphMemsetNodeGetParams | cuGraphMemsetNodeGetParams (node: usize, result: Out<FillNode>) {
        get(node, result, if_it_is!(Operation::Fill(fill) => FillNode::describing(fill)))?;
    }
    cudaGraphHostNodeGetParams | cuGraphHostNodeGetParams (node: usize, result: Out<HostCall>) {
        get(node, result, if_it_is!(Operation::Host(call) => *call))?;
    }
    cudaGraphEventWaitNodeGetEvent | cuGraphEventWaitNodeGetEvent (node: usize, result: Out<usize>) {
        get(node, result, if_it_is!(Operation::Wait(event) => *event))?;
    }
    cudaGraphEventRecordNodeGetEvent | cuGraphEventRecordNodeGetEvent (node: usize, result: Out<usize>) {
        get(node, result, if_it_is!(Operation::Record(event) => *event))?;
    }
    cudaGraphMemAllocNodeGetParams | cuGraphMemAllocNodeGetParams (node: usize, result: Out<AllocationNode>) {
        get(node, result, if_it_is!(Operation::Allocate(memory) => AllocationNode::describing(memory)))?;
    }
    cudaGraphMemFreeNodeGetParams | cuGraphMemFreeNodeGetParams (node: usize, result: Out<u64>) {
        get(node, result, if_it_is!(Operation::Free(address) => *address))?;
    }
    cudaGraphChildGraphNodeGetGraph | cuGraphChildGraphNodeGetGraph (node: usize, result: Out<usize>) {
        let Action::Child(child) = graphs().node(node)?.action else { return Err(Code::INVALID_VALUE) };
        result.set(child)?;
    }
}
