// [thread.sema.cnt], [thread.req.timing]: with no permit, a timed acquire returns false, and not before its time.

// UNSUPPORTED: pre-sm-70

#include "sync.h"
#include "semaphores.h"

template <class Semaphore>
HD void times_out() {
  Semaphore& semaphore = make<Semaphore>(0);
  const microseconds limit(50);
  const Clock::time_point start = Clock::now();
  CHECK(!semaphore.try_acquire_for(limit));
  CHECK(Clock::now() - start >= limit);
  const Clock::time_point deadline = Clock::now() + limit;
  CHECK(!semaphore.try_acquire_until(deadline));
  CHECK(Clock::now() >= deadline);
  CHECK(!semaphore.try_acquire_until(start));
  CHECK(!semaphore.try_acquire_for(-limit));
}

int main(int, char**) {
  times_out<Binary<block_wide>>();
  times_out<Counting<device_wide>>();
  times_out<cuda::std::binary_semaphore>();
  return verdict();
}
