// [atomics.ref.pointer], [atomics.ref.ops]: pointers move by whole elements; structs keep every bit.

#include <cuda/atomic>

#include "sequential.h"

struct alignas(8) Pair {
  float weight;
  int index;
};

int main(int, char**) {
  check_model(SUBJECT(Arithmetic, cuda::std::atomic_ref<Bytes<12>*>));
  check_model(SUBJECT(Access, cuda::atomic_ref<Pair, block_wide>));
  return verdict();
}
