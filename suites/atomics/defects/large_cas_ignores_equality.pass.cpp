// [atomics.types.operations]: compare-and-exchange compares representations, whatever a large struct's operator==
// says.

// UNSUPPORTED: pre-sm-70
// KNOWN-DEFECT: large-cas-needs-equality run true

#include <cuda/atomic>

#include "check.h"

struct Entry {
  long long key, version;
  HD bool operator==(const Entry& other) const { return key == other.key; }
};

int main(int, char**) {
  auto& a = make<cuda::std::atomic<Entry>>(Entry{1, 2});
  Entry expected = {1, 9};
  CHECK(!a.compare_exchange_strong(expected, Entry{3, 4}));
  CHECK(expected.version == 2);
  return verdict();
}
