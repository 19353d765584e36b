// [intro.races]: a release also passes on the writes that its thread has only read.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "shapes.h"

int main(int, char**) {
  CONTROL(WriteToReadCausality<device_wide, relaxed, relaxed>);
  LITMUS(WriteToReadCausality<block_wide, release, acquire>);
  LITMUS(WriteToReadCausality<device_wide, release, acquire>);
  LITMUS(WriteToReadCausality<system_wide, release, acquire>);
  return verdict();
}
