// [atomics.order], [atomics.ref.int]: every operation on 16 bits publishes plain data, with each order and in each
// scope.

// UNSUPPORTED: pre-libcudacxx-2.8
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"

int main(int, char**) {
  CHECK_ORDERING(IntegerMinMax, cuda::atomic_ref<unsigned short, block_wide>);
  CHECK_ORDERING(IntegerMinMax, cuda::atomic_ref<short, device_wide>);
  CHECK_ORDERING(IntegerMinMax, cuda::atomic_ref<unsigned short, system_wide>);
  return verdict();
}
