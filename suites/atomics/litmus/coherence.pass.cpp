// [intro.races]: even relaxed accesses to one object follow one modification order. Two threads write 1 and 2; the
// first reads back, a third reads twice, and r3 is the last value. No order is weaker than relaxed, so the control
// swaps the two reads itself.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "litmus.h"

template <thread_scope Scope, memory_order Write, memory_order Read, bool Swapped = false>
struct Coherence {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 3;

  // Where a value stands in the modification order that ends with `last`.
  __device__ static int place(unsigned value, unsigned last) { return value == 0 ? 0 : value == last ? 2 : 1; }

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role == 0) {
      ref<Scope>(at.x).store(1, Write);
      return saw(2, ref<Scope>(at.x).load(Read));
    } else if (role == 1) {
      ref<Scope>(at.x).store(2, Write);
    } else if (role == 2) {
      const unsigned first = ref<Scope>(at.x).load(Read);
      return saw(Swapped ? 1 : 0, first) | saw(Swapped ? 0 : 1, ref<Scope>(at.x).load(Read));
    } else if (role == afterwards) {
      return saw(3, *at.x);
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned r2, unsigned r3) {
    return r3 == 0 || place(r1, r3) < place(r0, r3) || place(r2, r3) < place(1, r3);
  }
};

int main(int, char**) {
  CONTROL(Coherence<device_wide, relaxed, relaxed, true>);
  LITMUS(Coherence<block_wide, relaxed, relaxed>);
  LITMUS(Coherence<block_wide, release, acquire>);
  LITMUS(Coherence<device_wide, relaxed, relaxed>);
  LITMUS(Coherence<device_wide, release, acquire>);
  LITMUS(Coherence<system_wide, relaxed, relaxed>);
  LITMUS(Coherence<system_wide, release, acquire>);
  return verdict();
}
