// [atomics.types.operations]: every order argument may be left out, and compare-and-exchange may be given just one.

#include "sequential.h"

SPELLING(BareLoad, op_load, x.result = a.load());
SPELLING(BareStore, op_store, a.store(x.value));
SPELLING(BareExchange, op_exchange, x.result = a.exchange(x.value));
SPELLING(BareWeak, op_cas_weak, x.succeeded = a.compare_exchange_weak(x.expected, x.value));
SPELLING(BareStrong, op_cas_strong, x.succeeded = a.compare_exchange_strong(x.expected, x.value));
SPELLING(BareAdd, op_add, x.result = a.fetch_add(x.value));
SPELLING(BareSub, op_sub, x.result = a.fetch_sub(x.value));
SPELLING(BareAnd, op_and, x.result = a.fetch_and(x.value));
SPELLING(BareOr, op_or, x.result = a.fetch_or(x.value));
SPELLING(BareXor, op_xor, x.result = a.fetch_xor(x.value));
SPELLING(BareMin, op_min, x.result = a.fetch_min(x.value));
SPELLING(BareMax, op_max, x.result = a.fetch_max(x.value));
typedef All<BareLoad, BareStore, BareExchange, BareWeak, BareStrong, BareAdd, BareSub, BareAnd, BareOr, BareXor,
            BareMin, BareMax>
    WithoutOrders;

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
