// [atomics.nonmembers]: each function does what its member does, with and without _explicit.

#include "free_functions.h"
#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(FreeInteger, cuda::std::atomic<int>));
  check_model(SUBJECT(FreeInteger, volatile cuda::std::atomic<unsigned long>));
  check_model(SUBJECT(FreeAddSub, cuda::std::atomic<int*>));
  check_model(SUBJECT(FreeAddSub, volatile cuda::std::atomic<Bytes<3>*>));
  check_model(SUBJECT(FreeAddSub, cuda::std::atomic<double>));
  return verdict();
}
