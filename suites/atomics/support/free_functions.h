// The functions of [atomics.nonmembers], as spellings for a Subject. seq_cst is spelt without _explicit.
#pragma once

#include "subject.h"

#define EITHER_FORM(function, ...) \
  (x.order == seq_cst ? cuda::std::function(__VA_ARGS__) : cuda::std::function##_explicit(__VA_ARGS__, x.order))
#define EITHER_CAS(function)                                          \
  (x.order == seq_cst ? cuda::std::function(&a, &x.expected, x.value) \
                      : cuda::std::function##_explicit(&a, &x.expected, x.value, x.order, x.failure))

SPELLING(FreeLoad, op_load, x.result = EITHER_FORM(atomic_load, &a));
SPELLING(FreeStore, op_store, EITHER_FORM(atomic_store, &a, x.value));
SPELLING(FreeExchange, op_exchange, x.result = EITHER_FORM(atomic_exchange, &a, x.value));
SPELLING(FreeCasWeak, op_cas_weak, x.succeeded = EITHER_CAS(atomic_compare_exchange_weak));
SPELLING(FreeCasStrong, op_cas_strong, x.succeeded = EITHER_CAS(atomic_compare_exchange_strong));
SPELLING(FreeAdd, op_add, x.result = EITHER_FORM(atomic_fetch_add, &a, x.delta));
SPELLING(FreeSub, op_sub, x.result = EITHER_FORM(atomic_fetch_sub, &a, x.delta));
SPELLING(FreeAnd, op_and, x.result = EITHER_FORM(atomic_fetch_and, &a, x.value));
SPELLING(FreeOr, op_or, x.result = EITHER_FORM(atomic_fetch_or, &a, x.value));
SPELLING(FreeXor, op_xor, x.result = EITHER_FORM(atomic_fetch_xor, &a, x.value));
SPELLING(FreeWait, op_wait, EITHER_FORM(atomic_wait, &a, x.value));
SPELLING(FreeNotifyOne, op_notify_one, cuda::std::atomic_notify_one(&a));
SPELLING(FreeNotifyAll, op_notify_all, cuda::std::atomic_notify_all(&a));

typedef All<FreeLoad, FreeAdd, FreeSub> FreeAddSub;
typedef All<FreeAddSub, FreeStore, FreeExchange, FreeCasWeak, FreeCasStrong, FreeAnd, FreeOr, FreeXor> FreeInteger;
typedef All<FreeLoad, FreeStore, FreeWait, FreeNotifyOne, FreeNotifyAll> FreeWaiting;
