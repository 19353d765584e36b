// [atomics.order], libcu++ atomic_ref: 16-byte loads, stores and exchanges publish plain data, on the device only.

// UNSUPPORTED: pre-libcudacxx-3.2, pre-ctk-12.4, pre-sm-90
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"

typedef All<LoadStore, Exchange> Swaps;

int main(int, char**) {
#ifdef __CUDA_ARCH__
  contend(orders_memory, SUBJECT(Swaps, cuda::atomic_ref<Wide<4, 16>, block_wide>));
  contend(orders_memory, SUBJECT(Swaps, cuda::atomic_ref<Wide<4, 16>, device_wide>));
  contend(orders_memory, SUBJECT(Swaps, cuda::atomic_ref<Wide<4, 16>, system_wide>));
#endif
  return verdict();
}
