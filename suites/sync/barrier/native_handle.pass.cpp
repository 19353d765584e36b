// libcu++ barrier_native_handle: an mbarrier instruction on the handle counts as an arrival at the barrier.

// UNSUPPORTED: pre-sm-80
// LAUNCH: blocks=4 threads=64

#include "sync.h"

typedef cuda::barrier<block_wide> Barrier;

__device__ void mixes_arrivals(const Team& team) {
  if (!in_shared_memory(team)) {
    return;
  }
  const Shared<Barrier> barrier(team, first_object, team.size);
  const unsigned handle = unsigned(__cvta_generic_to_shared(cuda::device::barrier_native_handle(*barrier)));
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    write_note(team, round);
    if (team.rank % 2) {
      asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(handle) : "memory");
    } else {
      barrier->arrive_and_wait();
      check_notes(team, round);
    }
    team.sync();
  }
}

int main(int, char**) {
#ifdef __CUDA_ARCH__
  in_scope(block_wide, mixes_arrivals);
#endif
  return verdict();
}
