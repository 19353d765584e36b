// [atomics.ref.int]: every operation on 8 bits, signed and unsigned, at every offset in the word, matches plain
// arithmetic and leaves the bytes around it alone.

// UNSUPPORTED: pre-libcudacxx-2.8

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(IntegerMinMax, cuda::atomic_ref<signed char, device_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic_ref<unsigned char, system_wide>));
  return verdict();
}
