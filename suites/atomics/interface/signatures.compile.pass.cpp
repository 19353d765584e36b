// [atomics.types.generic], [atomics.ref.generic], [atomics.nonmembers]: every operation is noexcept and returns the
// type that its synopsis gives.

#include <cuda/atomic>

#include "check.h"

#define RETURNS(Type, ...)                  \
  ASSERT_SAME(decltype(__VA_ARGS__), Type); \
  static_assert(noexcept(__VA_ARGS__), #__VA_ARGS__ " may throw")

template <class A, class T, class Difference>
HD void arithmetic(A& a, T value, Difference delta) {
  RETURNS(T, a.load());
  RETURNS(void, a.store(value));
  RETURNS(T, a = value);
  RETURNS(T, a.exchange(value));
  RETURNS(bool, a.compare_exchange_weak(value, value));
  RETURNS(bool, a.compare_exchange_strong(value, value, seq_cst, relaxed));
  RETURNS(bool, a.is_lock_free());
  RETURNS(T, a.fetch_add(delta));
  RETURNS(T, a.fetch_sub(delta));
  RETURNS(T, a += delta);
  RETURNS(T, a -= delta);
}

template <class A, class T>
HD void integer(A& a, T value) {
  arithmetic(a, value, value);
  RETURNS(T, a.fetch_and(value));
  RETURNS(T, a.fetch_or(value));
  RETURNS(T, a.fetch_xor(value));
  RETURNS(T, a.fetch_min(value));
  RETURNS(T, a.fetch_max(value));
  RETURNS(T, ++a);
  RETURNS(T, a--);
  RETURNS(T, a ^= value);
}

HD void signatures(cuda::atomic<signed char>& small, volatile cuda::atomic<unsigned long, block_wide>& qualified,
                   const cuda::atomic_ref<int>& ref, cuda::std::atomic<float>& real, cuda::std::atomic<int*>& pointer,
                   cuda::std::atomic_flag& flag) {
  integer(small, static_cast<signed char>(0));
  integer(qualified, 0ul);
  integer(ref, 0);
  arithmetic(real, 0.0f, 0.0f);
  arithmetic(pointer, static_cast<int*>(nullptr), 0);
  RETURNS(void, real.wait(0));
  RETURNS(void, real.notify_all());
  RETURNS(int*, cuda::std::atomic_fetch_add(&pointer, 1));
  RETURNS(bool, flag.test_and_set());
  RETURNS(void, flag.clear());
  RETURNS(void, cuda::std::atomic_thread_fence(seq_cst));
  RETURNS(void, cuda::std::atomic_signal_fence(seq_cst));
}
