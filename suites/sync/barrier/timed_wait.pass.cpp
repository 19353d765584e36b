// libcu++ barrier: a timed wait that returns true has acquired, as wait has.

// UNSUPPORTED: pre-sm-70, pre-libcudacxx-2.1
// KNOWN-DEFECT: barrier-timed-wait run libcudacxx-3.2.0 && !pre-sm-90
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "timed_waits.h"

HD void acquires_in_time(const Team& team) {
  const Shared<Barrier> barrier(team, first_object, team.size);
  ROLLED for (unsigned form = 0; form < form_count; ++form) {
    take_turns_to_lag(team, form);
    write_note(team, form);
    const Barrier::arrival_token token = barrier->arrive();
    // A GPU may set the whole kernel aside for longer than one wait.
    bool ended = false;
    ROLLED for (int attempt = 0; attempt < 4 && !ended; ++attempt) {
      ended = try_wait(*barrier, form, token, form % 2, microseconds(500));
    }
    CHECK(ended);
    if (ended) {
      check_notes(team, form);
    }
    team.sync();
  }
}

int main(int, char**) {
  in_scope(block_wide, acquires_in_time);
  return verdict();
}
