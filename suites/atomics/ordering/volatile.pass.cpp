// [atomics.order], [atomics.types.operations]: the volatile overloads order memory as the others do.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"

typedef All<Convert, Assign> Assignment;

int main(int, char**) {
  CHECK_ORDERING(IntegerMinMax, volatile cuda::atomic<int, device_wide>);
  CHECK_ORDERING(Assignment, volatile cuda::atomic<int, device_wide>);
  CHECK_ORDERING(Assignment, volatile cuda::std::atomic<int>);
  return verdict();
}
