// [atomics.types.memop]: each operator is one atomic step, and returns the value of that step.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

int main(int, char**) {
  const Subject integer = SUBJECT(IntegerOperators, cuda::std::atomic<int>);
  contend(unique_tickets, integer);
  contend(bits_stay_owned, integer);
  contend(unique_tickets, SUBJECT(PointerOperators, cuda::atomic_ref<int*, device_wide>));
  return verdict();
}
