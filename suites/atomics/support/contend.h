// Runs a scenario on all the threads that a subject's scope includes. Launch at most 4 blocks of 64 threads.
#pragma once

#include "members.h"
#include "form_teams.h"
#include "share.h"

struct Contest {
  Scenario scenario;
  const Subject& subject;

  HD static void take_part(const Team& team, const void* context) {
    const Contest& contest = *static_cast<const Contest*>(context);
    contest.scenario(team, contest.subject);
  }
};

OUT_OF_LINE void contend(Scenario scenario, const Subject& subject) {
#ifdef __CUDA_ARCH__
  if (threadIdx.x < threads_in_teams()) {
    scenario(device_team(subject.scope), subject);
  }
#else
  if (subject.scope == system_wide) {
    const Contest contest = {scenario, subject};
    in_host_team(&Contest::take_part, &contest);
  }
#endif
}
