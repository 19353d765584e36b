// libcu++ pipeline::quit: the thread that releases the shared state does so after every other thread's last use of it.

// REQUIRES: emulator
// UNSUPPORTED: pre-sm-70
// KNOWN-DEFECT: pipeline-quit-unordered run true
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "stages.h"

__device__ void releases_last(const Team& team) {
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    auto pipeline = cuda::make_pipeline(Group{team}, state_of<State<block_wide>>(team));
    produce_batch(team, pipeline, 0, team.rank, team.size);
    consume_batch(team, pipeline, 0);
    // A vote brings the lanes to quit together, and orders no memory.
    CHECK(__all_sync(~0u >> (32 - team.size), true));
    if (pipeline.quit()) {
      memset(team.memory, 0xa5, sizeof(State<block_wide>));
    }
  }
}

int main(int, char**) {
#ifdef __CUDA_ARCH__
  in_scope(block_wide, releases_last);
#endif
  return verdict();
}
