// Keeps the items that pass a test: a warp votes, and one of its lanes reserves room for all with an atomic.
#include <iterator>
#include "measure.h"

__host__ __device__ bool is_wanted(unsigned item) { return item % 3 == 0; }

__global__ void compact(const unsigned* items, unsigned* kept, unsigned* length) {
  const unsigned item = items[thread_in_grid()], lane = threadIdx.x % 32;
  const unsigned wanted = __ballot_sync(~0u, is_wanted(item));
  unsigned start = 0;
  if (lane == 0) start = atomicAdd(length, __popc(wanted));
  start = __shfl_sync(~0u, start, 0);
  if (is_wanted(item)) kept[start + __popc(wanted & ((1u << lane) - 1))] = item;
}

int main() {
  const auto items = random_words((1 << 21) * scale());
  std::vector<unsigned> expected;
  std::copy_if(items.begin(), items.end(), std::back_inserter(expected), is_wanted);
  unsigned *input = to_device(items), *kept = to_device(items), *length = to_device(std::vector<unsigned>{0});
  measure(4 * (items.size() + expected.size()), [&] { compact<<<items.size() / 256, 256>>>(input, kept, length); });
  auto found = to_host(kept, to_host(length, 1)[0]);
  std::sort(found.begin(), found.end());
  std::sort(expected.begin(), expected.end());
  return found != expected;
}
