// [thread.sema.cnt]: a semaphore hands out exactly the permits that it started with and was given.

// UNSUPPORTED: pre-sm-70

#include "sync.h"
#include "semaphores.h"

// try_acquire may fail spuriously, but not time after time.
template <class Semaphore>
HD unsigned drain(Semaphore& semaphore) {
  unsigned taken = 0;
  ROLLED for (int attempt = 0; attempt < 32; ++attempt) { taken += semaphore.try_acquire(); }
  return taken;
}

template <class Semaphore>
HD void counts(unsigned most) {
  Semaphore& semaphore = make<Semaphore>(most);
  CHECK(drain(semaphore) == most);
  semaphore.release();
  CHECK(drain(semaphore) == 1);
  semaphore.release(most);
  semaphore.acquire();
  CHECK(drain(semaphore) == most - 1);
}

int main(int, char**) {
  counts<Binary<thread_wide>>(1);
  counts<cuda::std::binary_semaphore>(1);
  counts<cuda::counting_semaphore<block_wide, 2>>(2);
  counts<cuda::std::counting_semaphore<>>(9);
  return verdict();
}
