// Thrust's sort: warp operations and look-back.
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include "measure.h"

int main() {
  auto keys = random_words(1'000'000 * scale());
  unsigned* sorted = to_device(keys);
  measure(8 * keys.size(), [&] { thrust::sort(thrust::device, sorted, sorted + keys.size()); });
  std::sort(keys.begin(), keys.end());
  return to_host(sorted, keys.size()) != keys;
}
