// An increment that tries its compare-and-swap only once loses updates, even with two threads.
// LAUNCH: blocks=1 threads=2
// REQUIRES: emulator

#include "check.h"

__device__ unsigned count;

int main(int, char**) {
#ifdef __CUDA_ARCH__
  for (int i = 0; i < 100; ++i) {
    const unsigned old = *(volatile unsigned*)&count;
    atomicCAS(&count, old, old + 1);
  }
  __syncthreads();
  CHECK(count == 200);
#endif
  return 0;
}
