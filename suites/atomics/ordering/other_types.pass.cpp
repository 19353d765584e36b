// [atomics.order], [atomics.types.pointer]: pointers, structs and small integers publish plain data as words do.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"

struct alignas(8) Pair {
  unsigned first, second;
};

typedef All<LoadStore, FetchAdd, FetchSub> Sums;
typedef All<LoadStore, Exchange> Swaps;

int main(int, char**) {
  CHECK_ORDERING(Sums, cuda::atomic<int*, device_wide>);
  CHECK_ORDERING(Sums, cuda::atomic_ref<short*, system_wide>);
  CHECK_ORDERING(LoadStore, cuda::atomic<Pair, device_wide>);
  CHECK_ORDERING(LoadStore, cuda::atomic_ref<Pair, device_wide>);
  CHECK_ORDERING(IntegerMinMax, cuda::atomic<short, device_wide>);
  CHECK_ORDERING(Swaps, cuda::std::atomic<bool>);
  // A subject's threads follow from its type, so a narrower default would go unseen.
  CHECK(Handle<cuda::atomic<int>>::scope == system_wide && Handle<cuda::atomic_ref<int>>::scope == system_wide);
  CHECK_ORDERING(LoadStore, cuda::std::atomic_ref<int>);
  return verdict();
}
