// [intro.races]: happens-before is transitive, so data follows a chain of two flags.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "shapes.h"

int main(int, char**) {
  CONTROL(ChainOfFlags<device_wide, relaxed, relaxed>);
  LITMUS(ChainOfFlags<block_wide, release, acquire>);
  LITMUS(ChainOfFlags<device_wide, release, acquire>);
  LITMUS(ChainOfFlags<system_wide, release, acquire>);
  return verdict();
}
