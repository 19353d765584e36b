// Every test of this suite includes this first, so that it is parsed once for them all. Launch 4 blocks of 64 threads.
#pragma once

// In libcu++ 1.9.0, <cuda/barrier> uses placement new without declaring it.
#ifndef __CUDACC_RTC__
#include <new>
#endif

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/barrier>
#include <cuda/std/chrono>
#include <cuda/std/latch>
#include <cuda/std/semaphore>

#include "form_teams.h"

typedef void (*Scenario)(const Team&);

HD inline void run_scenario(const Team& team, const void* scenario) { (*static_cast<const Scenario*>(scenario))(team); }

// Runs a scenario in each block, with the team's memory in shared memory and in global memory. A wider scope then runs
// it across the grid, and system scope between host threads too.
// It is inlined so that the scenario is called directly: ptxas 12.6 crashes on a match instruction behind a pointer.
HD __forceinline__ void in_scope(thread_scope scope, Scenario scenario) {
#ifdef __CUDA_ARCH__
  const unsigned passes = scope == block_wide ? 1 : 2;
  ROLLED for (unsigned pass = 0; pass < passes && threadIdx.x < threads_in_teams(); ++pass) {
    scenario(device_team(pass == 0 ? block_wide : scope));
  }
#else
  if (scope == system_wide) {
    in_host_team(&run_scenario, &scenario);
  }
#endif
}

// Host threads share only system scope, so the host need not compile the others.
#ifdef __CUDA_ARCH__
#define IN_EACH_SCOPE(scenario, Primitive)                 \
  in_scope(block_wide, scenario<Primitive<block_wide>>);   \
  in_scope(device_wide, scenario<Primitive<device_wide>>); \
  in_scope(system_wide, scenario<Primitive<system_wide>>)
#else
#define IN_EACH_SCOPE(scenario, Primitive) in_scope(system_wide, scenario<Primitive<system_wide>>)
#endif

// For what needs a barrier in shared memory: the team's memory is shared in the even blocks.
HD inline bool in_shared_memory(const Team& team) {
#ifdef __CUDA_ARCH__
  return team.memory == shared_arena();
#else
  return (void)team, false;
#endif
}

// The team's memory holds the object under test, then a second one, then plain data.
constexpr unsigned first_object = 0, second_object = 128, plain_data = 256, plain_size = sizeof(Arena) - plain_data;

// Owns an object for the length of a scenario. A barrier in shared memory must be destroyed before its place is reused.
template <class T>
struct Shared {
  const Team& team;
  T* const object;

  template <class... Arguments>
  HD Shared(const Team& owners, unsigned offset, Arguments... arguments)
      : team(owners), object(reinterpret_cast<T*>(owners.memory + offset)) {
    static_assert(sizeof(T) <= second_object, "it would overlap the next object");
    team.sync();
    if (team.rank == 0) {
      new (At{object}) T(arguments...);
    }
    team.sync();
  }
  HD ~Shared() {
    team.sync();
    if (team.rank == 0) {
      object->~T();
    }
  }
  Shared(const Shared&) = delete;

  HD T* operator->() const { return object; }
  HD T& operator*() const { return *object; }
};

// Each thread has a note: a plain word that it writes and others read. Only the primitive under test orders the two, so
// if that is too weak the emulator finds a data race.
HD inline Bits& note_of(const Team& team, unsigned rank) { return const_cast<Bits&>(team.slots[rank]); }
HD inline Bits note_text(unsigned rank, unsigned round) { return mix(Bits(rank) << 32 | round); }
HD inline void write_note(const Team& team, unsigned round) { note_of(team, team.rank) = note_text(team.rank, round); }

// Checks the notes of the ranks from `begin` up to `end`.
OUT_OF_LINE void check_notes(const Team& team, unsigned round, unsigned begin, unsigned end) {
  ROLLED for (unsigned rank = begin; rank < end; ++rank) { CHECK(note_of(team, rank) == note_text(rank, round)); }
}
HD inline void check_notes(const Team& team, unsigned round) { check_notes(team, round, 0, team.size); }

// A completion function. A barrier that has one takes other code.
struct Nothing {
  HD void operator()() noexcept {}
};

// Rounds enough for a barrier to come back to each parity.
constexpr unsigned rounds = 4;

// Holds the caller back until the other threads are likely to have blocked.
OUT_OF_LINE void lag() {
#ifdef __CUDA_ARCH__
  ROLLED for (int i = 0; i < 40; ++i) { let_others_run(); }
#else
  usleep(1000);
#endif
}

// Makes a different thread the last in each round.
HD inline void take_turns_to_lag(const Team& team, unsigned round) {
  if (team.rank == round * (team.size - 1) / (rounds - 1)) {
    lag();
  }
}

typedef cuda::std::chrono::system_clock Clock;
using cuda::std::chrono::microseconds;
