// [atomics.order]: with seq_cst, two readers agree on the order of two independent writes. Acquire and release alone
// allow them to differ.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "shapes.h"

int main(int, char**) {
  CONTROL(IndependentReads<device_wide, release, acquire>);
  LITMUS(IndependentReads<block_wide, seq_cst, seq_cst>);
  LITMUS(IndependentReads<device_wide, seq_cst, seq_cst>);
  LITMUS(IndependentReads<system_wide, seq_cst, seq_cst>);
  return verdict();
}
