// Transaction counts, which a barrier in shared memory has from sm_90.
#pragma once

#include "sync.h"

typedef cuda::barrier<block_wide> Barrier;

// What an asynchronous copy does when its bytes have landed.
__device__ inline void complete_transactions(Barrier& barrier, unsigned count) {
  const unsigned handle = unsigned(__cvta_generic_to_shared(cuda::device::barrier_native_handle(barrier)));
  asm volatile("mbarrier.complete_tx.relaxed.cta.shared::cta.b64 [%0], %1;" ::"r"(handle), "r"(count) : "memory");
}

// Everyone has arrived in the phase of `round`, which must still wait for exactly `count` transactions.
__device__ inline void check_outstanding(const Team& team, Barrier& barrier, unsigned round, unsigned count) {
  if (team.rank == 0) {
    complete_transactions(barrier, count - 1);
    CHECK(!barrier.try_wait_parity_for(round % 2, microseconds(0)));
    complete_transactions(barrier, 1);
  }
  barrier.wait_parity(round % 2);
}
