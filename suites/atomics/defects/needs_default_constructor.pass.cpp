// [atomics.types.generic]: the value type need not be default constructible.

// KNOWN-DEFECT: needs-default-constructor compile true

#include <cuda/atomic>

#include "check.h"

struct Id {
  HD explicit Id(int number) : number(number) {}
  int number;
};

int main(int, char**) {
  auto& a = make<cuda::std::atomic<Id>>(Id(1));
  CHECK(a.exchange(Id(2)).number == 1);
  CHECK(a.load().number == 2);
  return verdict();
}
