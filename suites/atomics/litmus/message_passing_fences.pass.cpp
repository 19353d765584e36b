// [atomics.fences]: a release fence before a relaxed store synchronizes with an acquire fence after the load that
// sees it.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "litmus.h"

template <thread_scope Scope, memory_order Write, memory_order Read>
struct Fenced {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role == 0) {
      ref<Scope>(at.x).store(1, relaxed);
      cuda::atomic_thread_fence(Write, Scope);
      ref<Scope>(at.y).store(1, relaxed);
    } else if (role == 1) {
      const unsigned flag = ref<Scope>(at.y).load(relaxed);
      cuda::atomic_thread_fence(Read, Scope);
      return saw(0, flag) | saw(1, ref<Scope>(at.x).load(relaxed));
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned, unsigned) { return r0 == 1 && r1 == 0; }
};

int main(int, char**) {
  CONTROL(Fenced<device_wide, release, relaxed>);
  CONTROL(Fenced<device_wide, relaxed, acquire>);
  LITMUS(Fenced<block_wide, release, acquire>);
  LITMUS(Fenced<block_wide, acq_rel, acq_rel>);
  LITMUS(Fenced<block_wide, seq_cst, seq_cst>);
  LITMUS(Fenced<device_wide, release, acquire>);
  LITMUS(Fenced<device_wide, acq_rel, acq_rel>);
  LITMUS(Fenced<device_wide, seq_cst, seq_cst>);
  LITMUS(Fenced<system_wide, release, acquire>);
  LITMUS(Fenced<system_wide, acq_rel, acq_rel>);
  LITMUS(Fenced<system_wide, seq_cst, seq_cst>);
  return verdict();
}
