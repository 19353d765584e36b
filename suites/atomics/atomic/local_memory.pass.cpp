// libcu++ supports atomics on a thread's stack, where PTX has no atomic instructions, in some releases.
// Each thread has its own. The emulator tolerates an atomic instruction on the stack in a block of one thread.

// REQUIRES: local-atomics
// UNSUPPORTED: pre-sm-70
// LAUNCH: threads=32

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  alignas(16) unsigned char stack[64];
  check_model_at(SUBJECT(IntegerMinMax, cuda::atomic<int, thread_wide>), ordinary_values, stack + 16);
  check_model_at(SUBJECT(IntegerMinMax, cuda::atomic_ref<unsigned long long, block_wide>), ordinary_values, stack + 16);
  check_model_at(SUBJECT(Arithmetic, cuda::std::atomic<float>), special_values, stack + 16);
  check_model_at(SUBJECT(Cas, cuda::std::atomic_ref<unsigned char>), ordinary_values, stack + 16);
  return verdict();
}
