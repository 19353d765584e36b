// A sum by shuffles, in which the last block to finish adds up the others' results.
#include <numeric>
#include "measure.h"

constexpr int threads = 256, items_per_thread = 8;

__device__ unsigned block_sum(unsigned value) {
  __shared__ unsigned of_warps[threads / 32];
  for (int distance = 16; distance > 0; distance /= 2) value += __shfl_down_sync(~0u, value, distance);
  if (threadIdx.x % 32 == 0) of_warps[threadIdx.x / 32] = value;
  __syncthreads();
  unsigned sum = 0;
  if (threadIdx.x == 0)
    for (unsigned part : of_warps) sum += part;
  return sum;
}

__device__ unsigned finished_blocks;

__global__ void reduce(const unsigned* items, int count, unsigned* parts) {
  __shared__ bool is_last;
  unsigned sum = 0;
  for (int i = thread_in_grid(); i < count; i += gridDim.x * threads) sum += items[i];
  sum = block_sum(sum);
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = sum;
    __threadfence();
    is_last = atomicAdd(&finished_blocks, 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  if (!is_last) return;
  sum = 0;
  for (int i = threadIdx.x; i < gridDim.x; i += threads) sum += parts[i];
  sum = block_sum(sum);
  if (threadIdx.x == 0) parts[0] = sum;
}

int main() {
  const int blocks = 2048 * scale();
  const auto items = random_words(blocks * threads * items_per_thread);
  unsigned *input = to_device(items), *parts = to_device(std::vector<unsigned>(blocks));
  measure(4 * items.size(), [&] { reduce<<<blocks, threads>>>(input, items.size(), parts); });
  return to_host(parts, 1)[0] != std::accumulate(items.begin(), items.end(), 0u);
}
