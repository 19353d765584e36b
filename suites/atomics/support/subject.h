// An atomic type with its type erased. Each operation is compiled once, with a run-time order, and everything that
// drives it is an ordinary function.
#pragma once

#include "values.h"

enum Op {
  op_load,
  op_store,
  op_exchange,
  op_cas_weak,
  op_cas_strong,
  op_assign,
  op_add,
  op_sub,
  op_add_assign,
  op_sub_assign,
  op_pre_increment,
  op_post_increment,
  op_pre_decrement,
  op_post_decrement,
  op_and,
  op_or,
  op_xor,
  op_and_assign,
  op_or_assign,
  op_xor_assign,
  op_min,
  op_max,
  op_wait,
  op_notify_one,
  op_notify_all,
  op_create
};

HD inline const char* name_of(Op op) {
  const char* names =
      "load\0store\0exchange\0compare_exchange_weak\0compare_exchange_strong\0=\0fetch_add\0fetch_sub\0"
      "+=\0-=\0++a\0a++\0--a\0a--\0fetch_and\0fetch_or\0fetch_xor\0&=\0|=\0^=\0fetch_min\0fetch_max\0"
      "wait\0notify_one\0notify_all";
  for (int skip = op; skip > 0; ++names) {
    skip -= *names == 0;
  }
  return names;
}

struct Call {
  Op op;
  Bits operand;
  memory_order order;
  Bits expected;  // compare-and-exchange only, as are the next two
  memory_order failure;
  bool succeeded;
};

struct Subject {
  const char* name;
  Kind kind;
  unsigned width;   // bytes of the value in Bits
  unsigned size;    // bytes that the object occupies
  unsigned stride;  // of pointer arithmetic
  bool is_ref;
  thread_scope scope;
  unsigned ops;
  Bits (*apply)(void* object, Call& call);

  HD bool has(Op op) const { return ops >> op & 1; }
  HD Bits mask() const { return ~0ull >> (64 - 8 * width); }
  HD Bits top_bit() const { return 1ull << (8 * width - 1); }
};

// How to reach an atomic, or the object of an atomic_ref, at an address.
template <class A>
struct Handle;

template <class A, class T, thread_scope Scope>
struct Owner {
  typedef T Value;
  typedef A Object;
  static constexpr thread_scope scope = Scope;
  HD static A& at(void* address) { return *static_cast<A*>(address); }
};

template <class A, class T, thread_scope Scope>
struct Referrer {
  typedef T Value;
  typedef T Object;
  static constexpr thread_scope scope = Scope;
  HD static const A at(void* address) { return A(*static_cast<T*>(address)); }
};

template <class T>
struct Handle<cuda::std::atomic<T>> : Owner<cuda::std::atomic<T>, T, system_wide> {};
template <class T, thread_scope Scope>
struct Handle<cuda::atomic<T, Scope>> : Owner<cuda::atomic<T, Scope>, T, Scope> {};
template <>
struct Handle<cuda::std::atomic_flag> : Owner<cuda::std::atomic_flag, bool, system_wide> {};
template <class T>
struct Handle<cuda::std::atomic_ref<T>> : Referrer<cuda::std::atomic_ref<T>, T, system_wide> {};
template <class T, thread_scope Scope>
struct Handle<cuda::atomic_ref<T, Scope>> : Referrer<cuda::atomic_ref<T, Scope>, T, Scope> {};
template <class A>
struct Handle<volatile A> : Handle<A> {
  HD static volatile A& at(void* address) { return Handle<A>::at(address); }
};

// A Call in the atomic's own types.
template <class T>
struct Arguments {
  T value;
  typename Describe<T>::Difference delta;
  T expected;
  T result;
  memory_order order, failure;
  bool succeeded;
};

// One way to write an operation, as a statement over the atomic `a` and the Arguments `x`.
#define SPELLING(Name, operation, ...)               \
  struct Name {                                      \
    static constexpr unsigned ops = 1u << operation; \
    template <class A, class X>                      \
    HD static void apply(Op op, A& a, X& x) {        \
      if (op == operation) {                         \
        (void)x;                                     \
        __VA_ARGS__;                                 \
      }                                              \
    }                                                \
  }

constexpr HD unsigned union_of() { return 0; }
template <class... Rest>
constexpr HD unsigned union_of(unsigned first, Rest... rest) {
  return first | union_of(rest...);
}

// Spellings of different operations, taken together.
template <class... Spellings>
struct All {
  static constexpr unsigned ops = union_of(Spellings::ops...);
  template <class A, class X>
  HD static void apply(Op op, A& a, X& x) {
    const int in_turn[] = {(Spellings::apply(op, a, x), 0)...};
    (void)in_turn;
  }
};

template <class Spellings, class A>
HD __noinline__ Bits apply_erased(void* object, Call& call) {
  typedef typename Handle<A>::Value T;
  const T value = from_bits<T>(call.operand);
  if (call.op == op_create) {
    new (At{object}) typename Handle<A>::Object(value);
    return call.operand;
  }
  Arguments<T> x = {value,
                    from_bits<typename Describe<T>::Difference>(call.operand),
                    from_bits<T>(call.expected),
                    value,
                    call.order,
                    call.failure,
                    false};
  auto&& atomic = Handle<A>::at(object);
  Spellings::apply(call.op, atomic, x);
  call.expected = to_bits(x.expected);
  call.succeeded = x.succeeded;
  return to_bits(x.result);
}

template <class Spellings, class A>
HD Subject make_subject(const char* name) {
  typedef typename Handle<A>::Value T;
  typedef typename Handle<A>::Object Object;
  return Subject{name,
                 Describe<T>::kind,
                 sizeof(T) < 8 ? sizeof(T) : 8,
                 sizeof(Object),
                 Describe<T>::stride,
                 Same<T, Object>::value,
                 Handle<A>::scope,
                 Spellings::ops,
                 &apply_erased<Spellings, A>};
}

// SUBJECT(Integer, cuda::atomic<int, block_wide>)
#define SUBJECT(Spellings, ...) make_subject<Spellings, __VA_ARGS__>(#__VA_ARGS__)

// One of the orders that the standard allows for the operation.
OUT_OF_LINE memory_order any_order(Op op, Bits random) {
  const memory_order orders[] = {release, relaxed, seq_cst, acquire, consume, acq_rel};
  const unsigned pick = unsigned(mix(random));
  return op == op_store ? orders[pick % 3] : op == op_load || op == op_wait ? orders[1 + pick % 4] : orders[pick % 6];
}

// An object of a subject's type.
struct Object {
  const Subject& subject;
  void* address;

  HD Bits operator()(Op op, Bits operand, memory_order order) const {
    Call call = {op, operand, order, 0, relaxed, false};
    return subject.apply(address, call);
  }
  HD bool compare_exchange(Op op, Bits& expected, Bits desired, memory_order order, memory_order failure) const {
    Call call = {op, desired, order, expected, failure, false};
    subject.apply(address, call);
    expected = call.expected;
    return call.succeeded;
  }
  HD void create(Bits value) const { (*this)(op_create, value, relaxed); }
  HD Bits load() const { return (*this)(op_load, 0, relaxed); }
};
