// Thread 2 reads a word at an odd address.
// LAUNCH: blocks=1 threads=4
// REQUIRES: emulator

#include "check.h"

__device__ int words[4];

int main(int, char**) {
#ifdef __CUDA_ARCH__
  CHECK(*(volatile int*)((char*)words + (threadIdx.x == 2)) == 0);
#endif
  return 0;
}
