// [atomics.types.operations]: compare-and-exchange compares value representations, which leave out padding.

// KNOWN-DEFECT: cas-compares-padding run true

#include <cuda/atomic>

#include "check.h"

struct Padded {
  char tag;
  int count;
};

int main(int, char**) {
  // Whatever padding the atomic holds, it cannot equal both of these.
  for (unsigned char padding = 1; padding <= 2; ++padding) {
    auto& a = make<cuda::std::atomic<Padded>>(Padded{1, 2});
    Padded& expected = *reinterpret_cast<Padded*>(arena() + 16);
    fill(&expected, sizeof expected, padding);
    expected.tag = 1;
    expected.count = 2;
    CHECK(a.compare_exchange_strong(expected, Padded{3, 4}));
  }
  return verdict();
}
