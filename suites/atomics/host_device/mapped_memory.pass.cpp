// libcu++ memory model: loads and stores to mapped host memory are atomic on every system, so the host and the device
// can wait for each other there.

// HARNESS: none
// UNSUPPORTED: pre-sm-70

#include <cuda/atomic>

#include "host_device.h"
#include "scenarios.h"
#include "waiting.h"

HD void on_both_sides(const Team& team) {
  const Subject subject = SUBJECT(Waiting, cuda::std::atomic<long>);
  never_torn(team, subject);
  blocks_until_changed(team, subject);
  no_lost_wakeup(team, subject);
}

int main(int, char**) { return run_on_both_sides(mapped_memory); }
