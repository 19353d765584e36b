// Cause: race. Memory from a pool exists in its own stream's order, so another stream has to wait for that.
// HARNESS: none
#include <cuda_runtime.h>

__global__ void fill(int* value) { *value = 3; }

int main() {
  cudaStream_t owner, other;
  cudaStreamCreateWithFlags(&owner, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  int* value;
  cudaMallocAsync(&value, sizeof(int), owner);
#ifdef FIXED
  cudaStreamSynchronize(owner);
#endif
  fill<<<1, 1, 0, other>>>(value);
  return cudaDeviceSynchronize() != cudaSuccess;
}
