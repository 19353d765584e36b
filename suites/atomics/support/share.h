// A subject in the hands of a team.
#pragma once

#include "subject.h"
#include "team.h"

typedef void (*Scenario)(const Team&, const Subject&);

// Creates the team's one object, once everyone has finished with the last.
OUT_OF_LINE Object share(const Team& team, const Subject& subject, Bits initial) {
  const Object object = {subject, team.memory};
  team.sync();
  if (team.rank == 0) {
    object.create(initial);
  }
  team.sync();
  return object;
}
