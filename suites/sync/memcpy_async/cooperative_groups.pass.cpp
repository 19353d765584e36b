// libcu++ memcpy_async: a thread block, a warp and a smaller tile each serve as the group, and copy once.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=1 threads=64

#include "sync.h"
#include "copies.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

typedef cuda::barrier<block_wide> Barrier;

// Every group of the block copies a piece of its own.
template <class Threads>
__device__ void copy_pieces(const Threads& group, Barrier& barrier, unsigned offset) {
  const unsigned size = 32, piece = threadIdx.x / group.size() * size;
  cuda::memcpy_async(group, fast_buffer() + piece, source() + offset + piece, cuda::aligned_size_t<16>(size), barrier);
  barrier.arrive_and_wait();
  check_copy(fast_buffer(), offset, blockDim.x / group.size() * size);
  barrier.arrive_and_wait();
}

int main(int, char**) {
#ifdef __CUDA_ARCH__
  const cg::thread_block block = cg::this_thread_block();
  Barrier& barrier = *reinterpret_cast<Barrier*>(shared_arena());
  if (block.thread_rank() == 0) {
    init(&barrier, block.size());
  }
  block.sync();
  copy_pieces(block, barrier, 16);
  copy_pieces(cg::tiled_partition<32>(block), barrier, 32);
  copy_pieces(cg::tiled_partition<16>(block), barrier, 48);
#endif
  return verdict();
}
