// [thread.barrier.class]: arrive does not block, and publishes even for a thread that never waits. A wait for a phase
// that is over returns.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

// The first half of the team writes and only arrives.
template <class Barrier>
HD void arrives_apart(const Team& team) {
  const unsigned writers = team.size / 2;
  const Shared<Barrier> barrier(team, first_object, team.size);
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    if (team.rank < writers) {
      write_note(team, round);
      (void)barrier->arrive();
    } else {
      auto token = barrier->arrive();
      take_turns_to_lag(team, round);
      barrier->wait(cuda::std::move(token));
      check_notes(team, round, 0, writers);
    }
    team.sync();
  }
}

template <class Barrier>
HD void does_not_block(const Team& team) {
  const Shared<Barrier> barrier(team, first_object, 2);
  if (team.rank == 0) {
    (void)barrier->arrive();
  }
  team.sync();
  if (team.rank == team.size - 1) {
    barrier->arrive_and_wait();
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(arrives_apart, cuda::barrier);
  IN_EACH_SCOPE(does_not_block, cuda::barrier);
  return verdict();
}
