// [intro.races]: another thread's relaxed read-modify-write continues a release sequence.

// LAUNCH: blocks=4 threads=128

#include "litmus.h"

template <thread_scope Scope>
struct ReleaseSequence {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 3;

  __device__ static unsigned run(unsigned role, unsigned* x, unsigned* y) {
    if (role == 0) {
      at<Scope>(x).store(1, relaxed);
      at<Scope>(y).fetch_add(1, release);
    } else if (role == 1) {
      return saw(2, at<Scope>(y).fetch_add(1, relaxed));
    } else if (role == 2) {
      const unsigned flag = at<Scope>(y).load(acquire);
      return saw(0, flag) | saw(1, at<Scope>(x).load(relaxed));
    } else if (role == afterwards) {
      return saw(3, *y);
    }
    return 0;
  }

  __device__ static bool forbidden(unsigned r0, unsigned r1, unsigned r2, unsigned r3) {
    return r3 != 2 || (r1 == 0 && (r0 == 2 || (r0 == 1 && r2 == 1)));
  }
};

int main(int, char**) {
  LITMUS(ReleaseSequence<block_wide>);
  LITMUS(ReleaseSequence<device_wide>);
  LITMUS(ReleaseSequence<system_wide>);
  return verdict();
}
