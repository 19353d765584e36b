// A call that the emulator lacks is neither a pass nor a failure.
// HARNESS: none
// REQUIRES: emulator

int main() {
  cudaGraph_t graph;
  return cudaGraphCreate(&graph, 0);
}
