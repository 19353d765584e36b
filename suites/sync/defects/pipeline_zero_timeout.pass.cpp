// libcu++ pipeline: consumer_wait_for with a duration of zero does not block.

// UNSUPPORTED: pre-sm-70
// KNOWN-DEFECT: zero-timeout-blocks run true
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "stages.h"
#include "rescue.h"

// The first thread consumes, and the last produces.
HD void returns_at_once(const Team& team) {
  post(team, 0);
  auto pipeline = cuda::make_pipeline(Group{team}, state_of<State<block_wide>>(team), 1);
  if (team.rank == 0) {
    CHECK(!pipeline.consumer_wait_for(microseconds(0)));
    post(team, 1);
  } else if (team.rank == team.size - 1 && !first_thread_returns(team)) {
    pipeline.producer_acquire();
    pipeline.producer_commit();
  }
  finish_together(team);
}

int main(int, char**) {
  in_scope(block_wide, returns_at_once);
  return verdict();
}
