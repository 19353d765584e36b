// libcu++ barrier: wait_parity ends when the phase of that parity has, and acquires, even for a thread that did not
// arrive.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

// The last thread only watches.
template <class Barrier>
HD void follows_parity(const Team& team) {
  const unsigned members = team.size - 1;
  const Shared<Barrier> barrier(team, first_object, members);
  // The phase before the first counts as over.
  barrier->wait_parity(true);
  team.sync();
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    take_turns_to_lag(team, round);
    if (team.rank < members) {
      write_note(team, round);
      (void)barrier->arrive();
    }
    barrier->wait_parity(round % 2);
    check_notes(team, round, 0, members);
    team.sync();
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(follows_parity, cuda::barrier);
  return verdict();
}
