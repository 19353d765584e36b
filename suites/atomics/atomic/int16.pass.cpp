// [atomics.types.int]: every operation on 16 bits, signed and unsigned, matches plain arithmetic, also straight after
// a wrap.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<short, system_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic<unsigned short, thread_wide>));
  return verdict();
}
