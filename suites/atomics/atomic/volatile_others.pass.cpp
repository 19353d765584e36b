// [atomics.types.float], [atomics.types.pointer], [atomics.types.operations]: the volatile overloads do what the
// others do.

// UNSUPPORTED: pre-sm-70

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(AddSub, volatile cuda::std::atomic<double>));
  check_model(SUBJECT(MinMax, volatile cuda::atomic<float, device_wide>));
  check_model(SUBJECT(AddSub, volatile cuda::std::atomic<short*>));
  check_model(SUBJECT(Access, volatile cuda::std::atomic<Wide<4>>));
  return verdict();
}
