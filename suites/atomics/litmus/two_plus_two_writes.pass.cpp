// [atomics.order]: with seq_cst, the modification orders of two objects agree with program order. Release alone does
// not make them.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "shapes.h"

int main(int, char**) {
  CONTROL(TwoPlusTwoWrites<device_wide, relaxed>);
  CONTROL(TwoPlusTwoWrites<device_wide, release>);
  LITMUS(TwoPlusTwoWrites<block_wide, seq_cst>);
  LITMUS(TwoPlusTwoWrites<device_wide, seq_cst>);
  LITMUS(TwoPlusTwoWrites<system_wide, seq_cst>);
  return verdict();
}
