// [thread.latch.class]: a try_wait that returns true has acquired, as wait has.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

template <class Latch>
HD void polls(const Team& team) {
  const Shared<Latch> latch(team, first_object, team.size);
  write_note(team, 0);
  latch->count_down();
  while (!latch->try_wait()) {
    let_others_run();
  }
  check_notes(team, 0);
}

int main(int, char**) {
  IN_EACH_SCOPE(polls, cuda::latch);
  in_scope(system_wide, polls<cuda::std::latch>);
  return verdict();
}
