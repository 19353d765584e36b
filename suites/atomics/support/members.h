// The member functions and operators of atomic and atomic_ref, as spellings for a Subject.
#pragma once

#include "subject.h"

SPELLING(Load, op_load, x.result = a.load(x.order));
SPELLING(Store, op_store, a.store(x.value, x.order));
SPELLING(Exchange, op_exchange, x.result = a.exchange(x.value, x.order));
SPELLING(CasWeak, op_cas_weak, x.succeeded = a.compare_exchange_weak(x.expected, x.value, x.order, x.failure));
SPELLING(CasStrong, op_cas_strong, x.succeeded = a.compare_exchange_strong(x.expected, x.value, x.order, x.failure));
SPELLING(FetchAdd, op_add, x.result = a.fetch_add(x.delta, x.order));
SPELLING(FetchSub, op_sub, x.result = a.fetch_sub(x.delta, x.order));
SPELLING(FetchAnd, op_and, x.result = a.fetch_and(x.value, x.order));
SPELLING(FetchOr, op_or, x.result = a.fetch_or(x.value, x.order));
SPELLING(FetchXor, op_xor, x.result = a.fetch_xor(x.value, x.order));
SPELLING(FetchMin, op_min, x.result = a.fetch_min(x.value, x.order));
SPELLING(FetchMax, op_max, x.result = a.fetch_max(x.value, x.order));
SPELLING(Wait, op_wait, a.wait(x.value, x.order));
SPELLING(NotifyOne, op_notify_one, a.notify_one());
SPELLING(NotifyAll, op_notify_all, a.notify_all());

typedef All<Load, Store> LoadStore;
typedef All<Load, CasWeak, CasStrong> Cas;
typedef All<Cas, Store, Exchange> Access;
typedef All<Load, FetchAdd, FetchSub> AddSub;
typedef All<Load, FetchAnd, FetchOr, FetchXor> Bitwise;
typedef All<Load, FetchMin, FetchMax> MinMax;
typedef All<Access, FetchAdd, FetchSub> Arithmetic;
typedef All<Arithmetic, FetchAnd, FetchOr, FetchXor> Integer;
typedef All<Integer, FetchMin, FetchMax> IntegerMinMax;
typedef All<Load, Store, Wait, NotifyOne, NotifyAll> Waiting;

SPELLING(Convert, op_load, x.result = a);
SPELLING(Assign, op_assign, x.result = (a = x.value));
SPELLING(AddAssign, op_add_assign, x.result = (a += x.delta));
SPELLING(SubAssign, op_sub_assign, x.result = (a -= x.delta));
SPELLING(PreIncrement, op_pre_increment, x.result = ++a);
SPELLING(PostIncrement, op_post_increment, x.result = a++);
SPELLING(PreDecrement, op_pre_decrement, x.result = --a);
SPELLING(PostDecrement, op_post_decrement, x.result = a--);
SPELLING(AndAssign, op_and_assign, x.result = (a &= x.value));
SPELLING(OrAssign, op_or_assign, x.result = (a |= x.value));
SPELLING(XorAssign, op_xor_assign, x.result = (a ^= x.value));

typedef All<Convert, Assign, AddAssign, SubAssign> FloatOperators;
typedef All<FloatOperators, PreIncrement, PostIncrement, PreDecrement, PostDecrement> PointerOperators;
typedef All<PointerOperators, AndAssign, OrAssign, XorAssign> IntegerOperators;
