// libcu++ memcpy_async: without a group each thread makes a copy of its own, and the phase waits for them all.

// UNSUPPORTED: pre-sm-70
// KNOWN-DEFECT: shared-check-dropped run nvcc-12.0 && !pre-sm-90
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "copies.h"

HD void copy_separately(const Team& team) {
  const unsigned copiers = 8;
  const Shared<cuda::barrier<block_wide>> barrier(team, first_object, team.size);
  if (team.rank < copiers) {
    void* const bytes = buffer_of(team) + 8 * team.rank;
    cuda::memcpy_async(bytes, static_cast<const void*>(source() + 8 * team.rank), cuda::aligned_size_t<8>(8), *barrier);
    // Here the type gives the alignment.
    const unsigned word = 2 * copiers + team.rank;
    cuda::memcpy_async(reinterpret_cast<int*>(buffer_of(team)) + word, reinterpret_cast<const int*>(source()) + word,
                       sizeof(int), *barrier);
  }
  barrier->arrive_and_wait();
  check_copy(buffer_of(team), 0, 12 * copiers);
}

int main(int, char**) {
  in_scope(block_wide, copy_separately);
  return verdict();
}
