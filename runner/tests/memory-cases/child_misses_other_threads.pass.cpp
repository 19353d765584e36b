// Cause: race. A child kernel comes after what its own thread knows, and not after the rest of the block.
// HARNESS: none
// REQUIRES: nvcc
// ADDITIONAL_COMPILE_FLAGS: -rdc=true

__device__ int words[64];

__global__ void child() { words[threadIdx.x] += 1; }

__global__ void parent() {
  words[threadIdx.x] = 7;
#ifdef FIXED
  __syncthreads();
#endif
  if (threadIdx.x == 0) child<<<1, 64>>>();
}

int main() {
  parent<<<1, 64>>>();
  return cudaDeviceSynchronize();
}
