// Two nodes with no edge between them race, although both follow the same node.
// HARNESS: none
// REQUIRES: emulator

__device__ int data;

__global__ void add() { ++data; }

int main() {
  cudaGraph_t graph;
  cudaGraphNode_t first, left, right;
  const cudaKernelNodeParams kernel = {(void*)add, 1, 1};
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&first, graph, nullptr, 0, &kernel);
  cudaGraphAddKernelNode(&left, graph, &first, 1, &kernel);
  cudaGraphAddKernelNode(&right, graph, &first, 1, &kernel);
  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph);
  return cudaGraphLaunch(executable, 0);
}
