// [intro.races]: data written without atomics is visible after an acquire, even to a reader whose cache held the old
// value. The flag is set and read by read-modify-write operations.

// LAUNCH: blocks=4 threads=128

#include "litmus.h"

template <thread_scope Scope, memory_order Write, memory_order Read>
struct PlainData {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, unsigned* x, unsigned* y) {
    if (role == 0) {
      x[1] = 1;
      at<Scope>(y).exchange(1, Write);
    } else if (role == 1) {
      // x[0] shares a cache line with the data.
      const unsigned beside = x[0];
      return at<Scope>(y).fetch_add(beside, Read) == 1 ? saw(0, 1) | saw(1, x[1]) : 0;
    } else if (role == afterwards) {
      x[1] = 0;
    }
    return 0;
  }

  __device__ static bool forbidden(unsigned r0, unsigned r1, unsigned, unsigned) { return r0 == 1 && r1 == 0; }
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
