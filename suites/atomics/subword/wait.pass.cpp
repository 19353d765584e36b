// [atomics.wait]: a wait on one byte or half does not end when its neighbours change.

// UNSUPPORTED: pre-libcudacxx-2.8, pre-sm-70
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "waiting.h"

HD void change_neighbours(const Object& object) {
  for (unsigned i = object.subject.size; i < 4; ++i) {
    volatile unsigned char& neighbour = static_cast<unsigned char*>(object.address)[i];
    neighbour = neighbour + 1;
  }
  object(op_notify_all, 0, relaxed);
}

HD void ignores_neighbours(const Team& team, const Subject& subject) {
  blocks_between(team, subject, subject.mask(), subject.mask() ^ subject.top_bit(), change_neighbours);
}

int main(int, char**) {
  contend(ignores_neighbours, SUBJECT(Waiting, cuda::std::atomic_ref<signed char>));
  contend(ignores_neighbours, SUBJECT(Waiting, cuda::atomic_ref<unsigned short, block_wide>));
  return verdict();
}
