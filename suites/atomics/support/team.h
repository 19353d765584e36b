// Threads that work on the same memory. Their barriers use nothing from the library under test.
#pragma once

#include "subject.h"
#ifndef __CUDACC_RTC__
#include <sched.h>
#include <unistd.h>
#endif

struct Team {
  unsigned rank, size;
  unsigned rounds;        // operations for each thread in one scenario
  unsigned char* memory;  // an Arena
  volatile Bits* slots;   // one for each thread
  void (*barrier)(const Team&);
  void* barrier_state;
  bool paced;  // some threads are far faster than others

  HD void sync() const { barrier(*this); }

  // Called in every round, so that the fast threads do not finish before the slow ones start.
  HD void pace(unsigned round) const {
    if (paced && round % 8 == 0) {
      sync();
    }
  }
};

typedef void (*Scenario)(const Team&, const Subject&);

__device__ unsigned blocks_arrived;

// Every block must be resident, so grids stay small.
__device__ __noinline__ inline void sync_grid() {
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    const unsigned everyone = (atomicAdd(&blocks_arrived, 1u) / gridDim.x + 1) * gridDim.x;
    while (*static_cast<volatile unsigned*>(&blocks_arrived) < everyone) {
    }
    __threadfence();
  }
  __syncthreads();
}

// For the body of a spin loop.
HD inline void let_others_run() {
#ifndef __CUDA_ARCH__
  sched_yield();
#elif __CUDA_ARCH__ >= 700
  __nanosleep(100);
#endif
}

// Creates the team's one object, once everyone has finished with the last.
OUT_OF_LINE Object share(const Team& team, const Subject& subject, Bits initial) {
  const Object object = {subject, team.memory};
  team.sync();
  if (team.rank == 0) {
    object.create(initial);
  }
  team.sync();
  return object;
}

// Waits for everyone, and gives rank 0 the sum of all parts.
OUT_OF_LINE Bits sum(const Team& team, Bits part) {
  team.slots[team.rank] = part;
  team.sync();
  Bits total = 0;
  ROLLED for (unsigned i = 0; team.rank == 0 && i < team.size; ++i) { total += team.slots[i]; }
  return total;
}
