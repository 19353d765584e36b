// [atomics.ref.generic]: an atomic_ref cannot be pointed at another object.

#include <cuda/atomic>

__global__ void use(cuda::atomic_ref<int>& a, const cuda::atomic_ref<int>& b) {
  a = b;  // expected-error
}
