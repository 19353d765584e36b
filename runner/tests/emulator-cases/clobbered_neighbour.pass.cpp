// A byte's compare-and-swap loop that retries with stale neighbours undoes their updates.
// LAUNCH: blocks=1 threads=4
// REQUIRES: emulator

#include "check.h"

__device__ unsigned word;

int main(int, char**) {
#ifdef __CUDA_ARCH__
  const unsigned shift = 8 * threadIdx.x;
  for (int i = 0; i < 50; ++i) {
    unsigned old = *(volatile unsigned*)&word;
    const unsigned changed = old + (1u << shift);
    for (unsigned seen; (seen = atomicCAS(&word, old, changed)) != old;) old = seen;
  }
  __syncthreads();
  CHECK(word == 50 * 0x01010101u);
#endif
  return 0;
}
