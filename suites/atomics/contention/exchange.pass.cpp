// [atomics.order]: every value that an exchange puts in comes out exactly once.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

typedef All<Load, Exchange> Swap;

int main(int, char**) {
  contend(tokens_conserved, SUBJECT(Swap, cuda::atomic<int, block_wide>));
  contend(tokens_conserved, SUBJECT(Swap, cuda::atomic_ref<double, device_wide>));
  contend(tokens_conserved, SUBJECT(Swap, cuda::std::atomic<Bytes<8>>));
  contend(tokens_conserved, SUBJECT(Swap, cuda::std::atomic<short>));
  return verdict();
}
