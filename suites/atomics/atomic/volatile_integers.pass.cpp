// [atomics.types.int]: the volatile overloads do what the others do.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(IntegerMinMax, volatile cuda::atomic<int, device_wide>));
  check_model(SUBJECT(Integer, volatile cuda::std::atomic<unsigned short>));
  return verdict();
}
