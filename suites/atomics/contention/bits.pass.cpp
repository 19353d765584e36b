// [atomics.types.int]: fetch_and, fetch_or and fetch_xor never undo another thread's bit.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

int main(int, char**) {
  contend(bits_stay_owned, SUBJECT(Bitwise, cuda::atomic<unsigned, block_wide>));
  contend(bits_stay_owned, SUBJECT(Bitwise, cuda::atomic_ref<long, device_wide>));
  contend(bits_stay_owned, SUBJECT(Bitwise, cuda::std::atomic<short>));
  return verdict();
}
