// [atomics.ref.ops]: a bool, and a struct of 2 bytes, at every offset in their word.

// UNSUPPORTED: pre-libcudacxx-2.8

#include <cuda/atomic>

#include "sequential.h"

struct alignas(2) Pair {
  signed char first, second;
};

int main(int, char**) {
  check_model(SUBJECT(Access, cuda::std::atomic_ref<bool>));
  check_model(SUBJECT(Access, cuda::atomic_ref<Pair, block_wide>));
  return verdict();
}
