// libcu++ barrier: init makes a barrier out of raw memory, also where one with another count and phase has been.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

template <class Barrier>
HD void starts_afresh(const Team& team) {
  Barrier* const barrier = reinterpret_cast<Barrier*>(team.memory);
  ROLLED for (unsigned members = team.size; members > team.size - 3; --members) {
    team.sync();
    if (team.rank == 0) {
      init(barrier, members);
    }
    team.sync();
    if (team.rank < members) {
      write_note(team, members);
      barrier->arrive_and_wait();
      check_notes(team, members, 0, members);
    }
    team.sync();
    if (team.rank == 0) {
      barrier->~Barrier();
    }
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(starts_afresh, cuda::barrier);
  return verdict();
}
