// [atomics.fences]: a release fence before a relaxed store synchronizes with an acquire fence after the load that
// sees it.

// LAUNCH: blocks=4 threads=128

#include "litmus.h"

template <thread_scope Scope, memory_order Write, memory_order Read>
struct Fenced {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, unsigned* x, unsigned* y) {
    if (role == 0) {
      at<Scope>(x).store(1, relaxed);
      cuda::atomic_thread_fence(Write, Scope);
      at<Scope>(y).store(1, relaxed);
    } else if (role == 1) {
      const unsigned flag = at<Scope>(y).load(relaxed);
      cuda::atomic_thread_fence(Read, Scope);
      return saw(0, flag) | saw(1, at<Scope>(x).load(relaxed));
    }
    return 0;
  }

  __device__ static bool forbidden(unsigned r0, unsigned r1, unsigned, unsigned) { return r0 == 1 && r1 == 0; }
};

int main(int, char**) {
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
