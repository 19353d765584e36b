// All threads add to the same few counters.
#include "measure.h"

constexpr int threads = 256, rounds = 20'000, counters = 8;

__global__ void add(unsigned* sums) {
  for (int round = 0; round < rounds; ++round) atomicAdd(&sums[round % counters], round);
}

int main() {
  std::vector<unsigned> expected(counters);
  unsigned* sums = to_device(expected);
  measure(4 * counters, [&] { add<<<scale(), threads>>>(sums); });
  for (unsigned round = 0; round < rounds; ++round) expected[round % counters] += round * threads * scale();
  return to_host(sums, counters) != expected;
}
