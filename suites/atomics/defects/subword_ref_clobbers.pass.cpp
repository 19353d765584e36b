// [atomics.ref.int]: an 8-bit atomic_ref that compiles changes only its own byte.

// UNSUPPORTED: pre-libcudacxx-2.7
// KNOWN-DEFECT: subword-ref-clobbers run libcudacxx-2.7

#include <cuda/atomic>

#include "check.h"

int main(int, char**) {
  unsigned char* const bytes = arena();
  fill(bytes, 8, 0xff);
  CHECK(cuda::std::atomic_ref<unsigned char>(bytes[0]).fetch_add(1) == 0xff);
  for (int i = 0; i < 8; ++i) {
    CHECK(bytes[i] == (i == 0 ? 0 : 0xff));
  }
  return verdict();
}
