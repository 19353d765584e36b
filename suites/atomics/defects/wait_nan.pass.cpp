// [atomics.types.operations]: wait compares representations, so it blocks on a NaN that has not changed.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64
// KNOWN-DEFECT: wait-compares-values run true

#include <cuda/atomic>

#include "contend.h"
#include "waiting.h"

HD void blocks_on_nan(const Team& team, const Subject& subject) {
  blocks_between(team, subject, 0x7fc00000, to_bits(1.0f));
}

int main(int, char**) {
  contend(blocks_on_nan, SUBJECT(Waiting, cuda::std::atomic<float>));
  return verdict();
}
