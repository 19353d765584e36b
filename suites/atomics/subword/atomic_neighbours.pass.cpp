// [intro.memory], [atomics.ref.int]: each byte or half of a word is a memory location of its own. Threads run every
// operation on one each, and none sees the others.

// UNSUPPORTED: pre-libcudacxx-2.8
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "neighbours.h"

int main(int, char**) {
  contend(atomic_neighbours, SUBJECT(IntegerMinMax, cuda::atomic_ref<signed char, system_wide>));
  contend(atomic_neighbours, SUBJECT(IntegerMinMax, cuda::atomic_ref<unsigned short, block_wide>));
  return verdict();
}
