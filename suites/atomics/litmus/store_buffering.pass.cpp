// [atomics.order], [atomics.fences]: with seq_cst accesses, or a seq_cst fence between relaxed ones, two threads
// cannot both miss the other's store.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "shapes.h"

int main(int, char**) {
  CONTROL(StoreBuffering<device_wide, relaxed, relaxed>);
  CONTROL(StoreBuffering<block_wide, release, acquire>);
  CONTROL(StoreBuffering<device_wide, relaxed, relaxed, acq_rel>);
  LITMUS(StoreBuffering<block_wide, seq_cst, seq_cst>);
  LITMUS(StoreBuffering<block_wide, relaxed, relaxed, seq_cst>);
  LITMUS(StoreBuffering<device_wide, seq_cst, seq_cst>);
  LITMUS(StoreBuffering<device_wide, relaxed, relaxed, seq_cst>);
  LITMUS(StoreBuffering<system_wide, seq_cst, seq_cst>);
  LITMUS(StoreBuffering<system_wide, relaxed, relaxed, seq_cst>);
  return verdict();
}
