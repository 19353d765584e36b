// [thread.latch.class]: arrive_and_wait counts down by its argument and then waits, so all see what all wrote.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

template <class Latch>
HD void meets(const Team& team) {
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    const Shared<Latch> latch(team, first_object, team.size + team.size / 2);
    take_turns_to_lag(team, round);
    write_note(team, round);
    if (team.rank % 2) {
      latch->arrive_and_wait(2);
    } else {
      latch->arrive_and_wait();
    }
    check_notes(team, round);
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(meets, cuda::latch);
  in_scope(system_wide, meets<cuda::std::latch>);
  return verdict();
}
