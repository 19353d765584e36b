// [atomics.nonmembers]: each function orders memory as its member does, with and without _explicit.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"
#include "free_functions.h"

typedef All<FreeAddSub, FreeStore> FreeSums;

int main(int, char**) {
  CHECK_ORDERING(FreeInteger, cuda::std::atomic<int>);
  CHECK_ORDERING(FreeInteger, volatile cuda::std::atomic<int>);
  CHECK_ORDERING(FreeSums, cuda::std::atomic<int*>);
  CHECK_ORDERING(FreeSums, volatile cuda::std::atomic<int*>);
  return verdict();
}
