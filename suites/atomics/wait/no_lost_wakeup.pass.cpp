// [atomics.wait]: a change that lands as a thread starts to wait still wakes it.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "waiting.h"

int main(int, char**) {
  contend(no_lost_wakeup, SUBJECT(Waiting, cuda::std::atomic<int>));
  contend(no_lost_wakeup, SUBJECT(Waiting, cuda::atomic<short, block_wide>));
  return verdict();
}
