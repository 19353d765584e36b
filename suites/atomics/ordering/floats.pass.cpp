// [atomics.order], [atomics.types.float]: arithmetic on a float or a double publishes plain data, with each order and
// in each scope.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"

typedef All<LoadStore, FetchAdd, FetchSub> Sums;
typedef All<LoadStore, FetchMin, FetchMax> Extremes;

int main(int, char**) {
  CHECK_ORDERING(Sums, cuda::atomic<float, block_wide>);
  CHECK_ORDERING(Sums, cuda::atomic<float, device_wide>);
  CHECK_ORDERING(Sums, cuda::atomic<float, system_wide>);
  CHECK_ORDERING(Sums, cuda::atomic_ref<double, block_wide>);
  CHECK_ORDERING(Sums, cuda::atomic_ref<double, device_wide>);
  CHECK_ORDERING(Sums, cuda::atomic_ref<double, system_wide>);
  CHECK_ORDERING(Extremes, cuda::atomic_ref<float, device_wide>);
  CHECK_ORDERING(Extremes, volatile cuda::atomic<double, system_wide>);
  return verdict();
}
