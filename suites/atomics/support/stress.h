// Lays out one round of a litmus test so that a GPU is likely to reorder it. Launch 16 blocks of 256 threads.
//
// Many instances run at once. Their threads and addresses are paired by permutations, their starts are lined up, and
// other threads hammer a few cache lines meanwhile. Each round draws all of this afresh.
#pragma once

#include "team.h"

// The blocks form four groups of four neighbours. In a launch with clusters of 4, a group is a cluster.
constexpr unsigned groups = 4, most_roles = 4, litmus_threads = 256;

// Where the threads of one instance are.
enum Spread { within_block, within_group, across_groups };

// A quarter of the threads, one squad, makes the stress. The other three squads run instances.
constexpr unsigned testing_squads = 3, most_instances = testing_squads * litmus_threads;
constexpr unsigned line_words = 32, stress_lines = 64;

// The emulator chooses stale values on purpose, so it needs far fewer threads.
__device__ inline unsigned threads_in_use() { return cudatest_on_emulator() ? 16 : litmus_threads; }
__device__ inline unsigned instances_in_round() { return testing_squads * threads_in_use(); }

// Every thread gets the same numbers, and each call gives the next.
struct Dice {
  Bits state;

  __device__ unsigned below(unsigned limit) { return unsigned(state = mix(state)) % limit; }
};

struct Seat {
  bool stresses;
  unsigned role, instance;
};

__device__ __noinline__ inline Seat take_seat(Spread spread, Dice dice) {
  const unsigned threads = threads_in_use();
  const unsigned group = (blockIdx.x / groups + dice.below(groups)) % groups;
  const unsigned member = (blockIdx.x + dice.below(groups)) % groups;
  // Within a block, each role has a quarter of the threads, and so warps of its own.
  const unsigned places = spread == within_block ? threads / most_roles : threads;
  const unsigned role = spread == within_block ? threadIdx.x / places : spread == within_group ? member : group;
  const unsigned squad = spread == across_groups ? member : group;
  // An odd multiplier is coprime to a power of two, so each role deals out the places in an order of its own.
  dice.state += role;
  const unsigned multiplier = 2 * dice.below(places) + 1;
  const unsigned place = (threadIdx.x * multiplier + dice.below(places)) % places;
  const unsigned first_place = spread == within_block ? member * places : 0;
  return Seat{squad == testing_squads, role, squad * threads + first_place + place};
}

struct Locations {
  unsigned *x, *y, *z;
};

alignas(128) __device__ unsigned litmus_memory[3][most_instances * line_words];

// Each location has two words or more to itself, and up to a whole cache line.
__device__ __noinline__ inline Locations locations_of(unsigned instance, Dice dice) {
  const unsigned stride = line_words >> dice.below(5);
  unsigned* locations[3];
  ROLLED for (unsigned i = 0; i < 3; ++i) {
    // The count of instances has no prime factor but 2 and 3.
    const unsigned multiplier = 6 * dice.below(64) + 1;
    locations[i] = &litmus_memory[i][instance * multiplier % instances_in_round() * stride];
  }
  return Locations{locations[0], locations[1], locations[2]};
}

alignas(128) __device__ unsigned stress_memory[stress_lines][line_words];

// Loads and stores, in a pattern that the dice choose, on one to four cache lines.
__device__ __noinline__ inline void stress(Dice dice) {
  const unsigned lines = 1 + dice.below(4), pattern = dice.below(4);
  const unsigned accesses = cudatest_on_emulator() ? 2 : 16u << dice.below(5);
  dice.state += threadIdx.x % lines;
  volatile unsigned* const target = &stress_memory[dice.below(stress_lines)][dice.below(line_words)];
  ROLLED for (unsigned access = 0; access < accesses; ++access) {
    if (pattern >> access % 2 & 1) {
      *target = access;
    } else {
      const unsigned loaded = *target;
      (void)loaded;
    }
  }
}

// A spin barrier that orders no memory. It gives up soon, because lanes may wait for each other's partners.
__device__ inline void line_up(unsigned* arrivals, unsigned roles) {
  const unsigned patience = cudatest_on_emulator() ? 4 : 256;
  unsigned arrived = atomicAdd(arrivals, 1u) + 1;
  ROLLED for (unsigned spins = 0; arrived < roles && spins < patience; ++spins) {
    arrived = *static_cast<volatile unsigned*>(arrivals);
  }
}
