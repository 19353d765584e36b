// [thread.latch.class]: wait blocks until the count is zero, and then sees what each thread wrote before it counted
// down.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

template <class Latch>
HD void gathers(const Team& team) {
  const unsigned writers = team.size / 2;
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    const Shared<Latch> latch(team, first_object, writers);
    take_turns_to_lag(team, round);
    if (team.rank < writers) {
      write_note(team, round);
      latch->count_down();
    } else {
      latch->wait();
      check_notes(team, round, 0, writers);
    }
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(gathers, cuda::latch);
  in_scope(system_wide, gathers<cuda::std::latch>);
  return verdict();
}
