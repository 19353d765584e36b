// libcu++ fetch_min and fetch_max: they compare the value that an 8- or 16-bit atomic wrapped to.

// KNOWN-DEFECT: small-minmax-wrap run true

#include <cuda/atomic>

#include "check.h"

int main(int, char**) {
  auto& byte = make<cuda::atomic<unsigned char>>(255);
  byte.fetch_add(1);
  CHECK(byte.fetch_max(5) == 0);
  CHECK(byte.load() == 5);

  auto& half = make<cuda::atomic<short>>(-32768);
  half.fetch_sub(1);
  CHECK(half.fetch_min(5) == 32767);
  CHECK(half.load() == 5);
  return verdict();
}
