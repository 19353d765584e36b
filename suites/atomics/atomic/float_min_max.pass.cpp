// libcu++ fetch_min and fetch_max: floats are ordered by value, negative ones included, and lose no precision.

// KNOWN-DEFECT: double-minmax-rounds run libcudacxx-2.7

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(MinMax, cuda::atomic<float, block_wide>));
  check_model(SUBJECT(MinMax, cuda::atomic<double, system_wide>));
  return verdict();
}
