// A control for this folder: with any order short of seq_cst, the second thread does miss the first one's store.

// REQUIRES: emulator
// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"

typedef All<LoadStore, FetchAdd> Sum;

HD void misses_without_seq_cst(const Team& team, const Subject& subject) {
  const Op ops[] = {op_load, op_store, op_add};
  const memory_order next_weaker[] = {acquire, release, acq_rel};
  ROLLED for (unsigned i = 0; i < 3; ++i) {
    Bits misses = 0;
    ROLLED for (unsigned round = 0; round < 16; ++round) {
      misses += misses_store(team, subject, ops[i], next_weaker[i]);
    }
    const Bits all_misses = sum(team, misses);
    if (team.rank == 0) {
      printf("%s: %llu misses\n", name_of(ops[i]), all_misses);
      CHECK_FOR(name_of(ops[i]), all_misses != 0);
    }
  }
}

int main(int, char**) {
#ifdef __CUDA_ARCH__
  contend(misses_without_seq_cst, SUBJECT(Sum, cuda::atomic<int, device_wide>));
#endif
  return verdict();
}
