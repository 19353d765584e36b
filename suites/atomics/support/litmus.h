// Runs a litmus test many times over and prints a histogram of its outcomes. Launch 16 blocks of 256 threads.
//
// A shape has `scope`, `roles` (up to 4), `run(role, locations)` and `weak(r0, r1, r2, r3)`. The locations start at
// zero. `run` returns what its role observed, as saw(register, value) joined by |. Once all roles have finished it is
// called with `afterwards`, to observe the final values. Orders are template arguments, since a switch between two
// accesses would hide their reordering.
//
// LITMUS(shape) fails if the weak outcome shows. CONTROL(shape), for orders that allow it, fails on the emulator if it
// does not: that proves that the test can fail. A GPU need not show it.
#pragma once

#include "stress.h"

constexpr unsigned afterwards = most_roles;

// Values are 0 to 2; anything else is recorded as 3, which no shape allows.
__device__ inline unsigned saw(unsigned reg, unsigned value) { return (value < 3 ? value : 3) << 2 * reg; }

template <thread_scope Scope, class T = unsigned>
__device__ cuda::atomic_ref<T, Scope> ref(unsigned* location) {
  return cuda::atomic_ref<T, Scope>(*reinterpret_cast<T*>(location));
}

struct Litmus {
  const char* name;
  bool is_control;
  Spread spread;
  unsigned roles;
  unsigned (*run)(unsigned role, Locations at);
  bool (*weak)(unsigned r0, unsigned r1, unsigned r2, unsigned r3);

  __device__ bool is_weak(unsigned outcome) const {
    return weak(outcome & 3, outcome >> 2 & 3, outcome >> 4 & 3, outcome >> 6);
  }
};

constexpr unsigned outcome_count = 256;

__device__ unsigned litmus_outcomes[most_instances], litmus_arrivals[most_instances];
__device__ unsigned litmus_histogram[outcome_count], litmus_weak_count, litmus_blocks_finished;

__device__ __noinline__ inline void judge(const Litmus& test, unsigned instances) {
  printf("%s%s\n", test.name, test.is_control ? " (control)" : "");
  unsigned counted = 0;
  ROLLED for (unsigned outcome = 0; outcome < outcome_count; ++outcome) {
    const unsigned count = atomicExch(&litmus_histogram[outcome], 0u);
    if (count != 0) {
      const unsigned r0 = outcome & 3, r1 = outcome >> 2 & 3, r2 = outcome >> 4 & 3, r3 = outcome >> 6;
      printf("  r0=%u r1=%u r2=%u r3=%u %9u%s\n", r0, r1, r2, r3, count, test.is_weak(outcome) ? "  weak" : "");
      CHECK_FOR(test.name, r0 != 3 && r1 != 3 && r2 != 3 && r3 != 3);
      counted += count;
    }
  }
  CHECK_FOR(test.name, counted == instances);
  const unsigned weak_outcomes = atomicExch(&litmus_weak_count, 0u);
  if (!test.is_control) {
    CHECK_FOR(test.name, weak_outcomes == 0);
  }
  // Before sm_70 every order but relaxed is a full fence.
#if __CUDA_ARCH__ >= 700
  if (test.is_control && cudatest_on_emulator()) {
    CHECK_FOR(test.name, weak_outcomes != 0);
  }
#endif
}

// Waits for every block without a fence. That of sync_grid would order a role that has finished before one that has not.
__device__ __noinline__ inline void let_all_finish() {
  __syncthreads();
  if (threadIdx.x == 0) {
    wait_for_all_blocks(&litmus_blocks_finished);
  }
}

__device__ __noinline__ inline void run_round(const Litmus& test, unsigned round) {
  const Seat seat = take_seat(test.spread, Dice{mix(3 * round)});
  const Locations at = locations_of(seat.instance, Dice{mix(3 * round + 1)});
  if (seat.stresses) {
    stress(Dice{mix(3 * round + 2)});
  } else if (seat.role < test.roles) {
    line_up(&litmus_arrivals[seat.instance], test.roles);
    atomicOr(&litmus_outcomes[seat.instance], test.run(seat.role, at));
  }
  let_all_finish();
  sync_grid();
  if (!seat.stresses && seat.role == 0) {
    const unsigned outcome = litmus_outcomes[seat.instance] | test.run(afterwards, at);
    atomicAdd(&litmus_histogram[outcome], 1u);
    if (test.is_weak(outcome)) {
      atomicAdd(&litmus_weak_count, 1u);
    }
    *at.x = *at.y = *at.z = litmus_outcomes[seat.instance] = litmus_arrivals[seat.instance] = 0;
  }
  sync_grid();
}

__device__ __noinline__ inline void run_litmus(const Litmus& test) {
  if (threadIdx.x >= threads_in_use()) {
    return;
  }
  CHECK_FOR("LAUNCH", gridDim.x == groups * groups && blockDim.x == litmus_threads);
  const unsigned usual_rounds = cudatest_on_emulator() ? 6 : 640;
  unsigned round = 0;
  while (round < usual_rounds) {
    run_round(test, round++);
  }
  // Under an unlucky seed a control needs longer. The count changes only after the next round's barrier.
  while (test.is_control && round < 100 && *static_cast<volatile unsigned*>(&litmus_weak_count) == 0) {
    run_round(test, round++);
  }
  sync_grid();
  if (blockIdx.x == 0 && threadIdx.x == 0) {
    judge(test, round * instances_in_round());
  }
}

// By default the roles are as far apart as the shape's scope allows.
template <class Shape>
HD void litmus(const char* name, bool is_control,
               Spread spread = Shape::scope == block_wide ? within_block : across_groups) {
#ifdef __CUDA_ARCH__
  run_litmus(Litmus{name, is_control, spread, Shape::roles, &Shape::run, &Shape::weak});
#else
  (void)name, (void)is_control, (void)spread;
#endif
}

#define LITMUS(...) litmus<__VA_ARGS__>(#__VA_ARGS__, false)
#define CONTROL(...) litmus<__VA_ARGS__>(#__VA_ARGS__, true)
