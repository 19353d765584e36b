// A kernel's atomics and a host thread's lose nothing to each other. Not every GPU promises that.
// HARNESS: none
// REQUIRES: emulator

#include <assert.h>

__global__ void kernel(unsigned* count, volatile int* stop, unsigned* own) {
  for (; !*stop; atomicAdd(own, 1)) atomicAdd_system(count, 1);
}

int main() {
  unsigned *count, *own;
  int* stop;
  cudaMallocManaged(&count, 4);
  cudaMallocManaged(&own, 4);
  cudaMallocManaged(&stop, 4);
  *count = *own = *stop = 0;
  kernel<<<2, 32>>>(count, stop, own);
  unsigned added = 0;
  for (; __atomic_load_n(own, __ATOMIC_RELAXED) < 300000; ++added) __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
  __atomic_store_n(stop, 1, __ATOMIC_RELAXED);
  assert(cudaDeviceSynchronize() == cudaSuccess && *count == added + *own);
  return 0;
}
