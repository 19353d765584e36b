// [thread.sema.cnt]: a semaphore with one permit admits one thread at a time, and each sees what the last one wrote.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "semaphores.h"

int main(int, char**) {
  IN_EACH_SCOPE(protects_counter, Binary);
  in_scope(system_wide, protects_counter<cuda::std::binary_semaphore>);
  IN_EACH_SCOPE(protects_counter, Counting);
  in_scope(system_wide, protects_counter<cuda::std::counting_semaphore<>>);
  return verdict();
}
