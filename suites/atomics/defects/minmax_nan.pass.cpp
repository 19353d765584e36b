// libcu++ fetch_min and fetch_max are documented as cuda::std::min and max, which return their first argument when
// either is a NaN. Whichever comes first, exactly one of these two leaves a NaN.

// KNOWN-DEFECT: minmax-nan run !nvrtc || pre-libcudacxx-2.7

#include <cuda/atomic>

#include "values.h"

HD bool leaves_nan(float stored, float operand, bool maximum) {
  auto& a = make<cuda::atomic<float>>(stored);
  (void)(maximum ? a.fetch_max(operand) : a.fetch_min(operand));
  // Any NaN will do: ptxas turns the comparison into a minimum or maximum, which rewrites the payload.
  return (to_bits(a.load()) & 0x7fffffff) > 0x7f800000;
}

int main(int, char**) {
  const float nan = from_bits<float>(0x7fc00000);
  CHECK(leaves_nan(nan, 1, false) != leaves_nan(1, nan, false));
  CHECK(leaves_nan(nan, 1, true) != leaves_nan(1, nan, true));
  return verdict();
}
