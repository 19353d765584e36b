// libcu++ atomic_ref: 16-byte operations are single atomic steps, on the device only.

// UNSUPPORTED: pre-libcudacxx-3.2, pre-ctk-12.4, pre-sm-90
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

typedef All<LoadStore, Exchange> Updates;

int main(int, char**) {
#ifdef __CUDA_ARCH__
  const Subject subject = SUBJECT(Updates, cuda::atomic_ref<Wide<4, 16>, device_wide>);
  contend(never_torn, subject);
  contend(tokens_conserved, subject);
#endif
  return verdict();
}
