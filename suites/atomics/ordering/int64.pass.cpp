// [atomics.order], [atomics.ref.int]: every operation on 64 bits publishes plain data, with each order and in each
// scope.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"

// The operations whose instruction depends on the sign.
typedef All<LoadStore, FetchAdd, FetchMin, FetchMax> Signed;

int main(int, char**) {
  CHECK_ORDERING(IntegerMinMax, cuda::atomic_ref<unsigned long long, block_wide>);
  CHECK_ORDERING(IntegerMinMax, cuda::atomic_ref<unsigned long long, device_wide>);
  CHECK_ORDERING(IntegerMinMax, cuda::atomic_ref<unsigned long long, system_wide>);
  CHECK_ORDERING(Signed, cuda::atomic<long long, block_wide>);
  CHECK_ORDERING(Signed, cuda::atomic<long long, device_wide>);
  CHECK_ORDERING(Signed, cuda::atomic<long long, system_wide>);
  return verdict();
}
