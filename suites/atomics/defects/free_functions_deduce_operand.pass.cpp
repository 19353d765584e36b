// [atomics.nonmembers]: the type comes from the atomic alone, and the operand converts to it.

// KNOWN-DEFECT: free-functions-deduce-operand compile true

#include <cuda/atomic>

#include "check.h"

int main(int, char**) {
  auto& a = make<cuda::std::atomic<long>>(0);
  cuda::std::atomic_store(&a, 1);
  CHECK(cuda::std::atomic_fetch_add(&a, 2) == 1);
  CHECK(cuda::std::atomic_exchange(&a, 4) == 3);
  return verdict();
}
