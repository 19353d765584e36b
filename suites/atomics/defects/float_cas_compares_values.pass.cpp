// [atomics.types.operations]: compare-and-exchange compares representations: a NaN equals itself, and -0.0 differs
// from +0.0.

// KNOWN-DEFECT: float-cas-compares-values run !pre-libcudacxx-2.5 && pre-libcudacxx-2.7

#include <cuda/atomic>

#include "values.h"

int main(int, char**) {
  float expected = from_bits<float>(0x7fc00000);
  CHECK(make<cuda::std::atomic<float>>(expected).compare_exchange_strong(expected, 1));

  double zero = 0.0;
  CHECK(!make<cuda::std::atomic<double>>(-0.0).compare_exchange_strong(zero, 1));
  CHECK(to_bits(zero) == to_bits(-0.0));
  return verdict();
}
