// A block is read after it was freed.
// REQUIRES: emulator

#include "check.h"

int main(int, char**) {
#ifdef __CUDA_ARCH__
  volatile int* block = (int*)malloc(sizeof(int));
  *block = 1;
  free((void*)block);
  CHECK(*block == 1);
#endif
  return 0;
}
