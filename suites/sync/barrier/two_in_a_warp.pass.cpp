// [thread.barrier.class]: threads that arrive together at different barriers count only for their own.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

// Even and odd ranks make the same call, on two barriers.
template <class Barrier>
HD void stay_apart(const Team& team) {
  const Shared<Barrier> even(team, first_object, team.size / 2), odd(team, second_object, team.size / 2);
  Barrier& own = team.rank % 2 ? *odd : *even;
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    write_note(team, round);
    own.arrive_and_wait();
    ROLLED for (unsigned rank = team.rank % 2; rank < team.size; rank += 2) {
      check_notes(team, round, rank, rank + 1);
    }
    own.arrive_and_wait();
  }
}

int main(int, char**) {
  in_scope(block_wide, stay_apart<cuda::barrier<block_wide>>);
  return verdict();
}
