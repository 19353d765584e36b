// [atomics.ref.ops]: an 8- or 16-bit flag orders the data before it as a whole word does.

// UNSUPPORTED: pre-libcudacxx-2.8
// LAUNCH: blocks=4 threads=128

#include "litmus.h"

template <thread_scope Scope, class Flag>
struct SmallFlag {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, unsigned* x, unsigned* y) {
    if (role == 0) {
      at<Scope>(x).store(1, relaxed);
      at<Scope, Flag>(y).store(1, release);
    } else if (role == 1) {
      const unsigned flag = at<Scope, Flag>(y).load(acquire);
      return saw(0, flag) | saw(1, at<Scope>(x).load(relaxed));
    }
    return 0;
  }

  __device__ static bool forbidden(unsigned r0, unsigned r1, unsigned, unsigned) { return r0 == 1 && r1 == 0; }
};

int main(int, char**) {
  LITMUS(SmallFlag<block_wide, unsigned char>);
  LITMUS(SmallFlag<block_wide, short>);
  LITMUS(SmallFlag<device_wide, unsigned char>);
  LITMUS(SmallFlag<device_wide, short>);
  LITMUS(SmallFlag<system_wide, unsigned char>);
  LITMUS(SmallFlag<system_wide, short>);
  return verdict();
}
