// libcu++ fetch_min and fetch_max: every integer atomic has them, the 128-bit ones too.

// UNSUPPORTED: pre-sm-70, nvrtc && pre-libcudacxx-3.0
// ADDITIONAL_COMPILE_FLAGS(nvrtc): -device-int128
// KNOWN-DEFECT: large-minmax-missing compile true

#include <cuda/atomic>

#include "int128.h"

int main(int, char**) {
  check_min_max_128<Int128>(make<cuda::atomic<Int128>>(0));
  return verdict();
}
