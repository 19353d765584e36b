// [thread.sema.cnt]: a try_acquire that returns true has taken a permit and acquired, as acquire has.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "semaphores.h"

template <class Semaphore>
HD void acquires(const Team& team) {
  signals<Semaphore, Trying>(team);
  protects_counter<Semaphore, Trying>(team);
}

int main(int, char**) {
  IN_EACH_SCOPE(acquires, Binary);
  IN_EACH_SCOPE(acquires, Counting);
  return verdict();
}
