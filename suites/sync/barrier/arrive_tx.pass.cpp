// libcu++ barrier_arrive_tx: it arrives and publishes as arrive does, and the phase then waits for its transactions
// too.

// UNSUPPORTED: pre-sm-90, pre-libcudacxx-2.3
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "transactions.h"

// Odd ranks arrive twice, which takes other instructions.
__device__ Barrier::arrival_token arrive(const Team& team, Barrier& barrier, unsigned transactions) {
  return cuda::device::barrier_arrive_tx(barrier, 1 + team.rank % 2, transactions);
}

__device__ void counts_transactions(const Team& team) {
  if (!in_shared_memory(team)) {
    return;
  }
  const Shared<Barrier> barrier(team, first_object, team.size + team.size / 2);
  write_note(team, 0);
  barrier->wait(arrive(team, *barrier, 0));
  check_notes(team, 0);
  (void)arrive(team, *barrier, 3);
  team.sync();
  check_outstanding(team, *barrier, 1, 3 * team.size);
  // The transactions hold up the phase even if they come with its last arrival, and nothing else is outstanding.
  ROLLED for (unsigned arrivals = 1; arrivals <= 2; ++arrivals) {
    const Shared<Barrier> alone(team, second_object, arrivals);
    if (team.rank == 0) {
      (void)cuda::device::barrier_arrive_tx(*alone, arrivals, 3);
      check_outstanding(team, *alone, 0, 3);
    }
  }
}

int main(int, char**) {
#ifdef __CUDA_ARCH__
  in_scope(block_wide, counts_transactions);
#endif
  return verdict();
}
