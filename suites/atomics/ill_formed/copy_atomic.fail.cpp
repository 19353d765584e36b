// [atomics.types.generic]: an atomic cannot be copied.

#include <cuda/atomic>

__global__ void use(cuda::std::atomic<int>& a) {
  cuda::std::atomic<int> copy(a);  // expected-error
}
