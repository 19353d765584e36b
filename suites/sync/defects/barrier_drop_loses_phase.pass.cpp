// [thread.barrier.class]: a barrier goes on working when the others run ahead of a thread that is dropping out.

// REQUIRES: emulator
// UNSUPPORTED: pre-sm-70, pre-libcudacxx-2.1
// KNOWN-DEFECT: barrier-drop-loses-phase run true
// LAUNCH: blocks=4 threads=64

#include "sync.h"

// It takes a lucky schedule, so there are many trials. The last wait is timed, since the others would hang.
HD void outruns_dropper(const Team& team) {
  ROLLED for (unsigned trial = 0; trial < 200; ++trial) {
    const Shared<cuda::barrier<block_wide>> barrier(team, first_object, 2);
    if (team.rank == 0) {
      barrier->arrive_and_wait();
      barrier->arrive_and_wait();
    } else if (team.rank == 1) {
      ROLLED for (unsigned delay = 0; delay < trial % 8; ++delay) { post(team, delay); }
      barrier->arrive_and_drop();
    }
    team.sync();
    CHECK(team.rank != 0 || barrier->try_wait_for(barrier->arrive(), microseconds(0)));
  }
}

int main(int, char**) {
  in_scope(block_wide, outruns_dropper);
  return verdict();
}
