// [atomics.order]: a lock that is taken with acquire and given up with release protects plain data.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

typedef All<LoadStore, Exchange> ByExchange;
typedef All<LoadStore, CasWeak> ByCas;

int main(int, char**) {
  contend(mutual_exclusion, SUBJECT(ByExchange, cuda::atomic<int, block_wide>));
  contend(mutual_exclusion, SUBJECT(ByCas, cuda::atomic_ref<long, device_wide>));
  contend(mutual_exclusion, SUBJECT(ByExchange, cuda::std::atomic<bool>));
  return verdict();
}
