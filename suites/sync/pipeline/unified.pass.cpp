// libcu++ pipeline: when every thread produces and consumes, a batch is whole once consumer_wait returns, and its stage
// is not reused until all have released it.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "stages.h"

template <class SharedState>
HD void streams(const Team& team) {
  auto pipeline = cuda::make_pipeline(Group{team}, state_of<SharedState>(team));
  ROLLED for (unsigned batch = 0; batch <= batch_count; ++batch) {
    take_turns_to_lag(team, batch);
    if (batch < batch_count) {
      produce_batch(team, pipeline, batch, team.rank, team.size);
    }
    if (batch > 0) {
      consume_batch(team, pipeline, batch - 1);
    }
  }
  finish_together(team);
}

int main(int, char**) {
  IN_EACH_SCOPE(streams, State);
  return verdict();
}
