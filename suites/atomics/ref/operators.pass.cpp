// [atomics.ref.memop]: postfix operators return the old value, and all the others the new one, on a const atomic_ref
// too.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(IntegerOperators, cuda::std::atomic_ref<unsigned>));
  check_model(SUBJECT(IntegerOperators, cuda::atomic_ref<long, device_wide>));
  check_model(SUBJECT(FloatOperators, cuda::std::atomic_ref<double>));
  check_model(SUBJECT(PointerOperators, cuda::atomic_ref<int*, block_wide>));
  return verdict();
}
