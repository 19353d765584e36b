// libcu++ make_pipeline: given a count of producers, a batch waits for that many, and a stage for all the other
// threads.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "stages.h"

template <class SharedState>
HD void streams(const Team& team) {
  const unsigned producers = team.size / 4;
  auto pipeline = cuda::make_pipeline(Group{team}, state_of<SharedState>(team), producers);
  play_role(team, pipeline, team.rank, producers);
}

int main(int, char**) {
  IN_EACH_SCOPE(streams, State);
  return verdict();
}
