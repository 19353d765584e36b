// [atomics.ref.ops]: an 8-bit compare-and-exchange that fails with acquire has acquired the value that it found.

// REQUIRES: emulator
// UNSUPPORTED: pre-libcudacxx-2.8, pre-sm-70
// KNOWN-DEFECT: subword-cas-failure-order run true
// LAUNCH: blocks=2 threads=1

#include <cuda/atomic>

#include "check.h"

alignas(4) __device__ unsigned char flags[4];
__device__ int data;

int main(int, char**) {
#ifdef __CUDA_ARCH__
  const cuda::atomic_ref<unsigned char, device_wide> flag(flags[0]);
  if (blockIdx.x == 0) {
    data = 1;
    flag.store(1, release);
  } else {
    for (unsigned char found = 0; found != 1;) {
      found = 2;
      flag.compare_exchange_strong(found, 2, acquire, acquire);
    }
    CHECK(data == 1);
  }
#endif
  return verdict();
}
