// libcu++ pipeline: the destructor quits, and every thread of the group owns the shared state, whatever its role.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "stages.h"

enum Partition { unified, by_count, by_role, partition_count };

template <thread_scope Scope>
HD cuda::pipeline<Scope> join(const Team& team, unsigned partition) {
  const Group group = {team};
  State<Scope>* const state = state_of<State<Scope>>(team);
  switch (partition) {
    case unified:
      return cuda::make_pipeline(group, state);
    case by_count:
      return cuda::make_pipeline(group, state, 1);
    default:
      return cuda::make_pipeline(group, state,
                                 team.rank == 0 ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  }
}

// The last thread quits once all the others have destroyed their pipelines.
template <thread_scope Scope>
HD void outlives_others(const Team& team) {
  typedef cuda::pipeline<Scope> Pipeline;
  const bool is_last = team.rank == team.size - 1;
  ROLLED for (unsigned partition = 0; partition < partition_count; ++partition) {
    // A GPU's threads must all reach the same team.sync(), so the pipeline's life cannot be a block of code.
    alignas(Pipeline) unsigned char place[sizeof(Pipeline)];
    Pipeline* const pipeline = new (At{place}) Pipeline(join<Scope>(team, partition));
    if (!is_last) {
      pipeline->~Pipeline();
    }
    team.sync();
    if (is_last) {
      CHECK(pipeline->quit());
      pipeline->~Pipeline();
    }
  }
}

int main(int, char**) {
  in_scope(block_wide, outlives_others<block_wide>);
  in_scope(system_wide, outlives_others<system_wide>);
  return verdict();
}
