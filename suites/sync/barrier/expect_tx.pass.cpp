// libcu++ barrier_expect_tx: it makes the phase wait for more transactions, and is no arrival.

// UNSUPPORTED: pre-sm-90, pre-libcudacxx-2.3
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "transactions.h"

__device__ void expects_transactions(const Team& team) {
  if (!in_shared_memory(team)) {
    return;
  }
  const Shared<Barrier> barrier(team, first_object, team.size);
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    cuda::device::barrier_expect_tx(*barrier, 1 + round);
    (void)barrier->arrive();
    team.sync();
    check_outstanding(team, *barrier, round, (1 + round) * team.size);
  }
}

int main(int, char**) {
#ifdef __CUDA_ARCH__
  in_scope(block_wide, expects_transactions);
#endif
  return verdict();
}
