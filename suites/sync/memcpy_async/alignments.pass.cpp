// libcu++ memcpy_async: a group's copy has ended with the barrier's phase, whichever instructions its alignment
// selects, and the bytes after it stay as they were.

// The defect shared-check-dropped would make it hang; each_thread shows that one.
// UNSUPPORTED: pre-sm-70, nvcc-12.0 && !pre-sm-90
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "copies.h"

template <class Size>
HD void copies_exactly(const Team& team, cuda::barrier<block_wide>& barrier, Size size) {
  unsigned char* const guard = buffer_of(team) + unsigned(size);
  if (team.rank == 0) {
    *guard = 0xff;
  }
  copy_in_rounds(team, barrier, buffer_of(team), size);
  CHECK(*guard == 0xff);
  barrier.arrive_and_wait();
}

HD void copies_each_alignment(const Team& team) {
  const Shared<cuda::barrier<block_wide>> barrier(team, first_object, team.size);
  copies_exactly(team, *barrier, cuda::std::size_t(37));
  copies_exactly(team, *barrier, cuda::aligned_size_t<4>(44));
  copies_exactly(team, *barrier, cuda::aligned_size_t<8>(72));
  copies_exactly(team, *barrier, cuda::aligned_size_t<16>(144));
}

int main(int, char**) {
  in_scope(block_wide, copies_each_alignment);
  return verdict();
}
