// [atomics.types.generic]: any trivially copyable type will do, also one of 5, 6 or 7 bytes.

// KNOWN-DEFECT: odd-size-alignment compile true

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(Access, cuda::std::atomic<Bytes<5>>));
  check_model(SUBJECT(Access, cuda::std::atomic<Bytes<6>>));
  check_model(SUBJECT(Access, cuda::std::atomic<Bytes<7>>));
  return verdict();
}
