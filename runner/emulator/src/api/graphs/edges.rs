//! Changing a graph's edges, and listing its nodes and edges.

use super::graphs;
use crate::api::{In, Out, Status};
use crate::error::{Code, unimplemented};
use crate::toolkit;

/// `cudaGraphEdgeData`. It is zero for an ordinary edge, which is the only kind here.
pub type EdgeData = u64;

pub fn refuse_special(data: In<EdgeData>, count: usize) -> Status {
    let is_ordinary = data.0.is_null() || data.slice(count)?.iter().all(|&data| data == 0);
    if is_ordinary { Ok(()) } else { Err(unimplemented("a graph's edge that lets two kernels overlap")) }
}

/// Toolkit 13 put a parameter for edge data before the last ones of many calls. Given the values from that place on,
/// this returns them as toolkit 13 would pass them.
pub fn with_edge_data<const COUNT: usize>(mut values: [usize; COUNT]) -> Result<[usize; COUNT], Code> {
    if toolkit::is_12()? {
        values.rotate_right(1);
        values[0] = 0;
    }
    Ok(values)
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Add,
    Remove,
}

fn change(change: Change, graph: usize, from: In<usize>, to: In<usize>, [data, count]: [usize; 2]) -> Status {
    refuse_special(In(data as _), count)?;
    let mut graphs = graphs();
    if change == Change::Remove { graphs.admit_removal(graph) } else { graphs.graph(graph).map(drop) }?;
    for (&from, &to) in from.slice(count)?.iter().zip(to.slice(count)?) {
        graphs.check_members(graph, &[from, to])?;
        let dependencies = &mut graphs.node(to)?.dependencies;
        match (change, dependencies.iter().position(|&other| other == from)) {
            (Change::Add, None) => dependencies.push(from),
            (Change::Remove, Some(index)) => _ = dependencies.remove(index),
            _ => return Err(Code::INVALID_VALUE),
        }
    }
    Ok(())
}

/// Gives only the count if there is no array. Else it fills the room that the count gives, with null after the end.
fn list(items: &[usize], array: Out<usize>, [data, count]: [usize; 2]) -> Status {
    let (data, count) = (Out(data as *mut EdgeData), Out(count as *mut usize));
    if !array.is_wanted() {
        return Code::INVALID_VALUE.unless(!data.is_wanted()).and_then(|()| count.set(items.len()));
    }
    let room = *count.given()?;
    array.set_all(items.iter().copied().chain(std::iter::repeat(0)).take(room))?;
    (0..room).for_each(|index| data.at(index).set_if_wanted(0));
    count.set(room.min(items.len()))
}

fn list_edges(graph: usize, from: Out<usize>, to: Out<usize>, [data, count]: [usize; 2]) -> Status {
    Code::INVALID_VALUE.unless(from.is_wanted() == to.is_wanted())?;
    let graphs = graphs();
    let edges = graphs.nodes_of(graph)?.flat_map(|(to, node)| node.dependencies.iter().map(move |&from| (from, to)));
    let (starts, ends): (Vec<_>, Vec<_>) = edges.unzip();
    if to.is_wanted() {
        let mut room = *Out(count as *mut usize).given()?;
        list(&ends, to, [0, &raw mut room as usize])?;
    }
    list(&starts, from, [data, count])
}

fn dependencies(node: usize) -> Result<Vec<usize>, Code> {
    Ok(graphs().node(node)?.dependencies.clone())
}

fn dependents(handle: usize) -> Result<Vec<usize>, Code> {
    let mut graphs = graphs();
    let graph = graphs.node(handle)?.graph;
    Ok(graphs.nodes_of(graph)?.filter(|(_, node)| node.dependencies.contains(&handle)).map(|(it, _)| it).collect())
}

/// Defines the three forms of a call that end in a count: without edge data before it, with, and as the toolkit has it.
macro_rules! edge_calls {
    ($($without:ident, $($with:ident)|+, $by_toolkit:ident ($($parameters:tt)*) |$last:ident| $body:expr;)*) => {$(
        calls! {
            $without ($($parameters)*, count: usize) {
                let $last = [0, count];
                $body?;
            }
            $($with)|+ ($($parameters)*, data: usize, count: usize) {
                let $last = [data, count];
                $body?;
            }
            $by_toolkit ($($parameters)*, first: usize, second: usize) {
                let $last = with_edge_data([first, second])?;
                $body?;
            }
        }
    )*};
}

edge_calls! {
    cuGraphAddDependencies, cuGraphAddDependencies_v2 | cudaGraphAddDependencies_v2, cudaGraphAddDependencies
    (graph: usize, from: In<usize>, to: In<usize>) |last| change(Change::Add, graph, from, to, last);

    cuGraphRemoveDependencies, cuGraphRemoveDependencies_v2 | cudaGraphRemoveDependencies_v2,
    cudaGraphRemoveDependencies
    (graph: usize, from: In<usize>, to: In<usize>) |last| change(Change::Remove, graph, from, to, last);

    cuGraphGetEdges, cuGraphGetEdges_v2 | cudaGraphGetEdges_v2, cudaGraphGetEdges
    (graph: usize, from: Out<usize>, to: Out<usize>) |last| list_edges(graph, from, to, last);

    cuGraphNodeGetDependencies, cuGraphNodeGetDependencies_v2 | cudaGraphNodeGetDependencies_v2,
    cudaGraphNodeGetDependencies
    (node: usize, array: Out<usize>) |last| list(&dependencies(node)?, array, last);

    cuGraphNodeGetDependentNodes, cuGraphNodeGetDependentNodes_v2 | cudaGraphNodeGetDependentNodes_v2,
    cudaGraphNodeGetDependentNodes
    (node: usize, array: Out<usize>) |last| list(&dependents(node)?, array, last);
}

calls! {
    cudaGraphGetNodes | cuGraphGetNodes (graph: usize, array: Out<usize>, count: usize) {
        list(&graphs().graph(graph)?.nodes, array, [0, count])?;
    }
    cudaGraphGetRootNodes | cuGraphGetRootNodes (graph: usize, array: Out<usize>, count: usize) {
        let graphs = graphs();
        let roots = graphs.nodes_of(graph)?.filter(|(_, node)| node.dependencies.is_empty());
        list(&Vec::from_iter(roots.map(|(handle, _)| handle)), array, [0, count])?;
    }
}
