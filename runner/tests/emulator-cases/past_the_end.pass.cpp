// The last thread writes one element too far.
// LAUNCH: blocks=1 threads=5
// REQUIRES: emulator

#include "check.h"

__device__ volatile int words[4];

int main(int, char**) {
#ifdef __CUDA_ARCH__
  words[threadIdx.x] = 1;
  CHECK(words[0] <= 1);
#endif
  return 0;
}
