// A team of one host thread, rank 0, and the threads of a running kernel. For tests with no harness.
#pragma once

#include "members.h"
#include "runtime.h"
#include "share.h"

enum Memory { managed_memory, mapped_memory };

constexpr unsigned kernel_blocks = 2, kernel_threads = 32;

// In mapped memory, where loads and stores are atomic on every system.
struct Meeting {
  volatile unsigned host_arrivals, device_arrivals, device_failed;
  volatile Bits slots[1 + kernel_blocks * kernel_threads];
};

inline void meet_device(const Team& team) {
  Meeting& meeting = *static_cast<Meeting*>(team.barrier_state);
  __sync_synchronize();
  const unsigned arrivals = meeting.host_arrivals + 1;
  meeting.host_arrivals = arrivals;
  for (unsigned spins = 1; meeting.device_arrivals < arrivals; ++spins) {
    wait_for_kernel(spins);
  }
  __sync_synchronize();
}

__device__ inline void meet_host(const Team& team) {
  Meeting& meeting = *static_cast<Meeting*>(team.barrier_state);
  __threadfence_system();
  sync_grid();
  if (team.rank == 1) {
    __threadfence_system();
    const unsigned arrivals = meeting.device_arrivals + 1;
    meeting.device_arrivals = arrivals;
    while (meeting.host_arrivals < arrivals) {
      let_others_run();
    }
    __threadfence_system();
  }
  sync_grid();
}

// Each test defines this. It runs on every thread of the team.
HD void on_both_sides(const Team& team);

__global__ void device_side(Team team) {
  team.rank = 1 + blockIdx.x * blockDim.x + threadIdx.x;
  team.barrier = &meet_host;
  on_both_sides(team);
  if (verdict() != 0) {
    static_cast<Meeting*>(team.barrier_state)->device_failed = 1;
  }
}

// Managed memory supports every operation, given concurrentManagedAccess. Mapped memory supports loads and stores.
inline int run_on_both_sides(Memory kind) {
  unsigned char* memory;
  if (kind == managed_memory) {
    if (!has_concurrent_managed_access()) {
      decline("concurrentManagedAccess");
    }
    CUDA(cudaMallocManaged(&memory, sizeof(Arena)));
  } else {
    CUDA(cudaHostAlloc(&memory, sizeof(Arena), cudaHostAllocMapped));
  }
  Meeting* meeting;
  CUDA(cudaHostAlloc(&meeting, sizeof(Meeting), cudaHostAllocMapped));
  fill(meeting, sizeof(Meeting), 0);

  const bool emulated = device_is("emulator");
  const unsigned threads = emulated ? 4 : kernel_threads;
  const Team team = {
      0, 1 + kernel_blocks * threads, emulated ? 16u : 128u, memory, meeting->slots, &meet_device, meeting, true};
  device_side<<<kernel_blocks, threads>>>(team);
  CUDA(cudaGetLastError());
  on_both_sides(team);
  CUDA(cudaDeviceSynchronize());
  CHECK(!meeting->device_failed);
  return verdict();
}
