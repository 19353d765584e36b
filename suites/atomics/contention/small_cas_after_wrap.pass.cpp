// [atomics.types.operations]: compare-and-exchange on an 8-bit atomic stays exact while other threads wrap it round.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"

typedef All<Load, CasStrong, FetchAdd> Updates;

HD void mixed_increments(const Team& team, const Subject& subject) {
  const Object object = share(team, subject, 0);
  Bits added = 0;
  for (unsigned round = 0; round < 2 * team.rounds; ++round) {
    if (team.rank % 2) {
      // Adding 256 in two steps wraps, and often restores the value that another thread expects.
      object(op_add, 200, relaxed);
      object(op_add, 56, relaxed);
    } else {
      const Bits tried = object.load();
      Bits expected = tried;
      const bool won = object.compare_exchange(op_cas_strong, expected, (tried + 3) & 0xff, relaxed, relaxed);
      CHECK_FOR(subject.name, won == (expected == tried));
      added += won ? 3 : 0;
    }
  }
  const Bits total = sum(team, added);
  CHECK_FOR(subject.name, team.rank != 0 || object.load() == (total & 0xff));
}

int main(int, char**) {
  contend(mixed_increments, SUBJECT(Updates, cuda::std::atomic<unsigned char>));
  contend(mixed_increments, SUBJECT(Updates, cuda::atomic<unsigned char, block_wide>));
  return verdict();
}
