// [atomics.ref.int]: every operation on a 32- or 64-bit integer matches plain arithmetic and touches nothing else.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(IntegerMinMax, cuda::atomic_ref<int, system_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic_ref<unsigned, system_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic_ref<long, system_wide>));
  check_model(SUBJECT(IntegerMinMax, cuda::atomic_ref<unsigned long, system_wide>));
  return verdict();
}
