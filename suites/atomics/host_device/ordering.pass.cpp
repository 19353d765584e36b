// libcu++ thread scopes: at system scope, every operation publishes plain data to a host thread, and acquires from one.

// UNSUPPORTED: nvrtc, pre-sm-70
// HARNESS: none

#include <cuda/atomic>

#include "through_host.h"

typedef All<LoadStore, FetchAdd, FetchSub> Sum;
typedef All<LoadStore, FetchAdd, FetchMin, FetchMax> Signed;

SPELLING(Test, op_load, x.result = a.test(x.order));
SPELLING(Clear, op_store, a.clear(x.order));
SPELLING(TestAndSet, op_exchange, x.result = a.test_and_set(x.order));
typedef All<Test, Clear, TestAndSet, Wait, NotifyAll> Flag;

HD Subject nth_subject(unsigned index) {
  switch (index) {
    case 0:
      return SUBJECT(IntegerMinMax, cuda::atomic<unsigned>);
    case 1:
      return SUBJECT(IntegerMinMax, cuda::atomic_ref<unsigned long long>);
    case 2:
      return SUBJECT(Signed, cuda::atomic_ref<int>);
    case 3:
      return SUBJECT(Signed, cuda::atomic<long long>);
    case 4:
      return SUBJECT(Sum, cuda::std::atomic<float>);
    case 5:
      return SUBJECT(Sum, cuda::std::atomic_ref<double>);
    case 6:
      return SUBJECT(Sum, cuda::std::atomic<int*>);
    case 7:
      return SUBJECT(Flag, cuda::std::atomic_flag);
    case 8:
      return SUBJECT(Flag, volatile cuda::std::atomic_flag);
#if _LIBCUDACXX_CUDA_API_VERSION >= 2008000
    case 9:
      return SUBJECT(Access, cuda::atomic_ref<short>);
    case 10:
      return SUBJECT(LoadStore, cuda::atomic_ref<char>);
#endif
    default:
      return Subject();
  }
}

int main() { return publish_through_host(); }
