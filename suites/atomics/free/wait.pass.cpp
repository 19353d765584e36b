// [atomics.nonmembers]: atomic_wait and atomic_wait_explicit block until the value changes.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "free_functions.h"
#include "waiting.h"

int main(int, char**) {
  contend(blocks_until_changed, SUBJECT(FreeWaiting, cuda::std::atomic<int>));
  contend(blocks_until_changed, SUBJECT(FreeWaiting, volatile cuda::std::atomic<short>));
  return verdict();
}
