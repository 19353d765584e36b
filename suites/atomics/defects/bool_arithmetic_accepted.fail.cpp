// [atomics.types.int]: bool is not one of the integer specializations, so it has no fetch_add.

// KNOWN-DEFECT: bool-arithmetic-accepted compile true

#include <cuda/atomic>

__global__ void use(cuda::std::atomic<bool>& a) {
  a.fetch_add(true);  // expected-error
}
