// [atomics.types.operations]: an atomic bool loads, stores, exchanges and compares.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(Access, cuda::std::atomic<bool>));
  check_model(SUBJECT(Access, cuda::atomic<bool, block_wide>));
  return verdict();
}
