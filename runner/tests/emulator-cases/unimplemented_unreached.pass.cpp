// An instruction that the emulator lacks does not matter until a thread reaches it.

#include "check.h"

int main(int, char**) {
#ifdef __CUDA_ARCH__
  int difference = 0;
  if (threadIdx.x == 1) asm volatile("vabsdiff.s32.s32.s32 %0, %1, %1;" : "=r"(difference) : "r"(threadIdx.x));
  CHECK(difference == 0);
#endif
  return 0;
}
