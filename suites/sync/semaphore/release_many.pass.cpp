// [thread.sema.cnt]: release(n) lets n blocked threads go, and publishes to each of them.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "semaphores.h"

template <class Semaphore>
HD void wakes_all(const Team& team) {
  const Shared<Semaphore> semaphore(team, first_object, 0);
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    take_turns_to_lag(team, round);
    if (team.rank == 0) {
      write_note(team, round);
      semaphore->release(team.size - 1);
    } else {
      semaphore->acquire();
      check_notes(team, round, 0, 1);
    }
    team.sync();
  }
  CHECK(!semaphore->try_acquire());
}

int main(int, char**) {
  IN_EACH_SCOPE(wakes_all, Counting);
  in_scope(system_wide, wakes_all<cuda::std::counting_semaphore<>>);
  return verdict();
}
