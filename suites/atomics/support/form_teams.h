// Forms teams of a kernel's threads and of host threads. Launch 2 to 4 blocks of 64 threads.
#pragma once

#include "team.h"

// What each thread of a host team runs. `context` is the caller's own.
typedef void (*Work)(const Team& team, const void* context);

constexpr unsigned max_blocks = 4, max_threads = 64;

__device__ Arena block_arenas[max_blocks];
__device__ Bits block_slots[max_blocks][max_threads];
__device__ Bits grid_slots[max_blocks * max_threads];

__device__ inline void block_barrier(const Team&) { __syncthreads(); }
__device__ inline void grid_barrier(const Team&) { sync_grid(); }

#ifndef __CUDACC_RTC__
#include <pthread.h>
#include <stdlib.h>

struct HostThread {
  pthread_t id;
  Team team;
  Work work;
  const void* context;

  static void* run(void* argument) {
    const HostThread& self = *static_cast<HostThread*>(argument);
    self.work(self.team, self.context);
    return nullptr;
  }
  static void barrier(const Team& team) { pthread_barrier_wait(static_cast<pthread_barrier_t*>(team.barrier_state)); }
};

inline void in_host_team(Work work, const void* context, unsigned rounds = 2048) {
  const unsigned size = 4;
  HostThread threads[size];
  Bits slots[size];
  pthread_barrier_t barrier;
  pthread_barrier_init(&barrier, nullptr, size);
  for (unsigned rank = 0; rank < size; ++rank) {
    const Team team = {rank, size, rounds, host_arena.bytes, slots, &HostThread::barrier, &barrier, false};
    threads[rank] = HostThread{pthread_t(), team, work, context};
    if (const int error = pthread_create(&threads[rank].id, nullptr, &HostThread::run, &threads[rank])) {
      printf("cannot start a thread: %s\n", strerror(error));
      exit(1);
    }
  }
  for (HostThread& thread : threads) {
    pthread_join(thread.id, nullptr);
  }
  pthread_barrier_destroy(&barrier);
}
#endif

// The emulator switches threads at every access, so a few of them meet more races than a GPU's hundreds.
__device__ inline unsigned threads_in_teams() { return cudatest_on_emulator() ? 8 : blockDim.x; }

// Block scope: each block is a team, in shared memory for even blocks and in global memory for odd ones.
// A wider scope: the grid is one team.
__device__ __noinline__ inline Team device_team(thread_scope scope) {
  const unsigned threads = threads_in_teams();
  const unsigned rounds = cudatest_on_emulator() ? 32 : 64;
  const unsigned block = blockIdx.x;
  const Team within_block = {
      threadIdx.x,        threads,        rounds,  block % 2 ? block_arenas[block].bytes : shared_arena(),
      block_slots[block], &block_barrier, nullptr, false};
  const Team across_blocks = {
      block * threads + threadIdx.x, gridDim.x * threads, rounds, arena(), grid_slots, &grid_barrier, nullptr, false};
  CHECK_FOR("LAUNCH", gridDim.x > 1 && gridDim.x <= max_blocks && blockDim.x == max_threads);
  return scope == block_wide ? within_block : across_blocks;
}
