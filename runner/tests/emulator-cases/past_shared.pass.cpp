// The last thread reads beyond its block's shared memory.
// LAUNCH: blocks=1 threads=9
// REQUIRES: emulator

#include "check.h"

int main(int, char**) {
#ifdef __CUDA_ARCH__
  __shared__ volatile int words[8];
  CHECK(words[threadIdx.x] != 1);
#endif
  return 0;
}
