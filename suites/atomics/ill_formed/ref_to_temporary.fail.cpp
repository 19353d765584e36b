// [atomics.ref.generic]: an atomic_ref needs an lvalue.

#include <cuda/atomic>

__global__ void use(int value) {
  cuda::std::atomic_ref<int> ref(value + 1);  // expected-error
}
