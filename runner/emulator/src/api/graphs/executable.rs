//! Executable graphs: their launches and their updates.

use super::plan::{Branches, Plan, Step};
use super::{Action, Graphs, graphs};
use crate::api::operation::{Operation, Place};
use crate::api::streams::Stream;
use crate::api::{Out, Status, new_handle, pools};
use crate::error::Code;
use crate::queue::{Ticket, Work};

/// `cudaGraphInstantiateFlags`
const FREES_ON_LAUNCH: u64 = 1;
const UPLOADS: u64 = 2;
const LAUNCHES_FROM_DEVICE: u64 = 4;
const USES_PRIORITIES: u64 = 8;

/// `cudaGraphExecUpdateResult`
const UPDATE_FAILED: u32 = 1;
const TOPOLOGY_CHANGED: u32 = 2;
const TYPE_CHANGED: u32 = 3;
const PARAMETERS_CHANGED: u32 = 5;
const ATTRIBUTES_CHANGED: u32 = 8;

pub(super) struct Executable {
    /// The handle of the graph that it was made from.
    graph: usize,
    flags: u64,
    plan: Plan,
    branches: Branches,
    last_launch: Option<Ticket>,
}

impl Executable {
    fn launch(&mut self, stream: usize) -> Status {
        let unfreed: Vec<u64> = self.plan.allocations().into_iter().filter(|&it| pools::has_handed_out(it)).collect();
        Code::INVALID_VALUE.unless(unfreed.is_empty() || self.flags & FREES_ON_LAUNCH != 0)?;
        let place = Place { stream, after: self.last_launch.as_slice() };
        for address in unfreed {
            Operation::Free(address).submit(place)?;
        }
        let start = Operation::Nothing.submit(place)?;
        self.branches.begin_launch();
        let ends = self.plan.submit(&[start], &mut self.branches)?;
        let objects = self.plan.objects.clone();
        self.last_launch = Some(Place { stream, after: &ends }.submit(Work::Quick(Box::new(|| drop(objects))))?);
        Ok(())
    }
}

/// `cudaGraphExecUpdateResultInfo`
#[derive(Default)]
#[repr(C)]
struct Refusal {
    reason: u32,
    node: usize,
    dependency: usize,
}

/// Gives a step new parameters, where CUDA allows the change.
fn update_step(step: &mut Step, new: Action<Plan>, node: usize) -> Result<(), Refusal> {
    let refuse_unless =
        |is_allowed, reason| if is_allowed { Ok(()) } else { Err(Refusal { reason, node, dependency: 0 }) };
    refuse_unless(step.action.kind() == new.kind(), TYPE_CHANGED)?;
    match (&mut step.action, new) {
        (Action::Child(old), Action::Child(new)) => update_plan(old, new),
        (Action::Run(old), Action::Run(new)) => {
            match (&*old, &new) {
                (Operation::Kernel(old), Operation::Kernel(new)) => {
                    let is_same = old.configuration.is_cooperative() == new.configuration.is_cooperative();
                    refuse_unless(is_same, ATTRIBUTES_CHANGED)?;
                }
                (Operation::Copy(old), Operation::Copy(new)) => {
                    let sides = [(old.source, new.source), (old.target, new.target)];
                    refuse_unless(
                        sides.iter().all(|(old, new)| old.is_on_host() == new.is_on_host()),
                        PARAMETERS_CHANGED,
                    )?;
                }
                (Operation::Fill(old), Operation::Fill(new)) => {
                    let are_rows = old.extent.height == 1 && new.extent.height == 1;
                    refuse_unless(
                        are_rows || (old.extent, old.to.pitch) == (new.extent, new.to.pitch),
                        PARAMETERS_CHANGED,
                    )?;
                }
                _ => {}
            }
            *old = new;
            Ok(())
        }
        _ => refuse_unless(false, TYPE_CHANGED),
    }
}

fn update_plan(old: &mut Plan, new: Plan) -> Result<(), Refusal> {
    if old.steps.len() != new.steps.len() {
        return Err(Refusal { reason: TOPOLOGY_CHANGED, ..Refusal::default() });
    }
    if let Some((old, moved)) = old.steps.iter().zip(&new.steps).find(|(old, new)| old.dependencies != new.dependencies)
    {
        let mismatch = moved.dependencies.iter().zip(&old.dependencies).find(|(new, old)| new != old);
        let dependency = mismatch.map_or(0, |(&place, _)| new.steps[place].node);
        return Err(Refusal { reason: TOPOLOGY_CHANGED, node: moved.node, dependency });
    }
    old.objects = new.objects;
    old.steps.iter_mut().zip(new.steps).try_for_each(|(old, new)| update_step(old, new.action, new.node))
}

impl Graphs {
    fn executable(&mut self, handle: usize) -> Result<&mut Executable, Code> {
        self.executables.get_mut(&handle).ok_or(Code::INVALID_VALUE)
    }

    fn step(&mut self, executable: usize, node: usize) -> Result<&mut Step, Code> {
        self.node(node)?;
        self.executable(executable)?.plan.step(node).ok_or(Code::INVALID_VALUE)
    }

    /// Only kernels, copies and fills can be switched off.
    fn switch(&mut self, executable: usize, node: usize) -> Result<&mut bool, Code> {
        let step = self.step(executable, node)?;
        let has_switch =
            matches!(step.action, Action::Run(Operation::Kernel(_) | Operation::Copy(_) | Operation::Fill(_)));
        Code::INVALID_VALUE.unless(has_switch).map(|()| &mut step.is_enabled)
    }

    /// Changes one node in an executable graph, and not in the graph that it came from.
    pub(super) fn update_node(&mut self, executable: usize, node: usize, action: Action<usize>) -> Status {
        let mut step = self.step(executable, node)?.clone();
        let action = Plan::action(self, &action.keeping_attributes_of(&step.action)?)?;
        update_step(&mut step, action, node).map_err(|_| Code::INVALID_VALUE)?;
        *self.step(executable, node)? = step;
        Ok(())
    }

    /// Changes nothing unless all of the update is allowed.
    fn update(&mut self, executable: usize, graph: usize) -> Result<Result<(), Refusal>, Code> {
        let new = Plan::new(self, graph)?;
        let executable = self.executable(executable)?;
        let mut plan = executable.plan.clone();
        Ok(update_plan(&mut plan, new).map(|()| executable.plan = plan))
    }
}

fn instantiate(result: Out<usize>, graph: usize, flags: u64) -> Status {
    const EXCLUSIVE: u64 = FREES_ON_LAUNCH | LAUNCHES_FROM_DEVICE;
    let are_known = flags & !(EXCLUSIVE | UPLOADS | USES_PRIORITIES) == 0;
    Code::INVALID_VALUE.unless(are_known && flags & EXCLUSIVE != EXCLUSIVE)?;
    let mut graphs = graphs();
    if graphs.graph(graph)?.has_memory_nodes {
        Code::INVALID_VALUE.unless(graphs.executables.values().all(|other| other.graph != graph))?;
    }
    let (plan, handle) = (Plan::new(&graphs, graph)?, new_handle());
    result.set(handle)?;
    graphs
        .executables
        .insert(handle, Executable { graph, flags, plan, branches: Branches::default(), last_launch: None });
    Ok(())
}

/// `cudaGraphInstantiateParams`
#[derive(Clone, Copy)]
#[repr(C)]
struct Instantiation {
    flags: u64,
    upload_stream: Stream,
    refused_node: usize,
    /// 0 for success, and 1 for an error that the call's own code describes.
    result: u32,
}

calls! {
    cudaGraphInstantiate | cudaGraphInstantiateWithFlags | cuGraphInstantiateWithFlags
    (result: Out<usize>, graph: usize, flags: u64) {
        Code::INVALID_VALUE.unless(flags & UPLOADS == 0)?;
        instantiate(result, graph, flags)?;
    }
    #[ptsz]
    cudaGraphInstantiateWithParams | cuGraphInstantiateWithParams
    (result: Out<usize>, graph: usize, parameters: Out<Instantiation>) {
        let given = *parameters.given()?;
        let status = instantiate(result, graph, given.flags);
        parameters.set(Instantiation { refused_node: 0, result: status.is_err().into(), ..given }).and(status)?;
    }
    cudaGraphExecDestroy | cuGraphExecDestroy (executable: usize) {
        graphs().executables.remove(&executable).ok_or(Code::INVALID_VALUE)?;
    }
    cudaGraphExecGetFlags | cuGraphExecGetFlags (executable: usize, flags: Out<u64>) {
        flags.set(graphs().executable(executable)?.flags & !UPLOADS)?;
    }
    #[ptsz]
    cudaGraphLaunch | cuGraphLaunch (executable: usize, stream: Stream) {
        let stream = stream.place()?.stream;
        graphs().executable(executable)?.launch(stream)?;
    }
    #[ptsz]
    cudaGraphUpload | cuGraphUpload (executable: usize, stream: Stream) {
        stream.check()?;
        graphs().executable(executable)?;
    }
    cudaGraphExecUpdate | cuGraphExecUpdate_v2 (executable: usize, graph: usize, refusal: Out<Refusal>) {
        refusal.set(Refusal { reason: UPDATE_FAILED, ..Refusal::default() })?;
        match graphs().update(executable, graph)? {
            Ok(()) => refusal.set(Refusal::default())?,
            Err(reason) => refusal.set(reason).and(Err(Code::GRAPH_UPDATE_FAILURE))?,
        }
    }
    cudaGraphNodeSetEnabled | cuGraphNodeSetEnabled (executable: usize, node: usize, is_enabled: u32) {
        *graphs().switch(executable, node)? = is_enabled != 0;
    }
    cudaGraphNodeGetEnabled | cuGraphNodeGetEnabled (executable: usize, node: usize, is_enabled: Out<u32>) {
        is_enabled.set((*graphs().switch(executable, node)?).into())?;
    }
}
