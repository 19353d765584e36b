//! Graphs: operations, and the edges that order them.
//!
//! A program builds a graph node by node or by capturing streams, and instantiates it as an executable graph. A launch
//! of that spreads the nodes over streams of its own, so two nodes with no path between them race as two streams do.

pub mod capture;
mod edges;
mod executable;
pub mod memory;
mod nodes;
mod objects;
mod parameters;
mod plan;

use super::operation::Operation;
use super::{Out, Status, check_flags, new_handle};
use crate::error::Code;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, Mutex, MutexGuard};

/// What a node does. `Child` names a graph by its handle, or in an executable graph holds a plan.
#[derive(Clone)]
enum Action<Child> {
    Run(Operation),
    Child(Child),
}

impl<Child> Action<Child> {
    /// `cudaGraphNodeType`
    fn kind(&self) -> u32 {
        match self {
            Action::Run(Operation::Kernel(_)) => 0,
            Action::Run(Operation::Copy(_)) => 1,
            Action::Run(Operation::Fill(_)) => 2,
            Action::Run(Operation::Host(_)) => 3,
            Action::Child(_) => 4,
            Action::Run(Operation::Nothing) => 5,
            Action::Run(Operation::Wait(_)) => 6,
            Action::Run(Operation::Record(_)) => 7,
            Action::Run(Operation::Allocate(_)) => 10,
            Action::Run(Operation::Free(_)) => 11,
        }
    }
}

struct Node {
    graph: usize,
    action: Action<usize>,
    /// In the order in which the edges were added.
    dependencies: Vec<usize>,
    /// The node that it is a clone of, or 0.
    original: usize,
}

#[derive(Default)]
struct Graph {
    /// In the order in which they were added.
    nodes: Vec<usize>,
    objects: objects::References,
    /// A graph that allocates or frees cannot be cloned, lose nodes or edges, or be instantiated twice at a time.
    has_memory_nodes: bool,
    /// It belongs to a node of another graph.
    is_child: bool,
}

/// Everything is kept by its handle.
#[derive(Default)]
pub struct Graphs {
    graphs: BTreeMap<usize, Graph>,
    nodes: BTreeMap<usize, Node>,
    executables: BTreeMap<usize, executable::Executable>,
    pub captures: capture::Captures,
}

pub fn graphs() -> MutexGuard<'static, Graphs> {
    static GRAPHS: LazyLock<Mutex<Graphs>> = LazyLock::new(Mutex::default);
    GRAPHS.lock().unwrap()
}

impl Graphs {
    fn graph(&mut self, handle: usize) -> Result<&mut Graph, Code> {
        self.graphs.get_mut(&handle).ok_or(Code::INVALID_VALUE)
    }

    fn node(&mut self, handle: usize) -> Result<&mut Node, Code> {
        self.nodes.get_mut(&handle).ok_or(Code::INVALID_VALUE)
    }

    /// The graph's nodes with their handles.
    fn nodes_of(&self, graph: usize) -> Result<impl Iterator<Item = (usize, &Node)>, Code> {
        let graph = self.graphs.get(&graph).ok_or(Code::INVALID_VALUE)?;
        Ok(graph.nodes.iter().map(|&handle| (handle, &self.nodes[&handle])))
    }

    fn create(&mut self) -> usize {
        let handle = new_handle();
        self.graphs.insert(handle, Graph::default());
        handle
    }

    /// Refuses nodes of other graphs, and one that is named twice.
    fn check_members(&self, graph: usize, nodes: &[usize]) -> Status {
        let are_members = nodes.iter().all(|node| self.nodes.get(node).is_some_and(|node| node.graph == graph));
        let are_distinct = BTreeSet::from_iter(nodes).len() == nodes.len();
        Code::INVALID_VALUE.unless(self.graphs.contains_key(&graph) && are_members && are_distinct)
    }

    fn add(&mut self, graph: usize, dependencies: &[usize], action: Action<usize>) -> Result<usize, Code> {
        self.check_members(graph, dependencies)?;
        let uses_memory = match action {
            Action::Run(Operation::Allocate(allocation)) => {
                memory::assign(allocation, graph);
                true
            }
            Action::Run(Operation::Free(address)) => memory::assign_free(address, graph).map(|()| true)?,
            Action::Run(_) => false,
            Action::Child(child) => {
                Code::INVALID_VALUE.unless(child != graph && !self.graph(child)?.is_child)?;
                self.graph(child)?.is_child = true;
                self.graph(child)?.has_memory_nodes
            }
        };
        let handle = new_handle();
        self.nodes.insert(handle, Node { graph, action, dependencies: dependencies.to_vec(), original: 0 });
        let graph = self.graph(graph)?;
        graph.nodes.push(handle);
        graph.has_memory_nodes |= uses_memory;
        Ok(handle)
    }

    fn clone_graph(&mut self, original: usize) -> Result<usize, Code> {
        Code::NOT_SUPPORTED.unless(!self.graph(original)?.has_memory_nodes)?;
        let (clone, originals) = (self.create(), self.graph(original)?.nodes.clone());
        self.graph(clone)?.objects = self.graph(original)?.objects.clone();
        let mut clones = BTreeMap::new();
        for &node in &originals {
            let action = match self.nodes[&node].action.clone() {
                Action::Child(child) => Action::Child(self.clone_graph(child)?),
                action => action,
            };
            clones.insert(node, self.add(clone, &[], action)?);
        }
        for original in originals {
            let dependencies = self.nodes[&original].dependencies.iter().map(|node| clones[node]).collect();
            let node = self.node(clones[&original])?;
            (node.dependencies, node.original) = (dependencies, original);
        }
        Ok(clone)
    }

    fn discard_node(&mut self, handle: usize) {
        if let Some(Node { action: Action::Child(child), .. }) = self.nodes.remove(&handle) {
            self.discard(child);
        }
    }

    fn discard(&mut self, graph: usize) {
        for node in self.graphs.remove(&graph).map(|graph| graph.nodes).unwrap_or_default() {
            self.discard_node(node);
        }
    }

    /// Refuses a graph from which nothing may be removed.
    fn admit_removal(&mut self, graph: usize) -> Status {
        Code::INVALID_VALUE.unless(!self.graph(graph)?.has_memory_nodes)?;
        Code::ILLEGAL_STATE.unless(!self.captures.is_building(graph))
    }
}

calls! {
    cudaGraphCreate | cuGraphCreate (graph: Out<usize>, flags: u32) {
        check_flags(flags, 0).and_then(|()| graph.set(graphs().create()))?;
    }
    cudaGraphClone | cuGraphClone (clone: Out<usize>, original: usize) {
        clone.set(graphs().clone_graph(original)?)?;
    }
    cudaGraphDestroy | cuGraphDestroy (graph: usize) {
        let mut graphs = graphs();
        Code::INVALID_VALUE.unless(!graphs.graph(graph)?.is_child)?;
        Code::ILLEGAL_STATE.unless(!graphs.captures.is_building(graph))?;
        graphs.discard(graph);
    }
    cudaGraphDestroyNode | cuGraphDestroyNode (node: usize) {
        let mut graphs = graphs();
        let graph = graphs.node(node)?.graph;
        graphs.admit_removal(graph)?;
        graphs.discard_node(node);
        graphs.graph(graph)?.nodes.retain(|&other| other != node);
        for other in graphs.graph(graph)?.nodes.clone() {
            graphs.node(other)?.dependencies.retain(|&dependency| dependency != node);
        }
    }
    cudaGraphNodeFindInClone | cuGraphNodeFindInClone (result: Out<usize>, original: usize, clone: usize) {
        let graphs = graphs();
        let found = graphs.nodes_of(clone)?.find(|(_, node)| node.original == original && original != 0);
        result.set(found.ok_or(Code::INVALID_VALUE)?.0)?;
    }
    cudaGraphNodeGetType | cuGraphNodeGetType (node: usize, kind: Out<u32>) {
        kind.set(graphs().node(node)?.action.kind())?;
    }
    cudaGraphNodeGetContainingGraph | cuGraphNodeGetContainingGraph (node: usize, graph: Out<usize>) {
        graph.set(graphs().node(node)?.graph)?;
    }
}
