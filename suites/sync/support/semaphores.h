// Scenarios for both kinds of semaphore.
#pragma once

#include "sync.h"

template <thread_scope Scope>
using Counting = cuda::counting_semaphore<Scope>;
template <thread_scope Scope>
using Binary = cuda::binary_semaphore<Scope>;

// The ways to take a permit. Each returns once it has one.
struct Blocking {
  template <class Semaphore>
  HD static void take(Semaphore& semaphore) {
    semaphore.acquire();
  }
};

struct Trying {
  template <class Semaphore>
  HD static void take(Semaphore& semaphore) {
    while (!semaphore.try_acquire()) {
      let_others_run();
    }
  }
};

// A semaphore with one permit is a lock: it protects a plain counter.
template <class Semaphore, class Way = Blocking>
HD void protects_counter(const Team& team) {
  unsigned& entries = *reinterpret_cast<unsigned*>(team.memory + plain_data);
  const Shared<Semaphore> lock(team, first_object, 1);
  if (team.rank == 0) {
    entries = 0;
  }
  team.sync();
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    Way::take(*lock);
    ++entries;
    lock->release();
  }
  team.sync();
  CHECK(entries == rounds * team.size);
}

// The first thread releases after it has written its note, and the last reads the note once it has acquired. In some
// rounds the permit is there before the reader asks, and in others the reader has to wait.
template <class Semaphore, class Way = Blocking>
HD void signals(const Team& team) {
  const Shared<Semaphore> written(team, first_object, 0);
  ROLLED for (unsigned round = 0; round < rounds; ++round) {
    take_turns_to_lag(team, round);
    if (team.rank == 0) {
      write_note(team, round);
      written->release();
    } else if (team.rank == team.size - 1) {
      Way::take(*written);
      check_notes(team, round, 0, 1);
    }
    team.sync();
  }
}
