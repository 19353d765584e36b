// [atomics.types.generic]: a const atomic can only be read.

#include <cuda/atomic>

__global__ void use(const cuda::std::atomic<int>& a) {
  a.store(1);  // expected-error
}
