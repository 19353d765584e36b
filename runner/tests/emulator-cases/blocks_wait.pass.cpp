// Blocks wait for each other, the first for the last, and contended atomics of each kind lose nothing.
// LAUNCH: blocks=24 threads=128
// UNSUPPORTED: pre-sm-70

#include "check.h"

__device__ unsigned turn, wrapped;
__device__ unsigned short halves[2];
__device__ double sum;

// clang lacks atomicCAS at this width.
__device__ unsigned short exchange_if(unsigned short* at, unsigned short old, unsigned short next) {
  asm volatile("atom.cas.b16 %0, [%1], %0, %2;" : "+h"(old) : "l"(at), "h"(next) : "memory");
  return old;
}

int main(int, char**) {
#ifdef __CUDA_ARCH__
  const unsigned threads = gridDim.x * blockDim.x;
  atomicAdd(&sum, 0.5);
  atomicInc(&wrapped, 999);
  for (unsigned short old = 0, seen; (seen = exchange_if(&halves[threadIdx.x % 2], old, old + 1)) != old;) old = seen;
  __threadfence();
  __syncthreads();

  if (threadIdx.x == 0) {
    while (atomicAdd(&turn, 0) != gridDim.x - 1 - blockIdx.x);
    atomicAdd(&turn, 1);
  }
  while (*(volatile unsigned*)&turn != gridDim.x) __nanosleep(100);
  __threadfence();
  CHECK(sum == threads / 2 && wrapped == threads % 1000 && halves[0] == threads / 2 && halves[1] == threads / 2);
#endif
  return 0;
}
