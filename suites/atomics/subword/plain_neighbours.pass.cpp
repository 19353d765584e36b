// [intro.memory]: the bytes beside an atomic_ref may be written without atomics, and no such write is undone.

// UNSUPPORTED: pre-libcudacxx-2.8
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "neighbours.h"

typedef All<LoadStore, Exchange, CasStrong> Updates;

HD void beside_plain_bytes(const Team& team, const Subject& subject) {
  const Seat seat(team, 4 / subject.size);
  for (unsigned atomic_seat = 0; atomic_seat < 4 / subject.size; ++atomic_seat) {
    Tracked tracked = {{subject, seat.word + seat.index * subject.size}, 0, team.rank, false};
    volatile unsigned char& plain = seat.word[seat.index * subject.size];
    team.sync();
    tracked.create(0);
    team.sync();
    for (unsigned round = 0; round < 2 * team.rounds; ++round) {
      if (seat.index == atomic_seat) {
        random_step(tracked, ordinary_values);
      } else {
        for (unsigned write = 8 * round; write < 8 * round + 8; ++write) {
          CHECK_FOR(subject.name, plain == (write & 0xff));
          plain = (write + 1) & 0xff;
        }
      }
    }
  }
}

int main(int, char**) {
  contend(beside_plain_bytes, SUBJECT(Updates, cuda::std::atomic_ref<unsigned char>));
  contend(beside_plain_bytes, SUBJECT(Updates, cuda::atomic_ref<short, block_wide>));
  return verdict();
}
