// libcu++ memcpy_async: the overloads without a group are not collective, so one thread may call them while the rest of
// its warp waits.

// UNSUPPORTED: pre-sm-70
// TIMEOUT: 4
// KNOWN-DEFECT: memcpy-async-one-thread hang elects-with-whole-warp && !pre-sm-90
// LAUNCH: blocks=1 threads=32

#include "sync.h"
#include "copies.h"

// The addresses are constants here. With a team's, nvcc 13.0 takes no bulk copy in the affected library.
int main(int, char**) {
#ifdef __CUDA_ARCH__
  cuda::barrier<block_wide>& barrier = *reinterpret_cast<cuda::barrier<block_wide>*>(shared_arena());
  if (threadIdx.x == 0) {
    init(&barrier, blockDim.x);
  }
  __syncthreads();
  if (threadIdx.x == 0) {
    cuda::memcpy_async(fast_buffer(), source() + 16, cuda::aligned_size_t<16>(64), barrier);
  }
  barrier.arrive_and_wait();
  check_copy(fast_buffer(), 16, 64);
#endif
  return verdict();
}
