// [atomics.order], [atomics.fences]: with seq_cst accesses, or a seq_cst fence between relaxed ones, two threads
// cannot both miss the other's store. The relaxed run forbids nothing.

// LAUNCH: blocks=4 threads=128

#include "litmus.h"

template <thread_scope Scope, memory_order Access, memory_order Fence>
struct StoreBuffering {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, unsigned* x, unsigned* y) {
    if (role < 2) {
      at<Scope>(role ? y : x).store(1, Access);
      cuda::atomic_thread_fence(Fence, Scope);
      return saw(role, at<Scope>(role ? x : y).load(Access));
    }
    return 0;
  }

  __device__ static bool forbidden(unsigned r0, unsigned r1, unsigned, unsigned) {
    return (Access == seq_cst || Fence == seq_cst) && r0 == 0 && r1 == 0;
  }
};

int main(int, char**) {
  LITMUS(StoreBuffering<device_wide, relaxed, relaxed>);
  LITMUS(StoreBuffering<block_wide, seq_cst, relaxed>);
  LITMUS(StoreBuffering<block_wide, relaxed, seq_cst>);
  LITMUS(StoreBuffering<device_wide, seq_cst, relaxed>);
  LITMUS(StoreBuffering<device_wide, relaxed, seq_cst>);
  LITMUS(StoreBuffering<system_wide, seq_cst, relaxed>);
  LITMUS(StoreBuffering<system_wide, relaxed, seq_cst>);
  return verdict();
}
