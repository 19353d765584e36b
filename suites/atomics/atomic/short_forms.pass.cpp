// [atomics.types.operations]: every order argument may be left out, and compare-and-exchange may be given just one.

#include <cuda/atomic>

#include "sequential.h"
#include "short_forms.h"

SPELLING(OneOrderWeak, op_cas_weak, x.succeeded = a.compare_exchange_weak(x.expected, x.value, x.order));
SPELLING(OneOrderStrong, op_cas_strong, x.succeeded = a.compare_exchange_strong(x.expected, x.value, x.order));
typedef All<Load, OneOrderWeak, OneOrderStrong> WithOneOrder;
// After a wrap, an 8-bit atomic tells a strong compare-and-exchange from a weak one.
typedef All<AddSub, OneOrderStrong> StrongAfterWrap;

int main(int, char**) {
  check_model(SUBJECT(WithoutOrders, cuda::atomic<int, device_wide>));
  check_model(SUBJECT(WithOneOrder, cuda::std::atomic<long>));
  check_model(SUBJECT(StrongAfterWrap, cuda::std::atomic<unsigned char>));
  return verdict();
}
