// libcu++ barrier: while an arrival is missing, a timed wait returns false, and not before its time.

// UNSUPPORTED: pre-sm-70, pre-libcudacxx-2.1
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "timed_waits.h"

HD void times_out(const Team& team) {
  const Shared<Barrier> barrier(team, first_object, 2);
  if (team.rank != 0) {
    return;
  }
  const Barrier::arrival_token token = barrier->arrive();
  ROLLED for (unsigned form = 0; form < form_count; ++form) {
    ROLLED for (int limit = -20; limit <= 20; limit += 20) {
      const Clock::time_point start = Clock::now();
      CHECK(!try_wait(*barrier, form, token, false, microseconds(limit)));
      CHECK(Clock::now() - start >= microseconds(limit));
    }
  }
}

int main(int, char**) {
  in_scope(block_wide, times_out);
  return verdict();
}
