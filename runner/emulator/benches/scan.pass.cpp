// Thrust's scan: memory traffic.
#include <thrust/execution_policy.h>
#include <thrust/scan.h>
#include <numeric>
#include "measure.h"

int main() {
  auto items = random_words(4'000'000 * scale());
  unsigned* sums = to_device(items);
  measure(4 * items.size(), [&] { thrust::inclusive_scan(thrust::device, sums, sums + items.size(), sums); });
  std::partial_sum(items.begin(), items.end(), items.begin());
  return to_host(sums, items.size()) != items;
}
