// [atomics.types.operations]: structs and enumerations of 4 and 8 bytes keep every bit. The structs have no alignment
// and no == of their own.

#include "sequential.h"

enum Plain : int {};
enum class Scoped : unsigned long long {};

int main(int, char**) {
  check_model(SUBJECT(Access, cuda::std::atomic<Bytes<4>>));
  check_model(SUBJECT(Access, cuda::atomic<Bytes<8>, device_wide>));
  check_model(SUBJECT(Access, cuda::std::atomic<Plain>));
  check_model(SUBJECT(Access, cuda::atomic<Scoped, device_wide>));
  return verdict();
}
