// Graphs that are built node by node: their edges, children, clones and updates.
// HARNESS: none
// REQUIRES: emulator

#include <semaphore.h>

#include "expect.h"

__device__ int digits;

// Appends a digit, so that the number shows the order in which the nodes ran.
__global__ void append(int digit) { digits = 10 * digits + digit; }

cudaGraph_t new_graph() {
  cudaGraph_t graph;
  OK(cudaGraphCreate(&graph, 0));
  return graph;
}

cudaGraphNode_t add(cudaGraph_t graph, int digit, cudaGraphNode_t after = nullptr) {
  void* arguments[] = {&digit};
  const cudaKernelNodeParams kernel = {(void*)append, 1, 1, 0, arguments};
  cudaGraphNode_t node;
  OK(cudaGraphAddKernelNode(&node, graph, &after, after != nullptr, &kernel));
  return node;
}

cudaGraphExec_t instantiate(cudaGraph_t graph) {
  cudaGraphExec_t executable;
  OK(cudaGraphInstantiate(&executable, graph));
  return executable;
}

int run(cudaGraphExec_t executable) {
  int found = 0;
  OK(cudaMemcpyToSymbol(digits, &found, sizeof found));
  OK(cudaGraphLaunch(executable, 0));
  OK(cudaMemcpyFromSymbol(&found, digits, sizeof found));
  return found;
}

void edges() {
  const cudaGraph_t graph = new_graph();
  const cudaGraphNode_t one = add(graph, 1), two = add(graph, 2), stranger = add(new_graph(), 3);
  OK(cudaGraphAddDependencies(graph, &two, &one, nullptr, 1));
  EXPECT(run(instantiate(graph)), 21);
  EXPECT(cudaGraphAddDependencies(graph, &two, &one, nullptr, 1), cudaErrorInvalidValue);
  EXPECT(cudaGraphAddDependencies(graph, &stranger, &one, nullptr, 1), cudaErrorInvalidValue);

  cudaGraphNode_t from[2], to[2];
  size_t count = 2;
  OK(cudaGraphGetEdges(graph, from, to, nullptr, &count));
  EXPECT(count == 1 && from[0] == two && to[0] == one && !from[1] && !to[1], true);

  cudaGraphExec_t cycle;
  OK(cudaGraphAddDependencies(graph, &one, &two, nullptr, 1));
  EXPECT(cudaGraphInstantiate(&cycle, graph), cudaErrorInvalidValue);
  OK(cudaGraphRemoveDependencies(graph, &two, &one, nullptr, 1));
  EXPECT(run(instantiate(graph)), 12);
  OK(cudaGraphDestroyNode(one));
  EXPECT(run(instantiate(graph)), 2);
}

void children_and_clones() {
  const cudaGraph_t child = new_graph(), parent = new_graph();
  add(child, 3, add(child, 2));
  cudaGraphNode_t first = add(parent, 1), middle, twin;
  cudaGraphNodeParams parameters = {cudaGraphNodeTypeGraph};
  parameters.graph.graph = child;
  OK(cudaGraphAddNode(&middle, parent, &first, nullptr, 1, &parameters));
  OK(cudaGraphDestroy(child));
  add(parent, 4, middle);

  cudaGraph_t clone;
  cudaKernelNodeParams kernel;
  OK(cudaGraphClone(&clone, parent));
  OK(cudaGraphNodeFindInClone(&twin, first, clone));
  OK(cudaGraphKernelNodeGetParams(twin, &kernel));
  EXPECT(*static_cast<int*>(kernel.kernelParams[0]), 1);
  int nine = 9;
  void* arguments[] = {&nine};
  kernel.kernelParams = arguments;
  OK(cudaGraphKernelNodeSetParams(twin, &kernel));
  EXPECT(run(instantiate(clone)), 9234);

  const cudaGraphExec_t executable = instantiate(parent);
  EXPECT(run(executable), 1234);
  OK(cudaGraphExecKernelNodeSetParams(executable, first, &kernel));
  EXPECT(run(executable), 9234);
  OK(cudaGraphNodeSetEnabled(executable, first, 0));
  EXPECT(run(executable), 234);
}

void updates() {
  const cudaGraph_t graph = new_graph(), alike = new_graph(), apart = new_graph();
  add(graph, 2, add(graph, 1));
  add(alike, 4, add(alike, 3));
  add(apart, 5);
  add(apart, 6);
  const cudaGraphExec_t executable = instantiate(graph);
  cudaGraphExecUpdateResultInfo info;
  OK(cudaGraphExecUpdate(executable, alike, &info));
  EXPECT(cudaGraphExecUpdate(executable, apart, &info), cudaErrorGraphExecUpdateFailure);
  EXPECT(info.result, cudaGraphExecUpdateErrorTopologyChanged);
  EXPECT(run(executable), 34);
}

// Only the events order these two graphs.
void events() {
  const cudaGraph_t sender = new_graph(), receiver = new_graph();
  cudaEvent_t event;
  cudaStream_t other;
  cudaGraphNode_t one = add(sender, 1), record, wait;
  OK(cudaEventCreate(&event));
  OK(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  OK(cudaGraphAddEventRecordNode(&record, sender, &one, 1, event));
  OK(cudaGraphAddEventWaitNode(&wait, receiver, nullptr, 0, event));
  add(receiver, 2, wait);
  int found = 0;
  OK(cudaMemcpyToSymbolAsync(digits, &found, sizeof found, 0, cudaMemcpyHostToDevice, other));
  OK(cudaGraphLaunch(instantiate(sender), other));
  OK(cudaGraphLaunch(instantiate(receiver), 0));
  OK(cudaMemcpyFromSymbol(&found, digits, sizeof found));
  EXPECT(found, 12);
}

void user_objects() {
  static sem_t destroyed;
  sem_init(&destroyed, 0, 0);
  cudaUserObject_t object;
  const cudaGraph_t graph = new_graph();
  OK(cudaUserObjectCreate(&object, nullptr, [](void*) { sem_post(&destroyed); }, 1, cudaUserObjectNoDestructorSync));
  OK(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
  const cudaGraphExec_t executable = instantiate(graph);
  OK(cudaGraphDestroy(graph));
  EXPECT(run(executable), 0);
  EXPECT(sem_trywait(&destroyed), -1);
  OK(cudaGraphExecDestroy(executable));
  OK(sem_wait(&destroyed));
}

int main() {
  edges();
  children_and_clones();
  updates();
  events();
  user_objects();
  return verdict();
}
