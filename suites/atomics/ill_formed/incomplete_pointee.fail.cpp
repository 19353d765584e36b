// [atomics.types.pointer]: arithmetic needs a pointer to a complete object type.

#include <cuda/atomic>

struct Incomplete;

__global__ void use(cuda::std::atomic<Incomplete*>& a) {
  a.fetch_add(1);  // expected-error {{incomplete type}}
}
