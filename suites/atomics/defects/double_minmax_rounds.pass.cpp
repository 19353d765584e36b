// libcu++ fetch_min and fetch_max: they return the whole of a double.

// KNOWN-DEFECT: double-minmax-rounds run libcudacxx-2.7

#include <cuda/atomic>

#include "check.h"

int main(int, char**) {
  CHECK(make<cuda::atomic<double>>(0.1).fetch_min(0) == 0.1);
  CHECK(make<cuda::atomic<double>>(0.1).fetch_max(1) == 0.1);
  return verdict();
}
