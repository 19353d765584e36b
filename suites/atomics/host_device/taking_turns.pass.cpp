// libcu++: an atomic in managed memory has one representation, so the host and the device can each carry on from what
// the other left.

// HARNESS: none
// UNSUPPORTED: pre-sm-70

#include <cuda/atomic>

#include "host_device.h"
#include "sequential.h"

HD void take_turns(const Team& team, const Subject& subject) {
  const Object object = share(team, subject, 0);
  Tracked& model = *reinterpret_cast<Tracked*>(team.memory + sizeof(Arena) / 2);
  for (unsigned turn = 0; turn < 8; ++turn) {
    if (team.rank == turn % 2) {
      Tracked mine = {object, turn ? model.value : 0, turn, turn ? model.wrapped : false};
      for (int i = 0; i < 50; ++i) {
        random_step(mine, ordinary_values);
      }
      new (At{&model}) Tracked(mine);
    }
    team.sync();
  }
}

HD void on_both_sides(const Team& team) {
  take_turns(team, SUBJECT(Integer, cuda::std::atomic<short>));
  take_turns(team, SUBJECT(AddSub, cuda::std::atomic<float>));
  take_turns(team, SUBJECT(AddSub, cuda::std::atomic<int*>));
}

int main(int, char**) { return run_on_both_sides(managed_memory); }
