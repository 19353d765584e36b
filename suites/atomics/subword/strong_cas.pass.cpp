// [atomics.ref.ops]: compare_exchange_strong never fails spuriously, however fast the rest of its word changes.

// UNSUPPORTED: pre-libcudacxx-2.8
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "neighbours.h"

typedef All<Load, CasStrong> Strong;

HD void every_attempt_succeeds(const Team& team, const Subject& subject) {
  const Seat seat(team, 4 / subject.size);
  const Object object = {subject, seat.word + seat.index * subject.size};
  team.sync();
  object.create(0);
  team.sync();
  Bits held = 0;
  for (unsigned round = 0; round < 8 * team.rounds; ++round) {
    const Bits random = mix(Bits(team.rank) << 32 | round), next = random & subject.mask();
    Bits expected = held;
    CHECK_FOR(subject.name,
              object.compare_exchange(op_cas_strong, expected, next, any_order(op_cas_strong, random), relaxed));
    CHECK_FOR(subject.name, expected == held);
    held = next;
  }
  CHECK_FOR(subject.name, object.load() == held);
}

int main(int, char**) {
  contend(every_attempt_succeeds, SUBJECT(Strong, cuda::std::atomic_ref<unsigned char>));
  contend(every_attempt_succeeds, SUBJECT(Strong, cuda::atomic_ref<signed char, block_wide>));
  contend(every_attempt_succeeds, SUBJECT(Strong, cuda::atomic_ref<short, device_wide>));
  return verdict();
}
