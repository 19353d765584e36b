// [atomics.order], [atomics.types.int]: every operation on 32 bits publishes plain data, with each order and in each
// scope.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"

// The operations whose instruction depends on the sign.
typedef All<LoadStore, FetchAdd, FetchMin, FetchMax> Signed;

int main(int, char**) {
  CHECK_ORDERING(IntegerMinMax, cuda::atomic<unsigned, block_wide>);
  CHECK_ORDERING(IntegerMinMax, cuda::atomic<unsigned, device_wide>);
  CHECK_ORDERING(IntegerMinMax, cuda::atomic<unsigned, system_wide>);
  CHECK_ORDERING(Signed, cuda::atomic_ref<int, block_wide>);
  CHECK_ORDERING(Signed, cuda::atomic_ref<int, device_wide>);
  CHECK_ORDERING(Signed, cuda::atomic_ref<int, system_wide>);
  return verdict();
}
