// libcu++ barrier: a timed wait for a phase that is over returns true.

// UNSUPPORTED: pre-sm-70, pre-libcudacxx-2.1
// KNOWN-DEFECT: barrier-timed-wait run libcudacxx-3.2.0 && !pre-sm-90
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "timed_waits.h"

HD void sees_ended_phase(const Team& team) {
  const Shared<Barrier> barrier(team, first_object, 1);
  ROLLED for (unsigned form = 0; team.rank == 0 && form < form_count; ++form) {
    CHECK(try_wait(*barrier, form, barrier->arrive(), form % 2, microseconds(50)));
  }
}

int main(int, char**) {
  in_scope(block_wide, sees_ended_phase);
  return verdict();
}
