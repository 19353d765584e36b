// [atomics.types.generic]: the value type must be trivially copyable, also when it is too large to be lock-free.

// KNOWN-DEFECT: non-trivial-accepted compile true

#include <cuda/atomic>

struct Counted {
  Counted() = default;
  __host__ __device__ Counted(const Counted&) {}
  long long part[3];
};

__global__ void use(cuda::std::atomic<Counted>& a) {
  static_assert(sizeof a > 0, "");  // expected-error {{trivially copyable}}
}
