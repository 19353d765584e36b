// [atomics.types.int]: every operation on 32 bits, signed and unsigned, matches plain arithmetic. Each scope has
// instructions of its own; the system scope is under ref/.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<int, block_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<int, device_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<unsigned, block_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<unsigned, device_wide>));
  return verdict();
}
