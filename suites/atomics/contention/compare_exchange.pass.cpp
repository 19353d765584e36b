// [atomics.types.operations]: of the threads that expect a value exactly one wins, and a strong attempt fails only on
// another value.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

int main(int, char**) {
  contend(one_winner, SUBJECT(Cas, cuda::atomic<unsigned, block_wide>));
  contend(one_winner, SUBJECT(Cas, cuda::atomic_ref<long, device_wide>));
  contend(one_winner, SUBJECT(Cas, cuda::std::atomic<Bytes<8>>));
  contend(one_winner, SUBJECT(Cas, cuda::std::atomic<signed char>));
  return verdict();
}
