// Counts keys in a table with open addressing: compare-and-swap at scattered places.
#include <map>
#include "measure.h"

__global__ void insert(const unsigned* items, unsigned* keys, unsigned* counts, unsigned slots) {
  const unsigned key = items[thread_in_grid()];
  for (unsigned slot = key * 2654435761u % slots;; slot = (slot + 1) % slots) {
    const unsigned found = atomicCAS(&keys[slot], 0, key);
    if (found != 0 && found != key) continue;
    atomicAdd(&counts[slot], 1);
    return;
  }
}

int main() {
  auto items = random_words((1 << 19) * scale());
  const unsigned slots = items.size();
  std::map<unsigned, unsigned> expected, found;
  for (unsigned& item : items) ++expected[item = 1 + 7919 * (item % (slots / 2))];
  const std::vector<unsigned> zeroes(slots);
  unsigned *input = to_device(items), *keys = to_device(zeroes), *counts = to_device(zeroes);
  measure(12 * items.size(), [&] { insert<<<items.size() / 256, 256>>>(input, keys, counts, slots); });
  const auto all_keys = to_host(keys, slots), all_counts = to_host(counts, slots);
  for (unsigned slot = 0; slot < slots; ++slot)
    if (all_keys[slot] != 0) found[all_keys[slot]] = all_counts[slot];
  return found != expected;
}
