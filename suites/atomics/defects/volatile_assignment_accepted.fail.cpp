// [atomics.types.generic]: one atomic cannot be assigned to another, volatile or not.

// KNOWN-DEFECT: volatile-assignment-accepted compile pre-libcudacxx-2.5

#include <cuda/atomic>

__global__ void use(volatile cuda::std::atomic<int>& a, const cuda::std::atomic<int>& b) {
  a = b;  // expected-error
}
