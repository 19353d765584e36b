// [atomics.types.int]: 128-bit arithmetic, which is not lock-free, loses no update.

// UNSUPPORTED: pre-sm-70, nvrtc && pre-libcudacxx-3.0
// ADDITIONAL_COMPILE_FLAGS(nvrtc): -device-int128
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "int128.h"
#include "scenarios.h"

typedef All<Bitwise, FetchAdd, FetchSub> Updates;

int main(int, char**) {
  const Subject subject = SUBJECT(Updates, cuda::atomic<Int128, device_wide>);
  contend(unique_tickets, subject);
  contend(bits_stay_owned, subject);
  return verdict();
}
