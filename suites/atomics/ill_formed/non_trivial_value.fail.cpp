// [atomics.types.generic]: the value type must be trivially copyable.

#include <cuda/atomic>

struct Counted {
  Counted() = default;
  __host__ __device__ Counted(const Counted&) {}
  int part;
};

__global__ void use(cuda::std::atomic<Counted>& a) {
  static_assert(sizeof a > 0, "");  // expected-error {{trivially copyable}}
}
