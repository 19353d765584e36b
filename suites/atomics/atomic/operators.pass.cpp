// [atomics.types.memop]: postfix operators return the old value, and all the others the new one.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(IntegerOperators, cuda::std::atomic<unsigned>));
  check_model(SUBJECT(IntegerOperators, volatile cuda::std::atomic<long>));
  check_model(SUBJECT(IntegerOperators, cuda::atomic<signed char, block_wide>));
  check_model(SUBJECT(IntegerOperators, volatile cuda::atomic<unsigned short, device_wide>));
  check_model(SUBJECT(FloatOperators, cuda::std::atomic<float>));
  check_model(SUBJECT(PointerOperators, cuda::std::atomic<double*>));
  return verdict();
}
