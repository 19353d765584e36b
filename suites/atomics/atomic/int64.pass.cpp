// [atomics.types.int]: every operation on 64 bits, signed and unsigned, matches plain arithmetic. Each scope has
// instructions of its own; the system scope is under ref/.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<long long, block_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<long long, device_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<unsigned long long, block_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<unsigned long long, device_wide>));
  return verdict();
}
