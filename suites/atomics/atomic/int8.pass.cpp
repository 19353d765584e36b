// [atomics.types.int]: every operation on 8 bits, signed and unsigned, matches plain arithmetic, also straight after
// a wrap.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<signed char, block_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<unsigned char, device_wide>));
  return verdict();
}
