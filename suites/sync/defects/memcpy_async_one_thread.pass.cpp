// libcu++ memcpy_async: the overloads without a group are not collective, so one thread may call them while the rest of
// its warp waits.

// UNSUPPORTED: pre-sm-70
// TIMEOUT: 10
// KNOWN-DEFECT: memcpy-async-one-thread hang elects-with-whole-warp && !pre-sm-90
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "copies.h"

HD void one_thread_copies(const Team& team) {
  const Shared<cuda::barrier<block_wide>> barrier(team, first_object, team.size);
  if (team.rank == 0) {
    cuda::memcpy_async(buffer_of(team), source() + 16, cuda::aligned_size_t<16>(64), *barrier);
  }
  barrier->arrive_and_wait();
  check_copy(buffer_of(team), 16, 64);
}

int main(int, char**) {
  in_scope(block_wide, one_thread_copies);
  return verdict();
}
