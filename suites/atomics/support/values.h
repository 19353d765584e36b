// The value types under test, and their conversion to and from 64 plain bits.
#pragma once

#include "check.h"

enum class Kind { boolean, signed_integer, unsigned_integer, floating, pointer, opaque };

// A struct with no alignment of its own and no operators.
template <int Size>
struct Bytes {
  unsigned char byte[Size];
};

// A struct of more than 8 bytes. It has == only because of the defect large-cas-needs-equality.
template <int Words, int Alignment = 4>
struct alignas(Alignment) Wide {
  unsigned word[Words];

  HD friend bool operator==(const Wide& left, const Wide& right) {
    bool equal = true;
    for (int i = 0; i < Words; ++i) {
      equal &= left.word[i] == right.word[i];
    }
    return equal;
  }
};

template <class T>
struct Codec {
  HD static Bits encode(const T& value) {
    Bits bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
  }
  HD static T decode(Bits bits) {
    T value;
    memcpy(&value, &bits, sizeof value);
    return value;
  }
};

// The low 32 bits determine the first half of the words and the high 32 the rest, so two values can differ in one
// half alone, and a word that was dropped or torn shows.
template <int Words, int Alignment>
struct Codec<Wide<Words, Alignment>> {
  HD static Bits encode(const Wide<Words, Alignment>& value) {
    const Bits bits = Bits(value.word[Words - 1]) << 32 | value.word[0];
    CHECK_FOR("the words of a struct belong to different values", value == decode(bits));
    return bits;
  }
  HD static Wide<Words, Alignment> decode(Bits bits) {
    Wide<Words, Alignment> value;
    for (int i = 0; i < Words; ++i) {
      value.word[i] = i < Words / 2 ? unsigned(bits) * (2 * i + 1) : unsigned(bits >> 32) * (2 * (Words - i) - 1);
    }
    return value;
  }
};

template <class T>
HD Bits to_bits(const T& value) {
  return Codec<T>::encode(value);
}

template <class T>
HD T from_bits(Bits bits) {
  return Codec<T>::decode(bits);
}

template <Kind K, class D, unsigned Stride = 1>
struct Description {
  typedef D Difference;
  static constexpr Kind kind = K;
  static constexpr unsigned stride = Stride;
};

template <class T, bool Opaque = __is_class(T) || __is_enum(T)>
struct Describe : Description<(T(-1) < T(1)) ? Kind::signed_integer : Kind::unsigned_integer, T> {};
template <class T>
struct Describe<T, true> : Description<Kind::opaque, T> {};
template <class T>
struct Describe<T*, false> : Description<Kind::pointer, cuda::std::ptrdiff_t, sizeof(T)> {};
template <>
struct Describe<void*> : Description<Kind::opaque, void*> {};
template <>
struct Describe<void (*)()> : Description<Kind::opaque, void (*)()> {};
template <>
struct Describe<bool> : Description<Kind::boolean, bool> {};
template <>
struct Describe<float> : Description<Kind::floating, float> {};
template <>
struct Describe<double> : Description<Kind::floating, double> {};
