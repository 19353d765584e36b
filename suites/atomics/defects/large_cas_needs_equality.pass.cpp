// [atomics.types.operations]: compare-and-exchange compares representations, so a large struct needs no operator==.

// UNSUPPORTED: pre-sm-70
// KNOWN-DEFECT: large-cas-needs-equality compile true

#include <cuda/atomic>

#include "check.h"

struct Point {
  long long x, y;
};

int main(int, char**) {
  auto& a = make<cuda::std::atomic<Point>>(Point{1, 2});
  Point expected = {1, 2};
  CHECK(a.compare_exchange_strong(expected, Point{3, 4}));
  CHECK(!a.compare_exchange_weak(expected, Point{5, 6}));
  CHECK(expected.x == 3 && expected.y == 4);
  return verdict();
}
