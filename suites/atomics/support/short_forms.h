// The member functions with their orders left out, as spellings for a Subject.
#pragma once

#include "subject.h"

SPELLING(BareLoad, op_load, x.result = a.load());
SPELLING(BareStore, op_store, a.store(x.value));
SPELLING(BareExchange, op_exchange, x.result = a.exchange(x.value));
SPELLING(BareWeak, op_cas_weak, x.succeeded = a.compare_exchange_weak(x.expected, x.value));
SPELLING(BareStrong, op_cas_strong, x.succeeded = a.compare_exchange_strong(x.expected, x.value));
SPELLING(BareAdd, op_add, x.result = a.fetch_add(x.delta));
SPELLING(BareSub, op_sub, x.result = a.fetch_sub(x.delta));
SPELLING(BareAnd, op_and, x.result = a.fetch_and(x.value));
SPELLING(BareOr, op_or, x.result = a.fetch_or(x.value));
SPELLING(BareXor, op_xor, x.result = a.fetch_xor(x.value));
SPELLING(BareMin, op_min, x.result = a.fetch_min(x.value));
SPELLING(BareMax, op_max, x.result = a.fetch_max(x.value));
typedef All<BareLoad, BareStore, BareExchange, BareWeak, BareStrong, BareAdd, BareSub, BareAnd, BareOr, BareXor,
            BareMin, BareMax>
    WithoutOrders;
