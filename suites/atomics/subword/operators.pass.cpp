// [atomics.ref.memop]: the operators wrap within 8 or 16 bits, at every offset in the word.

// UNSUPPORTED: pre-libcudacxx-2.8

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(IntegerOperators, cuda::std::atomic_ref<signed char>));
  check_model(SUBJECT(IntegerOperators, cuda::atomic_ref<unsigned short, block_wide>));
  return verdict();
}
