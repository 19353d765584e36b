// libcu++ memcpy_async: a copy is bound to a barrier of a wider scope, or one with a completion function, just the
// same.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "copies.h"

template <class Barrier>
HD void copies(const Team& team) {
  const Shared<Barrier> barrier(team, first_object, team.size);
  copy_in_rounds(team, *barrier, buffer_of(team), cuda::aligned_size_t<16>(64));
}

int main(int, char**) {
  in_scope(device_wide, copies<cuda::barrier<device_wide>>);
  in_scope(system_wide, copies<cuda::barrier<system_wide>>);
  in_scope(block_wide, copies<cuda::barrier<block_wide, Nothing>>);
  return verdict();
}
