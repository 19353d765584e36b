// libcu++ memcpy_async_tx: a copy completes as many transactions as it has bytes, and then all waiters see them.

// UNSUPPORTED: pre-sm-90, pre-libcudacxx-2.3
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "copies.h"

__device__ void copies_by_count(const Team& team) {
  if (!in_shared_memory(team)) {
    return;
  }
  const unsigned copiers = 4, size = 32;
  const Shared<cuda::barrier<block_wide>> barrier(team, first_object, team.size);
  const bool copies = team.rank < copiers;
  if (copies) {
    const unsigned offset = team.rank * size;
    cuda::device::memcpy_async_tx(buffer_of(team) + offset, source() + offset, cuda::aligned_size_t<16>(size),
                                  *barrier);
  }
  barrier->wait(cuda::device::barrier_arrive_tx(*barrier, 1, copies ? size : 0));
  check_copy(buffer_of(team), 0, copiers * size);
}

int main(int, char**) {
#ifdef __CUDA_ARCH__
  in_scope(block_wide, copies_by_count);
#endif
  return verdict();
}
