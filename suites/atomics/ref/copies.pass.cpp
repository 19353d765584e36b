// [atomics.ref.ops]: a copy refers to the same object, and the object outlives its references.

#include <cuda/atomic>

#include "check.h"

template <class Ref>
HD void check_copies() {
  int& object = make<int>(3);
  {
    const Ref first(object);
    const Ref copy(first);
    const Ref second(object);
    CHECK(copy.exchange(4) == 3);
    CHECK(first.fetch_add(1) == 4);
    CHECK(second.load() == 5);
  }
  CHECK(object == 5);
}

int main(int, char**) {
  check_copies<cuda::std::atomic_ref<int>>();
  check_copies<cuda::atomic_ref<int, device_wide>>();
  return verdict();
}
