// libcu++ fetch_min and fetch_max: a concurrent extreme only advances, across the change of sign too. For floats
// these are retry loops.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

int main(int, char**) {
  contend(extremes_only_advance, SUBJECT(MinMax, cuda::atomic<int, block_wide>));
  contend(extremes_only_advance, SUBJECT(MinMax, cuda::atomic_ref<unsigned long, device_wide>));
  contend(extremes_only_advance, SUBJECT(MinMax, cuda::atomic<signed char, system_wide>));
  contend(extremes_only_advance, SUBJECT(MinMax, cuda::atomic<float, block_wide>));
  contend(extremes_only_advance, SUBJECT(MinMax, volatile cuda::atomic<float, device_wide>));
  contend(extremes_only_advance, SUBJECT(MinMax, cuda::atomic_ref<double, system_wide>));
  return verdict();
}
