// libcu++ atomic_ref: a 128-bit integer has every fetch operation from sm_90, on the device only.

// UNSUPPORTED: pre-libcudacxx-3.2, pre-ctk-12.4, pre-sm-90
// ADDITIONAL_COMPILE_FLAGS(nvrtc): -device-int128
// KNOWN-DEFECT: cas128-operands run !pre-libcudacxx-3.2 && pre-libcudacxx-3.3.3

#include <cuda/atomic>

#include "int128.h"

int main(int, char**) {
#ifdef __CUDA_ARCH__
  const cuda::atomic_ref<Int128, device_wide> with_sign(make<Int128>(0));
  check_arithmetic_128<Int128>(with_sign);
  check_min_max_128<Int128>(with_sign);
  const cuda::atomic_ref<Uint128, block_wide> without_sign(*reinterpret_cast<Uint128*>(shared_arena()));
  check_min_max_128<Uint128>(without_sign);
#endif
  return verdict();
}
