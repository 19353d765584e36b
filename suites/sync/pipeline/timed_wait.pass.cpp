// libcu++ pipeline: a timed consumer wait returns false, and not before its time, while its batch is not committed.
// It returns true once that is whole.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "stages.h"

template <class SharedState>
HD void waits_in_time(const Team& team) {
  const microseconds limit(20);
  auto pipeline = cuda::make_pipeline(Group{team}, state_of<SharedState>(team), 1);
  if (team.rank == 1) {
    // Long enough that a wait which gives up after a few polls is too short.
    const microseconds long_limit(500);
    const Clock::time_point start = Clock::now();
    CHECK(!pipeline.consumer_wait_for(long_limit));
    CHECK(Clock::now() - start >= long_limit);
    const Clock::time_point deadline = Clock::now() + long_limit;
    CHECK(!pipeline.consumer_wait_until(deadline));
    CHECK(Clock::now() >= deadline);
  }
  team.sync();
  ROLLED for (unsigned batch = 0; batch < batch_count; ++batch) {
    if (team.rank == 0) {
      produce_batch(team, pipeline, batch, 0, 1);
      continue;
    }
    while (!(batch % 2 ? pipeline.consumer_wait_for(limit) : pipeline.consumer_wait_until(Clock::now() + limit))) {
    }
    check_copy(stage_of(team, batch), offset_of(batch), batch_size);
    pipeline.consumer_release();
  }
  finish_together(team);
}

int main(int, char**) {
  in_scope(block_wide, waits_in_time<State<block_wide>>);
  in_scope(device_wide, waits_in_time<State<device_wide>>);
  return verdict();
}
