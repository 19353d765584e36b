// [thread.barrier.class]: the completion function runs once in each phase. It sees what every thread wrote before it
// arrived, and every waiter sees what it wrote.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"

// Checks every note, and answers with the number of the phase.
struct Completion {
  const Team team;
  unsigned phase;

  HD void operator()() noexcept {
    check_notes(team, phase, 0, team.size);
    *reinterpret_cast<unsigned*>(team.memory + plain_data) = ++phase;
  }
};

template <thread_scope Scope>
using Completing = cuda::barrier<Scope, Completion>;

template <class Barrier>
HD void completes(const Team& team) {
  const unsigned& phases_completed = *reinterpret_cast<unsigned*>(team.memory + plain_data);
  const Shared<Barrier> barrier(team, first_object, team.size, Completion{team, 0});
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    take_turns_to_lag(team, round);
    write_note(team, round);
    barrier->arrive_and_wait();
    CHECK(phases_completed == round + 1);
  }
}

int main(int, char**) {
  IN_EACH_SCOPE(completes, Completing);
  in_scope(system_wide, completes<cuda::std::barrier<Completion>>);
  return verdict();
}
