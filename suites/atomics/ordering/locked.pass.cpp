// [atomics.order]: types that are not lock-free publish plain data too.

// UNSUPPORTED: pre-sm-70, nvrtc && pre-libcudacxx-3.0
// ADDITIONAL_COMPILE_FLAGS(nvrtc): -device-int128
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"
#include "int128.h"

int main(int, char**) {
  CHECK_ORDERING(Access, cuda::atomic<Wide<3>, block_wide>);
  CHECK_ORDERING(Access, volatile cuda::atomic<Wide<3>, device_wide>);
  CHECK_ORDERING(Integer, cuda::atomic<Int128, device_wide>);
  CHECK_ORDERING(Access, cuda::std::atomic<Wide<4>>);
  return verdict();
}
