// [intro.races]: data written without atomics is visible after an acquire, even to a reader whose cache held the old
// value. The flag is set and read by read-modify-write operations. With weaker orders this is a data race, so its
// control is ordering/weak_order_races.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "litmus.h"

template <thread_scope Scope, memory_order Write, memory_order Read>
struct PlainData {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role == 0) {
      at.x[1] = 1;
      ref<Scope>(at.y).exchange(1, Write);
    } else if (role == 1) {
      // The first word shares a cache line with the data.
      const unsigned beside = at.x[0];
      return ref<Scope>(at.y).fetch_add(beside, Read) == 1 ? saw(0, 1) | saw(1, at.x[1]) : 0;
    } else if (role == afterwards) {
      at.x[1] = 0;
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned, unsigned) { return r0 == 1 && r1 == 0; }
};

int main(int, char**) {
  LITMUS(PlainData<block_wide, release, acquire>);
  LITMUS(PlainData<block_wide, acq_rel, acq_rel>);
  LITMUS(PlainData<block_wide, seq_cst, seq_cst>);
  LITMUS(PlainData<device_wide, release, acquire>);
  LITMUS(PlainData<device_wide, acq_rel, acq_rel>);
  LITMUS(PlainData<device_wide, seq_cst, seq_cst>);
  LITMUS(PlainData<system_wide, release, acquire>);
  LITMUS(PlainData<system_wide, acq_rel, acq_rel>);
  LITMUS(PlainData<system_wide, seq_cst, seq_cst>);
  return verdict();
}
