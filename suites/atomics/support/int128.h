// 128-bit integers, which do not fit the 64-bit model.
#pragma once

#include "values.h"

typedef __int128 Int128;
typedef unsigned __int128 Uint128;

// For contention scenarios: the 64 bits sit across the two halves, so counting through zero carries between them.
template <>
struct Codec<Int128> {
  HD static Bits encode(Int128 value) {
    const Bits bits = Bits(value >> 32);
    CHECK_FOR("the halves of an integer belong to different values", value == decode(bits));
    return bits;
  }
  HD static Int128 decode(Bits bits) { return Int128(static_cast<long long>(bits)) * (Int128(1) << 32); }
};

constexpr unsigned edge_count_128 = 7;

HD inline Uint128 edge_128(unsigned index) {
  const Uint128 one = 1, top = one << 127;
  const Uint128 edges[edge_count_128] = {0, one, ~Uint128(0), top - 1, top, (one << 64) - 1, one << 64};
  return edges[index];
}

// Each operation of an integer atomic, on every pair of edge values, against unsigned arithmetic.
template <class T, class A>
HD void check_arithmetic_128(A& a) {
  ROLLED for (unsigned pair = 0; pair < edge_count_128 * edge_count_128; ++pair) {
    Uint128 model = edge_128(pair / edge_count_128);
    const Uint128 operand = edge_128(pair % edge_count_128);
    a.store(T(model), relaxed);
    CHECK(a.fetch_add(T(operand), acquire) == T(model));
    model += operand;
    CHECK(a.fetch_xor(T(operand), release) == T(model));
    model ^= operand;
    CHECK(a.fetch_sub(T(operand), acq_rel) == T(model));
    model -= operand;
    CHECK(a.fetch_or(T(operand), seq_cst) == T(model));
    model |= operand;
    CHECK(a.fetch_and(T(operand + 5), relaxed) == T(model));
    model &= operand + 5;
    CHECK(a.load(relaxed) == T(model));
  }
}

template <class T, class A>
HD void check_min_max_128(A& a) {
  ROLLED for (unsigned pair = 0; pair < edge_count_128 * edge_count_128; ++pair) {
    const T stored = T(edge_128(pair / edge_count_128)), operand = T(edge_128(pair % edge_count_128));
    a.store(stored, relaxed);
    CHECK(a.fetch_min(operand, acquire) == stored);
    CHECK(a.exchange(stored, relaxed) == (operand < stored ? operand : stored));
    CHECK(a.fetch_max(operand, release) == stored);
    CHECK(a.load(relaxed) == (stored < operand ? operand : stored));
  }
}
