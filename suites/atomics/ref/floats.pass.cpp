// [atomics.ref.float]: arithmetic, minimum and maximum on a plain float or double.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(Arithmetic, cuda::std::atomic_ref<float>));
  check_model(SUBJECT(Arithmetic, cuda::atomic_ref<double, thread_wide>));
  check_model(SUBJECT(MinMax, cuda::atomic_ref<float, device_wide>));
  return verdict();
}
