// [atomics.order]: a reader that acquires the flag sees the data written before its release. The relaxed run forbids
// nothing; it shows whether the device reorders at all.

// LAUNCH: blocks=4 threads=128

#include "litmus.h"

template <thread_scope Scope, memory_order Write, memory_order Read>
struct MessagePassing {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, unsigned* x, unsigned* y) {
    if (role == 0) {
      at<Scope>(x).store(1, relaxed);
      at<Scope>(y).store(1, Write);
    } else if (role == 1) {
      const unsigned flag = at<Scope>(y).load(Read);
      return saw(0, flag) | saw(1, at<Scope>(x).load(relaxed));
    }
    return 0;
  }

  __device__ static bool forbidden(unsigned r0, unsigned r1, unsigned, unsigned) {
    return Write != relaxed && r0 == 1 && r1 == 0;
  }
};

int main(int, char**) {
  LITMUS(MessagePassing<device_wide, relaxed, relaxed>);
  LITMUS(MessagePassing<block_wide, release, acquire>);
  LITMUS(MessagePassing<block_wide, seq_cst, seq_cst>);
  LITMUS(MessagePassing<device_wide, release, acquire>);
  LITMUS(MessagePassing<device_wide, seq_cst, seq_cst>);
  LITMUS(MessagePassing<system_wide, release, acquire>);
  LITMUS(MessagePassing<system_wide, seq_cst, seq_cst>);
  return verdict();
}
