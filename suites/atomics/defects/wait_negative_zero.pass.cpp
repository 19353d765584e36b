// [atomics.types.operations]: wait compares representations, so -0.0 ends a wait for +0.0 to change.

// UNSUPPORTED: pre-sm-70
// TIMEOUT: 4
// KNOWN-DEFECT: wait-compares-values hang true

#include <cuda/atomic>

#include "check.h"

int main(int, char**) {
  make<cuda::std::atomic<float>>(-0.0f).wait(0.0f);
  make<cuda::std::atomic<double>>(0.0).wait(-0.0);
  return verdict();
}
