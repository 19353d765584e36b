// [atomics.order]: a reader that acquires the flag sees the data written before its release.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "shapes.h"

int main(int, char**) {
  CONTROL(MessagePassing<block_wide, relaxed, relaxed>);
  CONTROL(MessagePassing<device_wide, relaxed, relaxed>);
  CONTROL(MessagePassing<device_wide, release, relaxed>);
  CONTROL(MessagePassing<device_wide, relaxed, acquire>);
  LITMUS(MessagePassing<block_wide, release, acquire>);
  LITMUS(MessagePassing<block_wide, seq_cst, seq_cst>);
  LITMUS(MessagePassing<device_wide, release, acquire>);
  LITMUS(MessagePassing<device_wide, seq_cst, seq_cst>);
  LITMUS(MessagePassing<system_wide, release, acquire>);
  LITMUS(MessagePassing<system_wide, seq_cst, seq_cst>);
  return verdict();
}
