// [atomics.types.int]: the character types are integers too.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(Arithmetic, cuda::std::atomic<char>));
  check_model(SUBJECT(AddSub, cuda::std::atomic<char16_t>));
  check_model(SUBJECT(Bitwise, cuda::std::atomic<char32_t>));
  check_model(SUBJECT(AddSub, cuda::std::atomic<wchar_t>));
  return verdict();
}
