// Scenarios for wait and notify.
#pragma once

#include "share.h"

// Long enough for a waiting thread to give up polling and start to sleep.
OUT_OF_LINE void dawdle(const Team& team) {
#ifdef __CUDA_ARCH__
  ROLLED for (int i = 0; i < 400; ++i) {
    team.slots[team.rank] = i;
    let_others_run();
  }
#else
  (void)team;
  usleep(3000);
#endif
}

// wait(old) blocks until the value changes, whatever else happens, and then sees what was written before the change.
// notify_one gets a single waiter. `meanwhile` may disturb the object without changing its value.
OUT_OF_LINE void blocks_between(const Team& team, const Subject& subject, Bits old, Bits changed,
                                void (*meanwhile)(const Object&) = nullptr) {
  unsigned* const message = reinterpret_cast<unsigned*>(team.memory + sizeof(Arena) / 2);
  ROLLED for (unsigned round = 0; round < 4; ++round) {
    const Op notify = round % 2 ? op_notify_one : op_notify_all;
    const unsigned writer = round < 2 ? 0 : team.size - 1, lone_waiter = team.size - 1 - writer;
    const Object object = share(team, subject, old);
    if (team.rank == writer) {
      *message = 0;
    }
    team.sync();
    if (team.rank == writer) {
      dawdle(team);
      object(notify, 0, relaxed);
      if (meanwhile) {
        meanwhile(object);
      }
      dawdle(team);
      *message = 1;
      object(op_store, changed, release);
      object(notify, 0, relaxed);
    } else if (notify == op_notify_all || team.rank == lone_waiter) {
      object(op_wait, old, team.rank % 2 ? acquire : seq_cst);
      CHECK_FOR(subject.name, *message == 1);
      CHECK_FOR(subject.name, object.load() == changed);
    }
  }
}

// The same, for a change in only the lowest bit and in only the highest.
OUT_OF_LINE void blocks_until_changed(const Team& team, const Subject& subject) {
  if (subject.kind == Kind::boolean) {
    blocks_between(team, subject, 1, 0);
    return;
  }
  const Bits old = 0x4142434445464748ull & subject.mask();
  blocks_between(team, subject, old, old ^ 1);
  blocks_between(team, subject, old, old ^ subject.top_bit());
}

// The first and the last thread take turns with no delay, so a change often lands just as the other starts to wait.
OUT_OF_LINE void no_lost_wakeup(const Team& team, const Subject& subject) {
  const Object object = share(team, subject, 0);
  if (team.rank != 0 && team.rank != team.size - 1) {
    return;
  }
  ROLLED for (Bits turn = team.rank == 0 ? 0 : 1; turn < 24; turn += 2) {
    if (turn > 0) {
      object(op_wait, turn - 1, any_order(op_wait, turn));
    }
    CHECK_FOR(subject.name, object.load() == turn);
    object(op_store, turn + 1, any_order(op_store, turn));
    object(op_notify_one, 0, relaxed);
  }
}
