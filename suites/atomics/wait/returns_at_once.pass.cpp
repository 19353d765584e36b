// [atomics.types.operations]: wait returns without a notification when the value already differs, and neither it nor
// notify changes the value.

// UNSUPPORTED: pre-sm-70

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(Waiting, cuda::std::atomic<bool>));
  check_model(SUBJECT(Waiting, cuda::atomic<double, device_wide>));
  return verdict();
}
