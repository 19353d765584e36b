// [atomics.order]: with seq_cst, a reader and a writer agree on the order of two writes. Acquire and release alone allow
// them to differ.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "shapes.h"

int main(int, char**) {
  CONTROL(ReadToWriteCausality<device_wide, release, acquire>);
  LITMUS(ReadToWriteCausality<block_wide, seq_cst, seq_cst>);
  LITMUS(ReadToWriteCausality<device_wide, seq_cst, seq_cst>);
  LITMUS(ReadToWriteCausality<system_wide, seq_cst, seq_cst>);
  return verdict();
}
