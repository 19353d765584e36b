// [atomics.types.operations]: structs of 4 and 8 bytes keep every bit, with no alignment and no == of their own.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(Access, cuda::std::atomic<Bytes<4>>));
  check_model(SUBJECT(Access, cuda::atomic<Bytes<8>, device_wide>));
  return verdict();
}
