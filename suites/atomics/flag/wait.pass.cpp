// [atomics.flag]: wait blocks until the flag is cleared, as a member and as a free function.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "waiting.h"

SPELLING(Test, op_load, x.result = a.test(x.order));
SPELLING(Clear, op_store, a.clear(x.order));
typedef All<Test, Clear, Wait, NotifyOne, NotifyAll> Members;

SPELLING(FreeWait, op_wait,
         x.order == seq_cst ? cuda::std::atomic_flag_wait(&a, x.value)
                            : cuda::std::atomic_flag_wait_explicit(&a, x.value, x.order));
SPELLING(FreeNotifyOne, op_notify_one, cuda::std::atomic_flag_notify_one(&a));
SPELLING(FreeNotifyAll, op_notify_all, cuda::std::atomic_flag_notify_all(&a));
typedef All<Test, Clear, FreeWait, FreeNotifyOne, FreeNotifyAll> FreeFunctions;

int main(int, char**) {
  contend(blocks_until_changed, SUBJECT(Members, cuda::std::atomic_flag));
  contend(blocks_until_changed, SUBJECT(FreeFunctions, volatile cuda::std::atomic_flag));
  return verdict();
}
