// Threads that work on the same memory. Their barriers use nothing from the library under test.
#pragma once

#include "check.h"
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

__device__ unsigned blocks_arrived;

// For one thread of each block. Every block must be resident, so grids stay small.
__device__ inline void wait_for_all_blocks(unsigned* arrivals) {
  const unsigned everyone = (atomicAdd(arrivals, 1u) / gridDim.x + 1) * gridDim.x;
  while (*static_cast<volatile unsigned*>(arrivals) < everyone) {
  }
}

__device__ __noinline__ inline void sync_grid() {
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    wait_for_all_blocks(&blocks_arrived);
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

// Waits for everyone, and gives rank 0 the sum of all parts.
OUT_OF_LINE Bits sum(const Team& team, Bits part) {
  team.slots[team.rank] = part;
  team.sync();
  Bits total = 0;
  ROLLED for (unsigned i = 0; team.rank == 0 && i < team.size; ++i) { total += team.slots[i]; }
  return total;
}

// Signals through the team's slots. They are relaxed, so they settle which thread goes first and order no memory.
HD inline void post(const Team& team, Bits signal) {
#ifdef __CUDA_ARCH__
  team.slots[team.rank] = signal;
#else
  __atomic_store_n(&team.slots[team.rank], signal, __ATOMIC_RELAXED);
#endif
}

HD inline Bits posted_by(const Team& team, unsigned rank) {
#ifdef __CUDA_ARCH__
  return team.slots[rank];
#else
  return __atomic_load_n(&team.slots[rank], __ATOMIC_RELAXED);
#endif
}

OUT_OF_LINE void await(const Team& team, unsigned rank, Bits signal) {
  while (posted_by(team, rank) != signal) {
    let_others_run();
  }
}
