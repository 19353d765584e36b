// [atomics.types.operations], [atomics.types.memop]: operators, and calls that leave the order out, are seq_cst. A
// compare-and-exchange with one order fails with the acquiring part of it.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"
#include "short_forms.h"

// The one order that asks for all that the two orders of a handover do.
HD memory_order covering(memory_order success, memory_order failure) {
  return success == relaxed ? failure : success == release && failure != relaxed ? acq_rel : success;
}

SPELLING(OneOrderWeak, op_cas_weak,
         x.succeeded = a.compare_exchange_weak(x.expected, x.value, covering(x.order, x.failure)));
SPELLING(OneOrderStrong, op_cas_strong,
         x.succeeded = a.compare_exchange_strong(x.expected, x.value, covering(x.order, x.failure)));

typedef All<LoadStore, OneOrderWeak, OneOrderStrong> WithOneOrder;
typedef All<LoadStore, BareMin, BareMax> BareMinMax;
typedef All<LoadStore, BareAdd, BareSub> BareSums;
typedef All<Convert, Assign> Assignment;

int main(int, char**) {
  CHECK_ORDERING(WithoutOrders, cuda::atomic<int, device_wide>);
  CHECK_ORDERING(BareMinMax, volatile cuda::atomic<int, device_wide>);
  CHECK_ORDERING(BareMinMax, cuda::atomic_ref<int, device_wide>);
  CHECK_ORDERING(BareSums, cuda::atomic<int*, device_wide>);
  CHECK_ORDERING(WithOneOrder, cuda::atomic<int, device_wide>);
  CHECK_ORDERING(IntegerOperators, cuda::atomic<int, device_wide>);
  CHECK_ORDERING(PointerOperators, cuda::std::atomic<int*>);
  CHECK_ORDERING(Assignment, cuda::atomic_ref<int, device_wide>);
  CHECK_ORDERING(Assignment, cuda::std::atomic_ref<int>);
  return verdict();
}
