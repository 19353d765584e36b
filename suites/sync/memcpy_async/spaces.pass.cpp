// libcu++ memcpy_async: the source, the destination and the barrier may each be in shared or in global memory.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "copies.h"

__device__ Arena global_buffers[max_blocks];

// The bytes go from global to shared, on to shared, to global and to global again. The team places the barrier.
__device__ void copies_between_spaces(const Team& team) {
  const unsigned size = 64;
  const Shared<cuda::barrier<block_wide>> barrier(team, first_object, team.size);
  unsigned char* const global = global_buffers[blockIdx.x].bytes;
  unsigned char* const stops[] = {fast_buffer(), fast_buffer() + size, global, global + size};
  ROLLED for (unsigned hop = 0; hop < 4; ++hop) {
    const unsigned char* const from = hop == 0 ? source() + 16 : stops[hop - 1];
    cuda::memcpy_async(Group{team}, stops[hop], from, cuda::aligned_size_t<16>(size), *barrier);
    barrier->arrive_and_wait();
    check_copy(stops[hop], 16, size);
  }
}

int main(int, char**) {
#ifdef __CUDA_ARCH__
  in_scope(block_wide, copies_between_spaces);
#endif
  return verdict();
}
