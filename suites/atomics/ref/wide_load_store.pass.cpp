// libcu++ atomic_ref: a 16-byte object has load and store from sm_70, on the device only.

// UNSUPPORTED: pre-libcudacxx-3.2, pre-ctk-12.4, pre-sm-70

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
#ifdef __CUDA_ARCH__
  check_model(SUBJECT(LoadStore, cuda::atomic_ref<Wide<4, 16>, block_wide>));
  check_model(SUBJECT(LoadStore, cuda::atomic_ref<Wide<4, 16>, device_wide>));
  check_model(SUBJECT(LoadStore, cuda::atomic_ref<Wide<4, 16>, system_wide>));
#endif
  return verdict();
}
