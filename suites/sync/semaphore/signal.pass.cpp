// [thread.sema.cnt]: one thread may release what another acquires, and that publishes its writes.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "semaphores.h"

int main(int, char**) {
  IN_EACH_SCOPE(signals, Binary);
  IN_EACH_SCOPE(signals, Counting);
  return verdict();
}
