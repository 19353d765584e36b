// One kernel for each case of a PTX test.
#pragma once

#include "subject.h"

// Runs `statement` on the atomic `a`. Operands come from memory and results go there, so nothing is folded away:
// `v` is an operand, `e` an expected value, `r` a result and `ok` a Boolean result.
#define CASE(name, statement, ...)                                                                     \
  extern "C" __global__ void name(void* object, Handle<__VA_ARGS__>::Value* values, bool* succeeded) { \
    auto&& a = Handle<__VA_ARGS__>::at(object);                                                        \
    auto &v = values[0], &e = values[1], &r = values[2];                                               \
    bool& ok = *succeeded;                                                                             \
    ignore(a, v, e, r, ok);                                                                            \
    statement;                                                                                         \
  }

template <class... Anything>
__device__ void ignore(Anything&...) {}
