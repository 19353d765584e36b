// CHECK_ORDERING(Integer, cuda::atomic<int, device_wide>) shows by execution that each of the listed operations orders
// memory as its order and scope promise. The list must have a load and a store. Launch 4 blocks of 64 threads.
#pragma once

#include "contend.h"
#include "publishing.h"

OUT_OF_LINE void orders_memory(const Team& team, const Subject& subject) {
  publishes(team, subject);
  joins_total_order(team, subject);
}

#ifdef __CUDA_ARCH__
constexpr bool on_device = true;
#else
constexpr bool on_device = false;
#endif

template <class Spellings, class A, bool Runs = on_device || Handle<A>::scope == system_wide>
struct Ordering {
  HD static void check(const char* name) { contend(orders_memory, make_subject<Spellings, A>(name)); }
};

// Host threads share only system scope, so the host need not compile the others.
template <class Spellings, class A>
struct Ordering<Spellings, A, false> {
  HD static void check(const char*) {}
};

#define CHECK_ORDERING(Spellings, ...) Ordering<Spellings, __VA_ARGS__>::check(#__VA_ARGS__)
