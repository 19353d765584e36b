// [intro.memory]: the host and the device update different bytes of one word in managed memory, and neither sees the
// other.

// HARNESS: none
// UNSUPPORTED: pre-libcudacxx-2.8, pre-sm-70

#include <cuda/atomic>

#include "host_device.h"
#include "neighbours.h"

typedef All<LoadStore, CasStrong, FetchAdd, FetchXor> Updates;

HD void on_both_sides(const Team& team) {
  atomic_neighbours(team, SUBJECT(Updates, cuda::std::atomic_ref<unsigned char>));
}

int main(int, char**) { return run_on_both_sides(managed_memory); }
