// [atomics.flag]: test_and_set admits one thread at a time.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

SPELLING(Test, op_load, x.result = a.test(x.order));
SPELLING(Clear, op_store, a.clear(x.order));
SPELLING(TestAndSet, op_exchange, x.result = a.test_and_set(x.order));
typedef All<Test, Clear, TestAndSet> Lock;

int main(int, char**) {
  contend(mutual_exclusion, SUBJECT(Lock, cuda::std::atomic_flag));
  contend(mutual_exclusion, SUBJECT(Lock, volatile cuda::std::atomic_flag));
  return verdict();
}
