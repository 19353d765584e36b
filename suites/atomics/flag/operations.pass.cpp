// [atomics.flag]: test_and_set returns the old state, test changes nothing, and clear clears, with every order and
// spelling.

#include <cuda/atomic>

#include "subject.h"

typedef cuda::std::atomic_flag Flag;

template <class F>
HD void check_members(F& flag) {
#pragma unroll 1
  for (unsigned i = 0; i < 64; ++i) {
    CHECK(!flag.test(any_order(op_load, i)));
    CHECK(!flag.test_and_set(any_order(op_exchange, i)));
    CHECK(flag.test(any_order(op_load, ~i)));
    CHECK(flag.test_and_set());
    CHECK(flag.test());
    flag.clear(any_order(op_store, i));
  }
  CHECK(!flag.test_and_set());
  flag.clear();
  CHECK(!flag.test());
}

template <class F>
HD void check_free_functions(F* flag) {
  CHECK(!cuda::std::atomic_flag_test(flag));
  CHECK(!cuda::std::atomic_flag_test_and_set(flag));
  CHECK(cuda::std::atomic_flag_test_explicit(flag, acquire));
  CHECK(cuda::std::atomic_flag_test_and_set_explicit(flag, acq_rel));
  cuda::std::atomic_flag_clear(flag);
  CHECK(!cuda::std::atomic_flag_test_explicit(flag, relaxed));
  CHECK(!cuda::std::atomic_flag_test_and_set_explicit(flag, relaxed));
  CHECK(cuda::std::atomic_flag_test(flag));
  CHECK(cuda::std::atomic_flag_test_and_set(flag));
  cuda::std::atomic_flag_clear_explicit(flag, release);
  CHECK(!cuda::std::atomic_flag_test(flag));
}

int main(int, char**) {
  fill(arena(), sizeof(Flag), 0xff);
  Flag& flag = *new (At{arena()}) Flag{};
  check_members(flag);
  check_members<volatile Flag>(flag);
  check_free_functions(&flag);
  check_free_functions<volatile Flag>(&flag);
  return verdict();
}
