// [intro.memory], [atomics.ref.int]: two bytes and a 16-bit integer share a word, each with its own thread.

// UNSUPPORTED: pre-libcudacxx-2.8
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "neighbours.h"

typedef All<LoadStore, CasStrong, FetchAdd> Updates;

HD void bytes_beside_half(const Team& team, const Subject& byte) {
  const Subject half = SUBJECT(Updates, cuda::atomic_ref<short, device_wide>);
  const Seat seat(team, 3);
  for (unsigned half_offset = 0; half_offset <= 2; half_offset += 2) {
    const bool has_half = seat.index == 2;
    keep_own_object(
        team, Object{has_half ? half : byte, seat.word + (has_half ? half_offset : 2 - half_offset + seat.index)});
  }
}

int main(int, char**) {
  contend(bytes_beside_half, SUBJECT(Updates, cuda::atomic_ref<unsigned char, device_wide>));
  return verdict();
}
