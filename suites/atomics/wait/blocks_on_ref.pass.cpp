// [atomics.ref.ops]: wait through one atomic_ref is ended by a store and a notification through another.

// UNSUPPORTED: pre-sm-70, pre-libcudacxx-2.2
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "waiting.h"

int main(int, char**) {
  contend(blocks_until_changed, SUBJECT(Waiting, cuda::std::atomic_ref<float>));
  contend(blocks_until_changed, SUBJECT(Waiting, cuda::atomic_ref<unsigned, block_wide>));
  return verdict();
}
