// Cause: race. No child follows a fire-and-forget launch, unless it is a tail launch.
// HARNESS: none
// REQUIRES: nvcc
// ADDITIONAL_COMPILE_FLAGS: -rdc=true

__device__ int count;

__global__ void add() { ++count; }

__global__ void parent() {
  add<<<1, 1, 0, cudaStreamFireAndForget>>>();
#ifdef FIXED
  add<<<1, 1, 0, cudaStreamTailLaunch>>>();
#else
  add<<<1, 1>>>();
#endif
}

// Children of a tail launch must not take its place in the host's stream for an order between them.
__global__ void grandparent() { parent<<<1, 1, 0, cudaStreamTailLaunch>>>(); }

int main() {
  grandparent<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
