// [intro.races]: another thread's relaxed read-modify-write continues a release sequence.

// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "litmus.h"

template <thread_scope Scope, memory_order Write = release>
struct ReleaseSequence {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 3;

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role == 0) {
      ref<Scope>(at.x).store(1, relaxed);
      ref<Scope>(at.y).fetch_add(1, Write);
    } else if (role == 1) {
      return saw(2, ref<Scope>(at.y).fetch_add(1, relaxed));
    } else if (role == 2) {
      const unsigned flag = ref<Scope>(at.y).load(acquire);
      return saw(0, flag) | saw(1, ref<Scope>(at.x).load(relaxed));
    } else if (role == afterwards) {
      CHECK(*at.y == 2);
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned r2, unsigned) {
    return r1 == 0 && (r0 == 2 || (r0 == 1 && r2 == 1));
  }
};

int main(int, char**) {
  CONTROL(ReleaseSequence<device_wide, relaxed>);
  LITMUS(ReleaseSequence<block_wide>);
  LITMUS(ReleaseSequence<device_wide>);
  LITMUS(ReleaseSequence<system_wide>);
  return verdict();
}
