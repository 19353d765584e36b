// [atomics.types.float]: NaN payloads, infinities and -0.0 survive every operation, and compare-and-exchange compares
// their bits.

// KNOWN-DEFECT: float-cas-compares-values run !pre-libcudacxx-2.5 && pre-libcudacxx-2.7

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(Arithmetic, cuda::atomic<float, device_wide>), special_values);
  check_model(SUBJECT(Arithmetic, cuda::atomic<double, device_wide>), special_values);
  return verdict();
}
