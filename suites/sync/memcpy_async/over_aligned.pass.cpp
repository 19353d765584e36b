// libcu++ memcpy_async: every byte arrives when the alignment is greater than the 16 bytes that one instruction copies.

// UNSUPPORTED: pre-sm-70

#include "sync.h"
#include "copies.h"

__device__ Source global_destination;

__device__ void copy_to(Source& destination) {
  const unsigned offset = 32, size = 96;
  fill(destination.bytes, size, 0);
  auto pipeline = cuda::make_pipeline();
  pipeline.producer_acquire();
  cuda::memcpy_async(destination.bytes, source() + offset, cuda::aligned_size_t<32>(size), pipeline);
  pipeline.producer_commit();
  pipeline.consumer_wait();
  check_copy(destination.bytes, offset, size);
  pipeline.consumer_release();
}

int main(int, char**) {
#ifdef __CUDA_ARCH__
  __shared__ Source shared_destination;
  copy_to(shared_destination);
  copy_to(global_destination);
#endif
  return verdict();
}
