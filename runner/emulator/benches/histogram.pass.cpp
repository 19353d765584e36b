// Atomic additions in shared memory, and then in global memory.
#include "measure.h"

constexpr int bins = 256;

__global__ void count(const unsigned* items, int length, unsigned* totals) {
  __shared__ unsigned counts[bins];
  counts[threadIdx.x] = 0;
  __syncthreads();
  for (int i = thread_in_grid(); i < length; i += gridDim.x * blockDim.x) atomicAdd(&counts[items[i] % bins], 1);
  __syncthreads();
  atomicAdd(&totals[threadIdx.x], counts[threadIdx.x]);
}

int main() {
  const auto items = random_words(4'000'000 * scale());
  std::vector<unsigned> expected(bins);
  unsigned *input = to_device(items), *totals = to_device(expected);
  measure(4 * items.size(), [&] { count<<<256, bins>>>(input, items.size(), totals); });
  for (unsigned item : items) ++expected[item % bins];
  return to_host(totals, bins) != expected;
}
