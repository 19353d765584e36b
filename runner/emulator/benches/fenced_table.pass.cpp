// Every warp reads all of one table, in a kernel that has a fence and so could order any two of them.
#include "measure.h"

constexpr int threads = 256, blocks = 32;

__device__ unsigned finished_blocks;

__global__ void weigh(const unsigned* table, int length, unsigned* sums) {
  unsigned sum = 0;
  for (int i = threadIdx.x % 32; i < length; i += 32) sum += table[i] * thread_in_grid();
  sums[thread_in_grid()] = sum;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&finished_blocks, 1);
}

int main() {
  const auto table = random_words(32768 * scale());
  std::vector<unsigned> expected(blocks * threads);
  unsigned *input = to_device(table), *sums = to_device(expected);
  measure(4 * (table.size() + expected.size()), [&] { weigh<<<blocks, threads>>>(input, table.size(), sums); });
  for (size_t thread = 0; thread < expected.size(); ++thread)
    for (size_t i = thread % 32; i < table.size(); i += 32) expected[thread] += table[i] * thread;
  return to_host(sums, expected.size()) != expected;
}
