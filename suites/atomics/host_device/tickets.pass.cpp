// libcu++ memory model: at system scope, additions from the host and the device to managed memory lose no update.

// HARNESS: none
// UNSUPPORTED: pre-sm-70

#include <cuda/atomic>

#include "host_device.h"
#include "scenarios.h"

HD void on_both_sides(const Team& team) {
  unique_tickets(team, SUBJECT(AddSub, cuda::std::atomic<int>));
  unique_tickets(team, SUBJECT(AddSub, cuda::std::atomic<unsigned char>));
  unique_tickets(team, SUBJECT(AddSub, cuda::atomic_ref<double, system_wide>));
}

int main(int, char**) { return run_on_both_sides(managed_memory); }
