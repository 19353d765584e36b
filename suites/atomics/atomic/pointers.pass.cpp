// [atomics.types.pointer]: arithmetic moves by whole elements, in both directions and by more than 32 bits. Pointers
// that have no arithmetic still have the other operations.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(Arithmetic, cuda::std::atomic<int*>));
  check_model(SUBJECT(AddSub, cuda::atomic<const Bytes<7>*, block_wide>));
  check_model(SUBJECT(Access, cuda::std::atomic<void*>));
  check_model(SUBJECT(Access, cuda::std::atomic<void (*)()>));
  return verdict();
}
