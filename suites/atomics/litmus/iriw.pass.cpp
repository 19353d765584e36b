// [atomics.order]: with seq_cst, two readers agree on the order of two independent writes. Acquire and release alone
// allow them to differ.

// LAUNCH: blocks=4 threads=128

#include "litmus.h"

template <thread_scope Scope, memory_order Write, memory_order Read>
struct IndependentReads {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 4;

  __device__ static unsigned run(unsigned role, unsigned* x, unsigned* y) {
    if (role < 2) {
      at<Scope>(role ? y : x).store(1, Write);
    } else if (role < 4) {
      const unsigned first = at<Scope>(role == 2 ? x : y).load(Read);
      return saw(2 * role - 4, first) | saw(2 * role - 3, at<Scope>(role == 2 ? y : x).load(Read));
    }
    return 0;
  }

  __device__ static bool forbidden(unsigned r0, unsigned r1, unsigned r2, unsigned r3) {
    return Read == seq_cst && r0 == 1 && r1 == 0 && r2 == 1 && r3 == 0;
  }
};

int main(int, char**) {
  LITMUS(IndependentReads<device_wide, release, acquire>);
  LITMUS(IndependentReads<block_wide, seq_cst, seq_cst>);
  LITMUS(IndependentReads<device_wide, seq_cst, seq_cst>);
  LITMUS(IndependentReads<system_wide, seq_cst, seq_cst>);
  return verdict();
}
