// Shows that a call hangs, without spending a test's time limit on it.
#pragma once

#include "sync.h"

// The last thread of a team calls this while the first makes a call that should return at once, and then posts 1.
// If it returns false, the caller must unblock the first thread.
OUT_OF_LINE bool first_thread_returns(const Team& team) {
  ROLLED for (int poll = 0; poll < 1000; ++poll) {
    if (posted_by(team, 0) == 1) {
      return true;
    }
    let_others_run();
  }
  return false;
}
