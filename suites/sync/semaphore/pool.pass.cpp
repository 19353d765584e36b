// [thread.sema.cnt]: with n permits, at most n threads are inside.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "semaphores.h"

constexpr unsigned permits = 3;

template <class Semaphore>
HD void limits_entry(const Team& team) {
  const Shared<Semaphore> semaphore(team, first_object, permits);
  const Shared<cuda::std::atomic<unsigned>> inside(team, second_object, 0u);
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    semaphore->acquire();
    CHECK(inside->fetch_add(1, relaxed) < permits);
    let_others_run();
    inside->fetch_sub(1, relaxed);
    semaphore->release();
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(limits_entry, Counting);
  return verdict();
}
