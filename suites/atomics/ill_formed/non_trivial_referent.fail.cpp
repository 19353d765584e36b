// [atomics.ref.generic]: the referenced type must be trivially copyable.

#include <cuda/atomic>

struct Counted {
  Counted() = default;
  __host__ __device__ Counted(const Counted&) {}
  int part;
};

__global__ void use(Counted& object) {
  cuda::std::atomic_ref<Counted> ref(object);  // expected-error {{trivially copyable}}
}
