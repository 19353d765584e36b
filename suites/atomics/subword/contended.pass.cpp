// [atomics.order]: read-modify-write operations on one 8- or 16-bit object lose no update.

// UNSUPPORTED: pre-libcudacxx-2.8
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

typedef All<Cas, Exchange, FetchAdd, FetchMin, FetchMax> Updates;

int main(int, char**) {
  const Subject byte = SUBJECT(Updates, cuda::atomic_ref<unsigned char, system_wide>);
  const Subject half = SUBJECT(Updates, cuda::atomic_ref<short, block_wide>);
  const Scenario scenarios[] = {unique_tickets, one_winner, tokens_conserved, extremes_only_advance};
  for (const Scenario scenario : scenarios) {
    contend(scenario, byte);
    contend(scenario, half);
  }
  return verdict();
}
