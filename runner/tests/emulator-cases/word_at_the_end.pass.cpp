// An aligned word may overlap the end of an allocation, as it does in a compare-and-swap of one byte.

#include "check.h"

int main(int, char**) {
#ifdef __CUDA_ARCH__
  unsigned char* bytes = (unsigned char*)malloc(5);
  bytes[4] = 7;
  CHECK((atomicOr((unsigned*)(bytes + 4), 8) & 0xff) == 7);
  CHECK(*(volatile unsigned char*)(bytes + 4) == 15);
  free(bytes);
#endif
  return 0;
}
