// [thread.sema.cnt]: a try_acquire_for or try_acquire_until that returns true has taken a permit and acquired. A
// permit that comes in time ends the wait.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "semaphores.h"

struct ForDuration {
  template <class Semaphore>
  HD static void take(Semaphore& semaphore) {
    while (!semaphore.try_acquire_for(microseconds(200))) {
    }
  }
};

struct UntilDeadline {
  template <class Semaphore>
  HD static void take(Semaphore& semaphore) {
    while (!semaphore.try_acquire_until(Clock::now() + microseconds(200))) {
    }
  }
};

// One wait, far longer than the permit takes to come.
template <bool Until>
struct Patient {
  template <class Semaphore>
  HD static void take(Semaphore& semaphore) {
    const cuda::std::chrono::seconds limit(10);
    const Clock::time_point deadline = Clock::now() + limit;
    CHECK(Until ? semaphore.try_acquire_until(deadline) : semaphore.try_acquire_for(limit));
    CHECK(Clock::now() < deadline);
  }
};

template <class Semaphore>
HD void acquires(const Team& team) {
  signals<Semaphore, UntilDeadline>(team);
  protects_counter<Semaphore, ForDuration>(team);
  signals<Semaphore, Patient<false>>(team);
  signals<Semaphore, Patient<true>>(team);
}

int main(int, char**) {
  in_scope(block_wide, acquires<Counting<block_wide>>);
  in_scope(device_wide, acquires<Binary<device_wide>>);
  in_scope(system_wide, acquires<Counting<system_wide>>);
  return verdict();
}
