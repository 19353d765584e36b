// [atomics.order], [atomics.ref.int]: every operation on 8 bits publishes plain data, with each order and in each scope.

// UNSUPPORTED: pre-libcudacxx-2.8
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"

int main(int, char**) {
  CHECK_ORDERING(IntegerMinMax, cuda::atomic_ref<signed char, block_wide>);
  CHECK_ORDERING(IntegerMinMax, cuda::atomic_ref<unsigned char, device_wide>);
  CHECK_ORDERING(IntegerMinMax, cuda::atomic_ref<signed char, system_wide>);
  return verdict();
}
