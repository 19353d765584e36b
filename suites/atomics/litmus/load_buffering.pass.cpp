// [intro.races]: two threads cannot each acquire the store that the other makes afterwards. The relaxed run forbids
// nothing.

// LAUNCH: blocks=4 threads=128

#include "litmus.h"

template <thread_scope Scope, memory_order Write, memory_order Read>
struct LoadBuffering {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, unsigned* x, unsigned* y) {
    if (role < 2) {
      const unsigned seen = at<Scope>(role ? y : x).load(Read);
      at<Scope>(role ? x : y).store(1, Write);
      return saw(role, seen);
    }
    return 0;
  }

  __device__ static bool forbidden(unsigned r0, unsigned r1, unsigned, unsigned) {
    return Write != relaxed && r0 == 1 && r1 == 1;
  }
};

int main(int, char**) {
  LITMUS(LoadBuffering<device_wide, relaxed, relaxed>);
  LITMUS(LoadBuffering<block_wide, release, acquire>);
  LITMUS(LoadBuffering<block_wide, seq_cst, seq_cst>);
  LITMUS(LoadBuffering<device_wide, release, acquire>);
  LITMUS(LoadBuffering<device_wide, seq_cst, seq_cst>);
  LITMUS(LoadBuffering<system_wide, release, acquire>);
  LITMUS(LoadBuffering<system_wide, seq_cst, seq_cst>);
  return verdict();
}
