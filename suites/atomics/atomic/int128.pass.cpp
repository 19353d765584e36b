// [atomics.types.int]: 128-bit arithmetic carries between the halves.

// UNSUPPORTED: pre-sm-70, nvrtc && pre-libcudacxx-3.0
// ADDITIONAL_COMPILE_FLAGS(nvrtc): -device-int128

#include <cuda/atomic>

#include "int128.h"

int main(int, char**) {
  check_arithmetic_128<Int128>(make<cuda::std::atomic<Int128>>(0));
  check_arithmetic_128<Uint128>(make<cuda::atomic<Uint128, device_wide>>(0));
  return verdict();
}
