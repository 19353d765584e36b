// A handover: a writer fills in plain data and changes an atomic, and a reader that sees the change reads the data.
// One side uses the operation and order under test, and the other a release store or an acquire load. Nothing else
// orders the two threads, so an operation that is too weak or too narrow leaves a data race.
#pragma once

#include "model.h"
#include "team.h"

enum Side { releasing, acquiring };

struct Way {
  Side side;  // the side under test
  memory_order order;
  memory_order failure;  // compare-and-exchange only
  bool fails;            // the compare-and-exchange finds another value than it expects
  memory_order fence;    // stands before a releasing operation, or after an acquiring one
};

struct Handover : Way {
  Op op;
};

constexpr unsigned ways_to_release = 8, ways_to_acquire = 17, ways_to_hand_over = ways_to_release + ways_to_acquire;

// Those with a fence come last on each side, since a reader's fence would also order its later handovers.
OUT_OF_LINE Handover nth_handover(Op op, unsigned way) {
  static const Way ways[ways_to_hand_over] = {
      {releasing, release, relaxed, false, relaxed}, {releasing, acq_rel, relaxed, false, relaxed},
      {releasing, seq_cst, relaxed, false, relaxed}, {releasing, release, consume, false, relaxed},
      {releasing, release, acquire, false, relaxed}, {releasing, relaxed, relaxed, false, release},
      {releasing, relaxed, relaxed, false, acq_rel}, {releasing, relaxed, relaxed, false, seq_cst},
      {acquiring, consume, relaxed, false, relaxed}, {acquiring, acquire, relaxed, false, relaxed},
      {acquiring, acq_rel, relaxed, false, relaxed}, {acquiring, seq_cst, relaxed, false, relaxed},
      {acquiring, consume, consume, true, relaxed},  {acquiring, acquire, acquire, true, relaxed},
      {acquiring, acq_rel, acquire, true, relaxed},  {acquiring, seq_cst, seq_cst, true, relaxed},
      {acquiring, relaxed, consume, true, relaxed},  {acquiring, relaxed, acquire, true, relaxed},
      {acquiring, relaxed, seq_cst, true, relaxed},  {acquiring, release, consume, true, relaxed},
      {acquiring, release, acquire, true, relaxed},  {acquiring, relaxed, relaxed, false, consume},
      {acquiring, relaxed, relaxed, false, acquire}, {acquiring, relaxed, relaxed, false, acq_rel},
      {acquiring, relaxed, relaxed, false, seq_cst}};
  Handover handover;
  static_cast<Way&>(handover) = ways[way];
  handover.op = op;
  return handover;
}

HD inline bool only_reads(Op op) { return op == op_load || op == op_wait; }
HD inline bool only_writes(Op op) { return op == op_store || op == op_assign; }

OUT_OF_LINE bool applies(const Subject& subject, const Handover& handover) {
  const Op op = handover.op;
  const bool goes_one_way = only_reads(op) || only_writes(op);
  const bool has_that_side = handover.side == releasing ? !only_reads(op) : !only_writes(op);
  // The test of the defect subword-cas-failure-order has these.
  const bool known_defect = handover.fails && subject.is_ref && subject.size < 4;
  return subject.has(op) && has_that_side && !(goes_one_way && handover.order == acq_rel) &&
         (is_cas(op) || handover.failure == relaxed) && !known_defect;
}

// Small numbers, chosen so that every operation changes the value that it finds and none wraps.
enum Number { first_number = 6, released_number = 10, stored_number = 12, last_number = 14 };

OUT_OF_LINE Bits number(const Subject& subject, int n) {
  return subject.kind == Kind::floating || subject.kind == Kind::pointer ? nth(subject, n) : Bits(n);
}

OUT_OF_LINE Bits operand_for(const Subject& subject, Op op) {
  if (is_arithmetic(op)) {
    return subject.kind == Kind::pointer ? 1 : number(subject, 1);
  }
  if (subject.kind == Kind::boolean) {
    return !only_writes(op);
  }
  return number(subject, is_bitwise(op) || op == op_min ? 3 : stored_number);
}

// An atomic_flag can only be cleared by a store and set by an exchange, so a bool starts at the other value.
OUT_OF_LINE Bits initial_value(const Subject& subject, const Handover& handover) {
  if (subject.kind == Kind::boolean) {
    return handover.side == acquiring || only_writes(handover.op);
  }
  return number(subject, first_number);
}

HD inline Bits released_value(const Subject& subject) {
  return subject.kind == Kind::boolean ? 0 : number(subject, released_number);
}

HD inline Op store_of(const Subject& subject) { return subject.has(op_store) ? op_store : op_assign; }

// System scope has three spellings, which the operations share out.
OUT_OF_LINE void fence(const Subject& subject, const Handover& handover) {
  if (subject.scope == system_wide && handover.op % 3 == 0) {
    cuda::std::atomic_thread_fence(handover.fence);
  } else if (subject.scope == system_wide && handover.op % 3 == 1) {
    cuda::atomic_thread_fence(handover.fence);
  } else {
    cuda::atomic_thread_fence(handover.fence, subject.scope);
  }
}

// Performs `op` on an object that should hold `current`, and returns whether it did hold that. A store cannot tell.
OUT_OF_LINE bool finds(const Object& object, Bits current, Op op, memory_order order, memory_order failure) {
  const Subject& subject = object.subject;
  const Bits operand = operand_for(subject, op);
  if (is_cas(op)) {
    Bits expected = current;
    bool succeeded;
    do {
      succeeded = object.compare_exchange(op, expected, operand, order, failure);
    } while (!succeeded && expected == current);
    return succeeded;
  }
  return object(op, operand, order) == result_of(subject, op, current, operand) || only_writes(op);
}

// Room for any subject, and the data that it hands over.
struct alignas(16) Parcel {
  unsigned char object[32];
  unsigned data;
};

OUT_OF_LINE void send(const Object& object, const Handover& handover, unsigned* data) {
  const Subject& subject = object.subject;
  *data = 1;
  if (handover.side == releasing) {
    fence(subject, handover);
    const Bits initial = initial_value(subject, handover);
    CHECK_FOR(subject.name, finds(object, initial, handover.op, handover.order, handover.failure));
  } else {
    object(store_of(subject), released_value(subject), release);
  }
  if (handover.op == op_wait) {
    object(op_notify_all, 0, relaxed);
  }
}

// Repeats the operation under test until it has read the released value.
OUT_OF_LINE void read_released(const Object& object, const Handover& handover) {
  const Subject& subject = object.subject;
  const Bits released = released_value(subject);
  const Op op = handover.op;
  if (op == op_wait) {
    object(op, initial_value(subject, handover), handover.order);
  } else if (handover.fails) {
    const Bits never_held = number(subject, last_number);
    for (Bits found = never_held; found != released;) {
      found = never_held;
      object.compare_exchange(op, found, never_held, handover.order, handover.failure);
    }
  } else {
    while (!finds(object, released, op, handover.order, handover.failure)) {
      // A read-modify-write has come before the store. It cannot do so again once this thread has seen the store.
      while (op != op_load && object.load() != released) {
      }
    }
  }
}

// For the acquiring side, call this once the writer has stored.
OUT_OF_LINE void receive(const Object& object, const Handover& handover, const unsigned* data) {
  const Subject& subject = object.subject;
  if (handover.side == releasing) {
    while (object(op_load, 0, acquire) == initial_value(subject, handover)) {
      let_others_run();
    }
  } else {
    read_released(object, handover);
    fence(subject, handover);
  }
  CHECK_FOR(subject.name, *data == 1);
}
