// libcu++ memory model: a lock in managed memory excludes across host and device, be it the user's or the one inside
// a large atomic.

// HARNESS: none
// UNSUPPORTED: pre-sm-70

#include <cuda/atomic>

#include "host_device.h"
#include "scenarios.h"

typedef All<LoadStore, Exchange> Updates;

HD void on_both_sides(const Team& team) {
  const Subject large = SUBJECT(Updates, cuda::std::atomic<Wide<4>>);
  never_torn(team, large);
  tokens_conserved(team, large);
  mutual_exclusion(team, SUBJECT(Updates, cuda::std::atomic<int>));
}

int main(int, char**) { return run_on_both_sides(managed_memory); }
