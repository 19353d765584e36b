// libcu++ make_pipeline: given each thread's role, it counts the producers itself, wherever they are in the group.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "stages.h"

// Every fourth thread produces.
template <class SharedState>
HD void streams(const Team& team) {
  const unsigned producers = team.size / 4;
  const bool produces = team.rank % 4 == 3;
  const cuda::pipeline_role role = produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer;
  auto pipeline = cuda::make_pipeline(Group{team}, state_of<SharedState>(team), role);
  play_role(team, pipeline, produces ? team.rank / 4 : producers, producers);
}

int main(int, char**) {
  IN_EACH_SCOPE(streams, State);
  return verdict();
}
