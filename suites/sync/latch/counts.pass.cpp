// [thread.latch.class]: a latch opens at exactly zero and stays open, also from a count of zero or of max().

// UNSUPPORTED: pre-sm-70

#include "sync.h"

template <class Latch>
HD void opens_at_zero() {
  make<Latch>(0).wait();
  Latch& latch = make<Latch>((Latch::max)());
  CHECK(!latch.try_wait());
  latch.count_down((Latch::max)() - 2);
  CHECK(!latch.try_wait());
  latch.count_down();
  CHECK(!latch.try_wait());
  latch.count_down();
  latch.wait();
  latch.wait();
  CHECK(latch.try_wait());
}

int main(int, char**) {
  opens_at_zero<cuda::latch<thread_wide>>();
  opens_at_zero<cuda::latch<block_wide>>();
  opens_at_zero<cuda::latch<device_wide>>();
  opens_at_zero<cuda::std::latch>();
  return verdict();
}
