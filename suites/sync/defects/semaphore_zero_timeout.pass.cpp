// [thread.sema.cnt]: try_acquire_for with a duration of zero does not block.

// UNSUPPORTED: pre-sm-70
// KNOWN-DEFECT: zero-timeout-blocks run true
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "rescue.h"

HD void returns_at_once(const Team& team) {
  post(team, 0);
  const Shared<cuda::binary_semaphore<block_wide>> semaphore(team, first_object, 0);
  if (team.rank == 0) {
    CHECK(!semaphore->try_acquire_for(microseconds(0)));
    post(team, 1);
  } else if (team.rank == team.size - 1 && !first_thread_returns(team)) {
    semaphore->release();
  }
}

int main(int, char**) {
  in_scope(block_wide, returns_at_once);
  return verdict();
}
