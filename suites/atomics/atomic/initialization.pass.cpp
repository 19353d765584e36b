// [atomics.types.operations]: the constructors set the value whatever the memory held, and are constant expressions.

// UNSUPPORTED: pre-sm-70

#include <cuda/atomic>

#include "values.h"

// A __device__ variable allows no dynamic initialization.
__device__ cuda::std::atomic<int> constant_initialized(42);

template <class A, class T>
HD void check_constructors(T value) {
  fill(arena(), sizeof(A), 0xa5);
  CHECK(make<A>(value).load() == value);
  fill(arena(), sizeof(A), 0xa5);
  CHECK(make<A>().load() == T());
}

int main(int, char**) {
  check_constructors<cuda::std::atomic<bool>>(true);
  check_constructors<cuda::std::atomic<short>>(short(-2));
  check_constructors<cuda::std::atomic<long long>>(-5000000000ll);
  check_constructors<cuda::atomic<double, device_wide>>(0.1);
  check_constructors<cuda::std::atomic<Wide<3>>>(from_bits<Wide<3>>(0x500000007));
#ifdef __CUDA_ARCH__
  CHECK(constant_initialized.load() == 42);
#endif
  return verdict();
}
