// A control for this folder: the same handovers with relaxed operations must fail, as a data race.

// REQUIRES: emulator
// XFAIL: *
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"

SPELLING(RelaxedAdd, op_add, x.result = a.fetch_add(x.delta, relaxed));
typedef All<LoadStore, RelaxedAdd> Weakened;

int main(int, char**) {
  contend(publishes, SUBJECT(Weakened, cuda::atomic<int, device_wide>));
  return verdict();
}
