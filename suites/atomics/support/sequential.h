// Runs operations on an object that no other thread changes, and compares each with the model.
#pragma once

#include "members.h"
#include "model.h"

// NaN, the infinities and -0.0 are asked for separately, since some releases mishandle only them.
enum Values { ordinary_values, special_values };

constexpr unsigned edge_count = 9;

OUT_OF_LINE Bits edge(const Subject& subject, Values values, unsigned index) {
  const Bits top = subject.top_bit(), half = 1ull << 4 * subject.width;
  if (subject.kind == Kind::floating) {
    const Bits infinity = subject.width == 4 ? 0x7f800000 : 0x7ffull << 52;
    const Bits quiet = (infinity >> 1) & ~infinity;
    const Bits special[edge_count] = {0,
                                      top,
                                      infinity,
                                      top | infinity,
                                      infinity | quiet,
                                      infinity | quiet | 5,
                                      top | infinity | quiet,
                                      from_double(subject, 1),
                                      infinity - 1};
    // PTX may flush a subnormal float sum to zero, so only double gets the smallest value.
    const double ordinary[edge_count] = {0,
                                         1,
                                         -1,
                                         0.1,
                                         -2.5,
                                         16777216,
                                         9007199254740992.0,
                                         -as_double(subject, infinity - 1),
                                         subject.width == 4 ? 1e-30 : 5e-324};
    return values == special_values ? special[index] : from_double(subject, ordinary[index]);
  }
  const Bits pointers[edge_count] = {0, 1, ~0ull, 6, Bits(-4096), half - 4, half, 1ull << 40, 0 - (1ull << 33)};
  const Bits integers[edge_count] = {0, 1, ~0ull, top - 1, top, top + 1, half - 1, half, 0x5a3c96e1d2b4875aull};
  return subject.kind == Kind::boolean   ? index % 2
         : subject.kind == Kind::pointer ? pointers[index]
                                         : integers[index] & subject.mask();
}

// An object, and the value that the model says it holds.
struct Tracked {
  Object object;
  Bits value;
  Bits random;
  bool wrapped;  // arithmetic overflowed since the whole value was last written

  HD Bits draw() { return random = mix(random); }
  HD void create(Bits initial) {
    object.create(initial);
    value = initial;
    wrapped = false;
  }
};

// These cases hang or go wrong in every release. They have their own tests, under small-cas-hang and
// small-minmax-wrap, so that the rest of an 8- or 16-bit atomic is still checked.
HD inline bool left_to_defect_test(const Tracked& tracked, Op op, Bits expected) {
  const Subject& subject = tracked.object.subject;
  return tracked.wrapped && !subject.is_ref &&
         (is_min_max(op) || (is_cas(op) && expected == tracked.value && as_integer(subject, expected) < 0));
}

HD inline bool wraps(const Subject& subject, Op op, Bits before, Bits operand, Bits after) {
  if (subject.width >= 4 || !is_arithmetic(op)) {
    return false;
  }
  const long long delta = is_unary(op) ? 1 : as_integer(subject, operand);
  return as_integer(subject, before) + (subtracts(op) ? -delta : delta) != as_integer(subject, after);
}

// Applies one operation with a random order. `expected` matters to compare-and-exchange only.
OUT_OF_LINE void step(Tracked& tracked, Op op, Bits operand, Bits expected) {
  const Subject& subject = tracked.object.subject;
  const Bits before = tracked.value;
  if (!subject.has(op) || (op == op_wait && operand == before) || left_to_defect_test(tracked, op, expected)) {
    return;
  }
  Call call = {op, operand, any_order(op, tracked.draw()), expected, any_order(op_load, tracked.draw()), false};
  Bits result;
  // A weak compare-and-exchange may fail spuriously, but not consistently.
  int attempts = op == op_cas_weak && expected == before ? 1000 : 1;
  do {
    result = subject.apply(tracked.object.address, call);
  } while (--attempts > 0 && !call.succeeded && call.expected == expected);
  const Bits after = tracked.object.load();

  bool right;
  if (is_cas(op)) {
    result = call.expected;
    right = call.succeeded == (expected == before) && result == before && after == (call.succeeded ? operand : before);
  } else {
    right = may_leave(subject, op, before, operand, after) &&
            (returns_new_value(op) ? may_leave(subject, op, before, operand, result)
                                   : !returns_value(op) || result == before);
  }
  if (!right && count_failure()) {
    printf(
        "%s at %p held %#llx: %s with operand %#llx, expected %#llx, order %d gave %#llx (success %d) and left %#llx\n",
        subject.name, tracked.object.address, before, name_of(op), operand, expected, int(call.order), result,
        int(call.succeeded), after);
  }
  const bool overwritten = op == op_store || op == op_exchange || op == op_assign || call.succeeded;
  tracked.wrapped = !overwritten && (tracked.wrapped || wraps(subject, op, before, operand, after));
  tracked.value = after;
}

// One of the subject's operations at random, on the value that the last one left.
OUT_OF_LINE void random_step(Tracked& tracked, Values values) {
  const Subject& subject = tracked.object.subject;
  Op op;
  do {
    op = Op(unsigned(tracked.draw()) % op_create);
  } while (!subject.has(op));
  const Bits random = tracked.draw();
  const bool any_bits =
      random >> 63 && subject.kind != Kind::boolean && subject.kind != Kind::floating && subject.kind != Kind::pointer;
  const Bits operand =
      any_bits ? tracked.draw() & subject.mask() : edge(subject, values, unsigned(random) % edge_count);
  step(tracked, op, operand, random >> 62 & 1 ? tracked.value : operand);
}

constexpr unsigned guard_size = 8;

// Surrounds the object with a pattern, or checks that the pattern is still there.
OUT_OF_LINE void guard(const Object& object, unsigned pattern, bool check) {
  volatile unsigned char* const start = static_cast<unsigned char*>(object.address) - guard_size;
  ROLLED for (unsigned i = 0; i < 2 * guard_size; ++i) {
    volatile unsigned char& byte = start[i < guard_size ? i : i + object.subject.size];
    // All zeros show a stray borrow or bit set, all ones a carry or bit cleared, and the rest a byte that moved.
    const unsigned char guard_byte = pattern % 3 == 0 ? 0 : pattern % 3 == 1 ? 0xff : (0x35 + 0x47 * i) & 0xff;
    if (check) {
      CHECK_FOR(object.subject.name, byte == guard_byte);
    } else {
      byte = guard_byte;
    }
  }
}

// The operation on every pair of edge values.
OUT_OF_LINE void check_edge_pairs(Tracked& tracked, Values values, Op op) {
  Bits edges[edge_count];
  ROLLED for (unsigned i = 0; i < edge_count; ++i) { edges[i] = edge(tracked.object.subject, values, i); }
  ROLLED for (unsigned pair = 0; pair < edge_count * edge_count; ++pair) {
    const Bits stored = edges[pair / edge_count], other = edges[pair % edge_count];
    const unsigned pattern = unsigned(tracked.draw());
    guard(tracked.object, pattern, false);
    tracked.create(stored);
    if (is_cas(op)) {
      step(tracked, op, edges[(pair + 1) % edge_count], other);
    }
    step(tracked, op, other, tracked.value);
    guard(tracked.object, pattern, true);
  }
}

// The operation straight after an integer has wrapped, in each direction at each end.
OUT_OF_LINE void check_after_wrap(Tracked& tracked, Op op) {
  const Subject& subject = tracked.object.subject;
  const Bits ends[] = {subject.top_bit() - 1, subject.top_bit(), subject.mask(), 0};
  ROLLED for (unsigned i = 0; i < 4 * edge_count; ++i) {
    tracked.create(ends[i % 4]);
    step(tracked, i % 2 ? op_sub : op_add, 1, 0);
    step(tracked, op, edge(subject, ordinary_values, i / 4), tracked.value);
  }
}

// Checks an object that starts in the word at `word`, which needs room for guards on both sides. An 8- or 16-bit
// object is checked at each of its offsets in the word.
OUT_OF_LINE void check_model_at(const Subject& subject, Values values, unsigned char* word) {
  const bool integer = subject.kind == Kind::signed_integer || subject.kind == Kind::unsigned_integer;
  for (unsigned offset = 0; offset < 4; offset += subject.size) {
    Tracked tracked = {{subject, word + offset}, 0, offset, false};
    ROLLED for (int op = 0; op < op_create; ++op) {
      if (subject.has(Op(op))) {
        check_edge_pairs(tracked, values, Op(op));
        if (integer && subject.has(op_add)) {
          check_after_wrap(tracked, Op(op));
        }
      }
    }
    guard(tracked.object, 2, false);
    ROLLED for (int i = 0; i < 300; ++i) { random_step(tracked, values); }
    guard(tracked.object, 2, true);
  }
}

// Checks the subject in global and in shared memory, or in static storage on the host.
OUT_OF_LINE void check_model(const Subject& subject, Values values = ordinary_values) {
  check_model_at(subject, values, arena() + 16);
#ifdef __CUDA_ARCH__
  // Small objects move to an odd word, to vary the next address bit too.
  check_model_at(subject, values, shared_arena() + (subject.size <= 4 ? 20 : 16));
#endif
}
