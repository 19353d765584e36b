// [atomics.types.int]: signed arithmetic wraps and has no undefined results, so the optimizer may not assume that ++
// and -- never overflow.

// KNOWN-DEFECT: operator-overflow run !profile-debug

#include <cuda/atomic>

#include "check.h"

constexpr int largest = 2147483647, smallest = -largest - 1;

OUT_OF_LINE bool increments_to_smallest(cuda::std::atomic<int>& a) { return ++a == smallest; }
OUT_OF_LINE bool decrements_to_largest(cuda::std::atomic<int>& a) { return --a == largest; }

int main(int, char**) {
  CHECK(increments_to_smallest(make<cuda::std::atomic<int>>(largest)));
  CHECK(decrements_to_largest(make<cuda::std::atomic<int>>(smallest)));
  return verdict();
}
