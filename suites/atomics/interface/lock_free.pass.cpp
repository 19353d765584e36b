// [atomics.lockfree]: libcu++ documents that exactly the types of up to 8 bytes are lock-free, at every scope.

#include <cuda/atomic>

#include "subject.h"

template <class A, bool LockFree>
HD void check_lock_free() {
  static_assert(A::is_always_lock_free == LockFree, "");
  CHECK(Handle<A>::at(&make<typename Handle<A>::Object>()).is_lock_free() == LockFree);
}

int main(int, char**) {
  check_lock_free<cuda::std::atomic<bool>, true>();
  check_lock_free<cuda::atomic<short, block_wide>, true>();
  check_lock_free<cuda::std::atomic<float>, true>();
  check_lock_free<cuda::atomic<void*, device_wide>, true>();
  check_lock_free<volatile cuda::std::atomic<Bytes<8>>, true>();
  check_lock_free<cuda::std::atomic<Wide<3>>, false>();
  check_lock_free<cuda::atomic<Wide<4, 16>, thread_wide>, false>();
  check_lock_free<cuda::std::atomic_ref<int>, true>();
  check_lock_free<cuda::atomic_ref<double, device_wide>, true>();
  return verdict();
}
