// [thread.barrier.class]: no thread leaves a phase before all have arrived, and then each sees what all wrote before
// it.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

template <class Barrier>
HD void meets(const Team& team) {
  const Shared<Barrier> barrier(team, first_object, team.size);
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    take_turns_to_lag(team, round);
    write_note(team, round);
    barrier->arrive_and_wait();
    check_notes(team, round);
    barrier->arrive_and_wait();
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(meets, cuda::barrier);
  in_scope(system_wide, meets<cuda::std::barrier<>>);
  return verdict();
}
