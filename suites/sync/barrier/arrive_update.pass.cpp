// [thread.barrier.class]: arrive(n) counts n arrivals, also when the threads of a warp give different counts.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

HD unsigned weight_of(unsigned rank) { return 1 + rank % 3; }

template <class Barrier>
HD void counts_updates(const Team& team) {
  unsigned total = 0;
  ROLLED for (unsigned rank = 0; rank < team.size; ++rank) { total += weight_of(rank); }
  const Shared<Barrier> barrier(team, first_object, total);
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    take_turns_to_lag(team, round);
    write_note(team, round);
    barrier->wait(barrier->arrive(weight_of(team.rank)));
    check_notes(team, round);
    team.sync();
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(counts_updates, cuda::barrier);
  in_scope(system_wide, counts_updates<cuda::std::barrier<>>);
  in_scope(system_wide, counts_updates<cuda::std::barrier<Nothing>>);
  return verdict();
}
