// [depr.atomics.nonmembers], [atomics.order]: atomic_init sets every byte of the value, and kill_dependency returns
// its argument.

// UNSUPPORTED: pre-sm-70

#include <cuda/atomic>

#include "values.h"

template <class T>
HD void check_init(T value) {
  cuda::std::atomic<T>& plain = make<cuda::std::atomic<T>>();
  cuda::std::atomic_init(&plain, value);
  CHECK(plain.load() == value);
  CHECK(cuda::std::atomic_is_lock_free(&plain) == plain.is_lock_free());

  volatile cuda::std::atomic<T>& qualified = make<cuda::std::atomic<T>>();
  cuda::std::atomic_init(&qualified, value);
  CHECK(qualified.load() == value);
  CHECK(cuda::std::atomic_is_lock_free(&qualified) == qualified.is_lock_free());
}

int main(int, char**) {
  check_init<signed char>(-3);
  check_init(-5000000000ll);
  check_init(from_bits<Wide<3>>(0x8500000007));
  CHECK(cuda::std::kill_dependency(make<cuda::std::atomic<int>>(7).load(consume)) == 7);
  return verdict();
}
