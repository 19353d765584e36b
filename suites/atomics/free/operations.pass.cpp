// [atomics.nonmembers]: each function does what its member does, with and without _explicit.

#include <cuda/atomic>

#include "free_functions.h"
#include "sequential.h"

// After a wrap, an 8-bit atomic tells a strong compare-and-exchange from a weak one.
typedef All<FreeAddSub, FreeCasStrong> StrongAfterWrap;

int main(int, char**) {
  check_model(SUBJECT(FreeInteger, cuda::std::atomic<int>));
  check_model(SUBJECT(FreeInteger, volatile cuda::std::atomic<unsigned long>));
  check_model(SUBJECT(FreeAddSub, cuda::std::atomic<int*>));
  check_model(SUBJECT(FreeAddSub, volatile cuda::std::atomic<Bytes<3>*>));
  check_model(SUBJECT(FreeAddSub, cuda::std::atomic<double>));
  check_model(SUBJECT(StrongAfterWrap, cuda::std::atomic<unsigned char>));
  check_model(SUBJECT(StrongAfterWrap, volatile cuda::std::atomic<unsigned char>));
  return verdict();
}
