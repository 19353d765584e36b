// [atomics.order], [atomics.fences]: two host threads that each write one counter and then read the other's, with
// seq_cst, cannot both miss the other's write.

// UNSUPPORTED: nvrtc
// ADDITIONAL_COMPILE_OPTIONS_HOST: -O2

#include "contend.h"

typedef cuda::std::atomic<unsigned> Counter;

constexpr unsigned steps = 200000;
struct alignas(128) Side {
  Counter counter;
  unsigned seen[steps + 1];
} sides[2];

void write_then_read(Side& mine, const Side& other, bool by_fence) {
  for (unsigned step = 1; step <= steps; ++step) {
    if (by_fence) {
      mine.counter.store(step, relaxed);
      cuda::std::atomic_thread_fence(seq_cst);
      mine.seen[step] = other.counter.load(relaxed);
    } else {
      mine.counter.store(step);
      mine.seen[step] = other.counter.load();
    }
  }
}

void race(const Team& team, const Subject&) {
  for (unsigned attempt = 0; attempt < 6; ++attempt) {
    if (team.rank < 2) {
      sides[team.rank].counter = 0;
    }
    team.sync();
    if (team.rank < 2) {
      write_then_read(sides[team.rank], sides[1 - team.rank], attempt % 2);
    }
    team.sync();
    for (unsigned step = 1; team.rank == 0 && step <= steps; ++step) {
      const unsigned missed = sides[0].seen[step] + 1;
      CHECK(missed > steps || sides[1].seen[missed] >= step);
    }
  }
}

int main(int, char**) {
#ifndef __CUDA_ARCH__
  contend_on_host(race, SUBJECT(Load, Counter));
#endif
  return verdict();
}
