// libcu++ barrier: a timed wait with no time left tests the phase once, and acquires if it is over.

// UNSUPPORTED: pre-sm-70, pre-libcudacxx-2.1
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "timed_waits.h"

HD void polls(const Team& team) {
  const Shared<Barrier> barrier(team, first_object, team.size);
  ROLLED for (unsigned form = 0; form < form_count; ++form) {
    take_turns_to_lag(team, form);
    write_note(team, form);
    const Barrier::arrival_token token = barrier->arrive();
    while (!try_wait(*barrier, form, token, form % 2, microseconds(-int(team.rank % 2)))) {
      let_others_run();
    }
    check_notes(team, form);
    team.sync();
  }
}

int main(int, char**) {
  in_scope(block_wide, polls);
  return verdict();
}
