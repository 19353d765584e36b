// [atomics.types.operations]: wait compares representations, so it needs no operator==.

// UNSUPPORTED: pre-sm-70
// KNOWN-DEFECT: wait-compares-values compile true

#include <cuda/atomic>

#include "values.h"

int main(int, char**) {
  make<cuda::std::atomic<Bytes<4>>>(from_bits<Bytes<4>>(1)).wait(from_bits<Bytes<4>>(2));
  return verdict();
}
