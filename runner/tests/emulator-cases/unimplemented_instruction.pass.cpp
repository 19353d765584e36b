// An instruction that the emulator lacks is neither a pass nor a failure.
// REQUIRES: emulator

#include "check.h"

int main(int, char**) {
#ifdef __CUDA_ARCH__
  int difference;
  asm volatile("vabsdiff.s32.s32.s32 %0, %1, %1;" : "=r"(difference) : "r"(threadIdx.x));
  CHECK(difference == 0);
#endif
  return 0;
}
