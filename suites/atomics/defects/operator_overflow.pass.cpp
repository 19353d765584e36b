// [atomics.types.int]: signed arithmetic wraps and has no undefined results, so the optimizer may not assume that ++
// and -- keep the sign.

// KNOWN-DEFECT: operator-overflow run !profile-debug

#include "check.h"

OUT_OF_LINE bool increment_is_negative(cuda::std::atomic<int>& a) { return ++a < 0; }

int main(int, char**) {
  CHECK(increment_is_negative(make<cuda::std::atomic<int>>(2147483647)));
  return verdict();
}
