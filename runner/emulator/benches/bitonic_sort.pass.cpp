// A sorting network: the near exchanges in shared memory, and a launch for each far one.
#include "measure.h"

constexpr int threads = 256, tile = 2 * threads;

// Orders this thread's pair of keys, which lie `distance` apart. `first` is the index of keys[0] in the whole array.
__device__ void exchange(unsigned* keys, int first, int thread, int distance, int run) {
  const int low = 2 * thread - (thread & (distance - 1));
  const unsigned one = keys[low], other = keys[low + distance];
  if ((one > other) == (((first + low) & run) == 0)) keys[low] = other, keys[low + distance] = one;
}

__global__ void exchange_far(unsigned* keys, int distance, int run) {
  exchange(keys, 0, thread_in_grid(), distance, run);
}

__global__ void exchange_near(unsigned* keys, int distance, int run) {
  __shared__ unsigned own[tile];
  const int first = blockIdx.x * tile;
  for (int i = threadIdx.x; i < tile; i += threads) own[i] = keys[first + i];
  for (; distance > 0; distance /= 2) {
    __syncthreads();
    exchange(own, first, threadIdx.x, distance, run);
  }
  __syncthreads();
  for (int i = threadIdx.x; i < tile; i += threads) keys[first + i] = own[i];
}

int main() {
  int count = tile;
  while (count < (1 << 16) * scale()) count *= 2;
  auto expected = random_words(count);
  unsigned* keys = to_device(expected);
  measure(4 * count, [&] {
    for (int run = 2; run <= count; run *= 2) {
      int distance = run / 2;
      for (; distance > threads; distance /= 2) exchange_far<<<count / tile, threads>>>(keys, distance, run);
      exchange_near<<<count / tile, threads>>>(keys, distance, run);
    }
  });
  std::sort(expected.begin(), expected.end());
  return to_host(keys, count) != expected;
}
