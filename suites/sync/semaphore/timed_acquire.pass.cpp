// [thread.sema.cnt]: a try_acquire_for or try_acquire_until that returns true has taken a permit and acquired.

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

template <class Semaphore>
HD void acquires(const Team& team) {
  signals<Semaphore, UntilDeadline>(team);
  protects_counter<Semaphore, ForDuration>(team);
}

int main(int, char**) {
  in_scope(block_wide, acquires<Counting<block_wide>>);
  in_scope(device_wide, acquires<Binary<device_wide>>);
  in_scope(system_wide, acquires<Counting<system_wide>>);
  return verdict();
}
