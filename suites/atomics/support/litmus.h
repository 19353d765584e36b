// Runs a litmus test many times over, prints a histogram of its outcomes and fails on a forbidden one.
// Launch 4 blocks of 128 threads.
//
// A shape has `scope`, `roles` (up to 4), `run(role, x, y)` and `forbidden(r0, r1, r2, r3)`. x and y start at zero.
// `run` returns what its role observed, as saw(register, value) joined by |. Once all roles have finished it is called
// with `afterwards`, to observe the final values. Orders are template arguments, since a switch between two accesses
// would hide their reordering.
#pragma once

#include "team.h"

constexpr unsigned afterwards = 4;

// Values are 0 to 2; anything else is recorded as 3, which no shape allows.
__device__ inline unsigned saw(unsigned reg, unsigned value) { return (value < 3 ? value : 3) << 2 * reg; }

template <thread_scope Scope, class T = unsigned>
__device__ cuda::atomic_ref<T, Scope> at(unsigned* location) {
  return cuda::atomic_ref<T, Scope>(*reinterpret_cast<T*>(location));
}

struct Litmus {
  const char* name;
  thread_scope scope;
  unsigned roles;
  unsigned (*run)(unsigned role, unsigned* x, unsigned* y);
  bool (*forbidden)(unsigned r0, unsigned r1, unsigned r2, unsigned r3);
};

constexpr unsigned trials_at_once = 128, outcome_count = 256;

// Each location has a cache line to itself.
struct alignas(128) Location {
  unsigned words[32];
};
__device__ Location litmus_x[trials_at_once], litmus_y[trials_at_once], litmus_noise[trials_at_once];
__device__ unsigned litmus_outcomes[trials_at_once], litmus_histogram[outcome_count];

__device__ __noinline__ inline void judge(const Litmus& test, unsigned trials) {
  printf("%s\n", test.name);
  unsigned counted = 0;
  ROLLED for (unsigned outcome = 0; outcome < outcome_count; ++outcome) {
    const unsigned count = atomicExch(&litmus_histogram[outcome], 0u);
    if (count != 0) {
      const unsigned r0 = outcome & 3, r1 = outcome >> 2 & 3, r2 = outcome >> 4 & 3, r3 = outcome >> 6;
      const bool forbidden = r0 == 3 || r1 == 3 || r2 == 3 || r3 == 3 || test.forbidden(r0, r1, r2, r3);
      printf("  r0=%u r1=%u r2=%u r3=%u %9u%s\n", r0, r1, r2, r3, count, forbidden ? "  FORBIDDEN" : "");
      CHECK_FOR(test.name, !forbidden);
      counted += count;
    }
  }
  CHECK_FOR(test.name, counted == trials);
}

// Roles go to different warps of a block at block scope, and to different blocks otherwise. Threads without a role
// keep the memory system busy.
__device__ __noinline__ inline void run_litmus(const Litmus& test) {
  const bool emulated = cudatest_on_emulator();
  const unsigned rounds = emulated ? 4 : 4000;
  const unsigned seat = test.scope == block_wide ? threadIdx.x / 32 : blockIdx.x;
  const unsigned trial = test.scope == block_wide ? blockIdx.x * 32 + threadIdx.x % 32 : threadIdx.x;
  unsigned *const x = litmus_x[trial].words, *const y = litmus_y[trial].words;
  for (unsigned round = 0; round < rounds; ++round) {
    const unsigned role = (seat + round) % 4;
    const Bits random = mix(Bits(round) << 32 | blockIdx.x << 8 | threadIdx.x / 32);
    // Staggered starts sweep the roles past each other.
    for (const long long start = emulated ? 0 : clock64();
         !emulated && clock64() - start < (long long)(random % 2048);) {
    }
    if (role < test.roles) {
      atomicOr(&litmus_outcomes[trial], test.run(role, x, y));
    } else {
      atomicAdd(litmus_noise[(trial + random) % trials_at_once].words, 1u);
    }
    sync_grid();
    if (seat == 0) {
      atomicAdd(&litmus_histogram[atomicExch(&litmus_outcomes[trial], 0u) | test.run(afterwards, x, y)], 1u);
      *x = *y = 0;
    }
    sync_grid();
  }
  if (blockIdx.x == 0 && threadIdx.x == 0) {
    judge(test, rounds * trials_at_once);
  }
}

template <class Shape>
HD void litmus(const char* name) {
#ifdef __CUDA_ARCH__
  run_litmus(Litmus{name, Shape::scope, Shape::roles, &Shape::run, &Shape::forbidden});
#else
  (void)name;
#endif
}

#define LITMUS(...) litmus<__VA_ARGS__>(#__VA_ARGS__)
