// Two warps wait at different barriers.
// LAUNCH: blocks=1 threads=64
// REQUIRES: emulator

#include "check.h"

int main(int, char**) {
#ifdef __CUDA_ARCH__
  asm volatile("bar.sync %0;" ::"r"(threadIdx.x / 32));
  CHECK(false);
#endif
  return 0;
}
