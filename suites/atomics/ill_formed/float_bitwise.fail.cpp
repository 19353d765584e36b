// [atomics.types.float]: a float has no bitwise operations.

#include <cuda/atomic>

__global__ void use(cuda::std::atomic<float>& a) {
  a.fetch_or(1);  // expected-error
}
