// A graph's memory keeps its address, but ends with the node that frees it.
// HARNESS: none
// REQUIRES: emulator

__global__ void set(int* word) { *word = 1; }

int main() {
  const cudaStream_t stream = cudaStreamPerThread;
  int* word;
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(&word, sizeof(int), stream);
  cudaFreeAsync(word, stream);
  set<<<1, 1, 0, stream>>>(word);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph);
  return cudaGraphLaunch(executable, stream);
}
