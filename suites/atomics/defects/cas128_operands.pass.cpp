// libcu++ atomic_ref: a 16-byte compare-and-exchange compares with `expected` and stores `desired`.

// UNSUPPORTED: pre-libcudacxx-3.2, pre-ctk-12.4, pre-sm-90
// KNOWN-DEFECT: cas128-operands run !pre-libcudacxx-3.2 && pre-libcudacxx-3.3.3

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
#ifdef __CUDA_ARCH__
  check_model(SUBJECT(Cas, cuda::atomic_ref<Wide<4, 16>, block_wide>));
  check_model(SUBJECT(Cas, cuda::atomic_ref<Wide<4, 16>, device_wide>));
  check_model(SUBJECT(Cas, cuda::atomic_ref<Wide<4, 16>, system_wide>));
#endif
  return verdict();
}
