// [intro.races]: a load returns the whole of one stored value.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

int main(int, char**) {
  contend(never_torn, SUBJECT(LoadStore, cuda::atomic<long, block_wide>));
  contend(never_torn, SUBJECT(LoadStore, cuda::std::atomic<Bytes<8>>));
  contend(never_torn, SUBJECT(LoadStore, cuda::atomic_ref<double, device_wide>));
  contend(never_torn, SUBJECT(LoadStore, cuda::std::atomic_ref<unsigned>));
  return verdict();
}
