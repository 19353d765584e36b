// [atomics.wait]: a wait that ends has acquired the new value, however long it waited.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"
#include "free_functions.h"

SPELLING(EitherWait, op_wait, x.order == seq_cst ? a.wait(x.value) : a.wait(x.value, x.order));
typedef All<LoadStore, EitherWait, NotifyAll> Waits;

// A wait polls in several stages, and each must acquire. The delays sweep the store across them.
HD void acquires_after_any_delay(const Team& team, const Subject& subject) {
  const unsigned pairs = team.size / 2 < 16 ? team.size / 2 : 16;
  const bool writes = team.rank < pairs, waits = team.rank >= team.size - pairs;
  const unsigned pair = writes ? team.rank : (team.size - 1 - team.rank) % pairs;
  Parcel& parcel = reinterpret_cast<Parcel*>(team.memory)[pair];
  const Object object = {subject, parcel.object};
  ROLLED for (unsigned delay = 1; delay <= 32; ++delay) {
    team.sync();
    if (writes) {
      object.create(0);
    }
    team.sync();
    if (writes) {
      ROLLED for (unsigned poll = 0; poll < delay; ++poll) { object.load(); }
      parcel.data = delay;
      object(op_store, 1, release);
      object(op_notify_all, 0, relaxed);
    } else if (waits) {
      object(op_wait, 0, acquire);
      CHECK_FOR(subject.name, parcel.data == delay);
    }
  }
}

int main(int, char**) {
  CHECK_ORDERING(Waits, cuda::atomic<int, block_wide>);
  CHECK_ORDERING(Waits, cuda::atomic<int, device_wide>);
  CHECK_ORDERING(FreeWaiting, cuda::std::atomic<long>);
  CHECK_ORDERING(FreeWaiting, volatile cuda::std::atomic<long>);
  contend(acquires_after_any_delay, SUBJECT(Waits, cuda::atomic<int, device_wide>));
  return verdict();
}
