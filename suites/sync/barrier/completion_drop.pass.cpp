// [thread.barrier.class]: with a completion function too, a thread that drops out is seen in its last phase and not
// awaited afterwards.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

// Checks every note, and answers with the number of the phase.
struct Completion {
  const Team team;
  unsigned phase;

  HD void operator()() noexcept {
    check_notes(team, phase, 0, team.size >> phase);
    *reinterpret_cast<unsigned*>(team.memory + plain_data) = ++phase;
  }
};

template <thread_scope Scope>
using Completing = cuda::barrier<Scope, Completion>;

// In each phase the upper half of those who are left drops out.
template <class Barrier>
HD void completes_as_it_shrinks(const Team& team) {
  const unsigned& phases_completed = *reinterpret_cast<unsigned*>(team.memory + plain_data);
  const Shared<Barrier> barrier(team, first_object, team.size, Completion{team, 0});
  ROLLED for (unsigned phase = 0; team.size >> phase != 0; ++phase) {
    write_note(team, phase);
    if (team.rank != 0 && team.rank >= team.size >> (phase + 1)) {
      barrier->arrive_and_drop();
      break;
    }
    barrier->arrive_and_wait();
    CHECK(phases_completed == phase + 1);
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(completes_as_it_shrinks, Completing);
  return verdict();
}
