// [atomics.types.operations]: structs and enumerations of 1 to 3 bytes keep every bit.

// KNOWN-DEFECT: small-struct-rejected compile pre-libcudacxx-2.2

#include <cuda/atomic>

#include "sequential.h"

enum class Small : short {};

int main(int, char**) {
  check_model(SUBJECT(Access, cuda::std::atomic<Bytes<1>>));
  check_model(SUBJECT(Access, cuda::atomic<Bytes<3>, block_wide>));
  check_model(SUBJECT(Access, cuda::atomic<Small, device_wide>));
  return verdict();
}
