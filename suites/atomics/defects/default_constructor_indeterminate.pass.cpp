// [atomics.types.operations]: the default constructor initializes with T(), and cuda::atomic has the same semantics
// as cuda::std::atomic.

// KNOWN-DEFECT: default-constructor-indeterminate run true

#include <cuda/atomic>

#include "check.h"

int main(int, char**) {
  fill(arena(), 16, 0xa5);
  CHECK((new (At{arena()}) cuda::std::atomic<int>)->load() == 0);
  fill(arena(), 16, 0xa5);
  CHECK((new (At{arena()}) cuda::atomic<int>)->load() == 0);
  return verdict();
}
