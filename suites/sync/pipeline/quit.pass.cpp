// libcu++ pipeline::quit: exactly one thread is told that it has released the shared state, and that thread may then
// reuse the memory.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "stages.h"

template <class SharedState>
HD void one_releases(const Team& team) {
  ROLLED for (unsigned round = 0; round < 4 * rounds; ++round) {
    auto pipeline = cuda::make_pipeline(Group{team}, state_of<SharedState>(team));
    produce_batch(team, pipeline, 0, team.rank, team.size);
    consume_batch(team, pipeline, 0);
    // The last to quit is then not the last to release the stage, which would have acquired from all the others.
    take_turns_to_lag(team, round % rounds);
#ifdef __CUDA_ARCH__
    // Within a warp, quit has the defect pipeline-quit-unordered.
    __syncwarp();
#endif
    const bool released = pipeline.quit();
    if (released) {
      memset(team.memory, 0xa5, sizeof(SharedState));
    }
    const Bits releases = sum(team, released);
    CHECK(team.rank != 0 || releases == 1);
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(one_releases, State);
  return verdict();
}
