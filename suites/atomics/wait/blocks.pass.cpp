// [atomics.wait]: wait blocks until some bit of the value changes, and a notification alone does not end it.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "waiting.h"

int main(int, char**) {
  contend(blocks_until_changed, SUBJECT(Waiting, cuda::std::atomic<long>));
  contend(blocks_until_changed, SUBJECT(Waiting, cuda::atomic<unsigned char, block_wide>));
  contend(blocks_until_changed, SUBJECT(Waiting, volatile cuda::atomic<int*, device_wide>));
  contend(blocks_until_changed, SUBJECT(Waiting, cuda::std::atomic<Wide<3>>));
  return verdict();
}
