// [atomics.types.operations]: structs too large to be lock-free keep every word, and compare all of them.

// UNSUPPORTED: pre-sm-70

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(Access, cuda::std::atomic<Wide<3>>));
  check_model(SUBJECT(Access, cuda::atomic<Wide<10>, block_wide>));
  return verdict();
}
