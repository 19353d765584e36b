// Scenarios for 8- and 16-bit objects that share a word with other threads' objects.
#pragma once

#include "sequential.h"
#include "share.h"

// Deals the team's threads out over words of `seats` objects each. The threads of one word are far apart in rank, so
// on a GPU they are in different warps. Threads left over get a word of their own.
struct Seat {
  unsigned char* word;
  unsigned index;

  HD Seat(const Team& team, unsigned seats) {
    const unsigned words = team.size / seats;
    const bool seated = team.rank < words * seats;
    word = team.memory + 4 * (seated ? team.rank % words : team.rank);
    index = seated ? team.rank / words : 0;
  }
};

// Runs random operations on an object that only this thread uses. Each must match the model exactly, and a strong
// compare-and-exchange gets one attempt.
OUT_OF_LINE void keep_own_object(const Team& team, const Object& object) {
  Tracked tracked = {object, 0, team.rank, false};
  team.sync();
  tracked.create(0);
  team.sync();
  for (unsigned round = 0; round < 8 * team.rounds; ++round) {
    team.pace(round);
    random_step(tracked, ordinary_values);
  }
  team.sync();
  CHECK_FOR(object.subject.name, object.load() == tracked.value);
}

OUT_OF_LINE void atomic_neighbours(const Team& team, const Subject& subject) {
  const Seat seat(team, 4 / subject.size);
  keep_own_object(team, Object{subject, seat.word + seat.index * subject.size});
}
