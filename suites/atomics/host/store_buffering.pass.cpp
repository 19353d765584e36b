// [atomics.order], [atomics.fences]: two host threads that each write one counter and then read the other's, with
// seq_cst, cannot both miss the other's write.

// UNSUPPORTED: nvrtc
// ADDITIONAL_COMPILE_OPTIONS_HOST: -O2

#include <cuda/atomic>

#include "form_teams.h"

typedef cuda::std::atomic<unsigned> Counter;

constexpr unsigned steps = 200000;
struct alignas(128) Side {
  Counter counter;
  unsigned seen[steps + 1];
} sides[2];

// Stores are reordered only between cores, and a busy scheduler keeps short-lived threads on one.
void move_to_own_core(unsigned rank) {
  cpu_set_t allowed, own;
  CHECK(sched_getaffinity(0, sizeof allowed, &allowed) == 0);
  CPU_ZERO(&own);
  for (unsigned cpu = 0, index = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &allowed) && index++ % 2 == rank % 2) {
      CPU_SET(cpu, &own);
    }
  }
  CHECK(CPU_COUNT(&own) == 0 || sched_setaffinity(0, sizeof own, &own) == 0);
}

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

// Checks one race, and returns the number of steps in which the other thread was seen to run.
unsigned overlapping_steps() {
  unsigned overlaps = 0;
  for (unsigned step = 1; step <= steps; ++step) {
    const unsigned missed = sides[0].seen[step] + 1;
    CHECK(missed > steps || sides[1].seen[missed] >= step);
    overlaps += sides[0].seen[step] != sides[0].seen[step - 1];
  }
  return overlaps;
}

unsigned overlaps[2];

void race(const Team& team, const void*) {
  move_to_own_core(team.rank);
  for (int by_fence = 0; by_fence < 2; ++by_fence) {
    for (int attempt = 0; attempt < 50 && overlaps[by_fence] < 2000; ++attempt) {
      if (team.rank < 2) {
        sides[team.rank].counter = 0;
      }
      team.sync();
      if (team.rank < 2) {
        write_then_read(sides[team.rank], sides[1 - team.rank], by_fence);
      }
      team.sync();
      if (team.rank == 0) {
        overlaps[by_fence] += overlapping_steps();
      }
      team.sync();
    }
  }
}

int main(int, char**) {
#ifndef __CUDA_ARCH__
  in_host_team(race, nullptr);
  printf("steps that overlapped: %u with seq_cst accesses, %u with fences\n", overlaps[0], overlaps[1]);
#endif
  return verdict();
}
