// [thread.barrier.class]: arrive_and_drop arrives in this phase, publishes, and is not awaited in later phases.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

// In each round the upper half of those who are left drops out, after a last note.
template <class Barrier>
HD void shrinks(const Team& team) {
  const Shared<Barrier> barrier(team, first_object, team.size);
  ROLLED for (unsigned members = team.size; members > 1; members /= 2) {
    if (team.rank < members) {
      write_note(team, members);
    }
    if (team.rank < members / 2) {
      barrier->arrive_and_wait();
      check_notes(team, members, 0, members);
    } else if (team.rank < members) {
      barrier->arrive_and_drop();
    }
    // This also keeps clear of the defect barrier-drop-loses-phase.
    team.sync();
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(shrinks, cuda::barrier);
  in_scope(system_wide, shrinks<cuda::std::barrier<>>);
  return verdict();
}
