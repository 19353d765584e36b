// [thread.sema.cnt]: a thread that has taken every permit has acquired from every thread that released one.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "semaphores.h"

template <class Semaphore>
HD void collects(const Team& team) {
  const unsigned writers = team.size - 1;
  const Shared<Semaphore> semaphore(team, first_object, 0);
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    if (team.rank < writers) {
      write_note(team, round);
      semaphore->release();
    } else {
      ROLLED for (unsigned permit = 0; permit < writers; ++permit) { semaphore->acquire(); }
      check_notes(team, round, 0, writers);
    }
    team.sync();
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(collects, Counting);
  return verdict();
}
