// libcu++ memory model: at system scope, the host and the device never both win the same value in managed memory.

// HARNESS: none
// UNSUPPORTED: pre-sm-70

#include <cuda/atomic>

#include "host_device.h"
#include "scenarios.h"

typedef All<Cas, Exchange, FetchMin, FetchMax> Updates;

HD void on_both_sides(const Team& team) {
  const Subject subject = SUBJECT(Updates, cuda::atomic<long, system_wide>);
  one_winner(team, subject);
  tokens_conserved(team, subject);
  extremes_only_advance(team, subject);
}

int main(int, char**) { return run_on_both_sides(managed_memory); }
