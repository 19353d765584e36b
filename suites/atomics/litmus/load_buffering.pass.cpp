// [intro.races]: two threads cannot each acquire the store that the other makes afterwards. The emulator never lets a load
// see a later store, so the control moves the stores ahead itself.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "litmus.h"

template <thread_scope Scope, memory_order Write, memory_order Read, bool Swapped = false>
struct LoadBuffering {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role < 2) {
      if (Swapped) {
        ref<Scope>(role ? at.x : at.y).store(1, Write);
      }
      const unsigned seen = ref<Scope>(role ? at.y : at.x).load(Read);
      ref<Scope>(role ? at.x : at.y).store(1, Write);
      return saw(role, seen);
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned, unsigned) { return r0 == 1 && r1 == 1; }
};

int main(int, char**) {
  CONTROL(LoadBuffering<device_wide, relaxed, relaxed, true>);
  LITMUS(LoadBuffering<block_wide, release, acquire>);
  LITMUS(LoadBuffering<block_wide, seq_cst, seq_cst>);
  LITMUS(LoadBuffering<device_wide, release, acquire>);
  LITMUS(LoadBuffering<device_wide, seq_cst, seq_cst>);
  LITMUS(LoadBuffering<system_wide, release, acquire>);
  LITMUS(LoadBuffering<system_wide, seq_cst, seq_cst>);
  return verdict();
}
