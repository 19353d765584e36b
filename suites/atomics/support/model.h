// What each operation must do, in plain arithmetic with no atomics.
#pragma once

#include "subject.h"

HD inline bool is_cas(Op op) { return op == op_cas_weak || op == op_cas_strong; }
HD inline bool is_min_max(Op op) { return op == op_min || op == op_max; }
HD inline bool is_arithmetic(Op op) { return op >= op_add && op <= op_post_decrement; }
HD inline bool is_bitwise(Op op) { return op >= op_and && op <= op_xor_assign; }
HD inline bool is_unary(Op op) { return op >= op_pre_increment && op <= op_post_decrement; }

HD inline bool subtracts(Op op) {
  return op == op_sub || op == op_sub_assign || op == op_pre_decrement || op == op_post_decrement;
}

HD inline bool returns_new_value(Op op) {
  return op == op_assign || op == op_add_assign || op == op_sub_assign || op == op_pre_increment ||
         op == op_pre_decrement || (op >= op_and_assign && op <= op_xor_assign);
}

HD inline bool returns_value(Op op) { return op != op_store && !is_cas(op) && op < op_wait; }

HD inline double as_double(const Subject& subject, Bits bits) {
  return subject.width == 4 ? from_bits<float>(bits) : from_bits<double>(bits);
}

HD inline Bits from_double(const Subject& subject, double value) {
  return subject.width == 4 ? to_bits(float(value)) : to_bits(value);
}

HD inline long long as_integer(const Subject& subject, Bits bits) {
  const bool negative = subject.kind == Kind::signed_integer && (bits & subject.top_bit());
  return static_cast<long long>(negative ? bits | ~subject.mask() : bits);
}

HD inline bool is_nan(const Subject& subject, Bits bits) {
  return subject.kind == Kind::floating && as_double(subject, bits) != as_double(subject, bits);
}

OUT_OF_LINE bool less(const Subject& subject, Bits left, Bits right) {
  switch (subject.kind) {
    case Kind::floating:
      return as_double(subject, left) < as_double(subject, right);
    case Kind::signed_integer:
      return as_integer(subject, left) < as_integer(subject, right);
    default:
      return left < right;
  }
}

// The value that an operation other than compare-and-exchange leaves behind.
OUT_OF_LINE Bits value_after(const Subject& subject, Op op, Bits before, Bits operand) {
  if (is_arithmetic(op) && subject.kind == Kind::floating) {
    // A float sum formed in double and rounded again is the correctly rounded sum.
    const double delta = as_double(subject, operand);
    return from_double(subject, as_double(subject, before) + (subtracts(op) ? -delta : delta));
  }
  if (is_arithmetic(op)) {
    const Bits delta = (is_unary(op) ? 1 : operand) * subject.stride;
    return (subtracts(op) ? before - delta : before + delta) & subject.mask();
  }
  switch (op) {
    case op_store:
    case op_exchange:
    case op_assign:
      return operand;
    case op_and:
    case op_and_assign:
      return before & operand;
    case op_or:
    case op_or_assign:
      return before | operand;
    case op_xor:
    case op_xor_assign:
      return before ^ operand;
    case op_min:
      return less(subject, operand, before) ? operand : before;
    case op_max:
      return less(subject, before, operand) ? operand : before;
    default:
      return before;
  }
}

HD inline Bits result_of(const Subject& subject, Op op, Bits before, Bits operand) {
  return returns_new_value(op) ? value_after(subject, op, before, operand) : before;
}

// Whether an operation may leave `actual`. The standard fixes neither the payload of a NaN sum, nor which of two
// equivalent or unordered values is the smaller.
OUT_OF_LINE bool may_leave(const Subject& subject, Op op, Bits before, Bits operand, Bits actual) {
  const Bits after = value_after(subject, op, before, operand);
  if (is_min_max(op) && !less(subject, before, operand) && !less(subject, operand, before)) {
    return actual == before || actual == operand;
  }
  return actual == after || (is_arithmetic(op) && is_nan(subject, after) && is_nan(subject, actual));
}

// Consecutive values around a point where every bit of an integer changes.
OUT_OF_LINE Bits nth(const Subject& subject, long long n) {
  switch (subject.kind) {
    case Kind::floating:
      return from_double(subject, double(n));
    case Kind::pointer:
      return (1ull << 40) + Bits(n) * subject.stride;
    case Kind::signed_integer:
      return Bits(n) & subject.mask();
    default:
      return (subject.top_bit() + Bits(n)) & subject.mask();
  }
}
