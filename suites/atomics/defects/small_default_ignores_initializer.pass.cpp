// [atomics.types.operations]: the default constructor initializes with T(), which need not be zero.

// UNSUPPORTED: pre-libcudacxx-2.2
// KNOWN-DEFECT: small-default-ignores-initializer run true

#include <cuda/atomic>

#include "check.h"

struct Level {
  char value = 7;
};

int main(int, char**) {
  CHECK(make<cuda::std::atomic<Level>>().load().value == 7);
  return verdict();
}
