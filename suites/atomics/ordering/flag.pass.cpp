// [atomics.flag]: test_and_set and clear release, and test_and_set, test and wait acquire, in every spelling.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "ordering.h"
#include "free_functions.h"

// seq_cst is spelt by leaving the order out.
SPELLING(Test, op_load, x.result = x.order == seq_cst ? a.test() : a.test(x.order));
SPELLING(Clear, op_store, x.order == seq_cst ? a.clear() : a.clear(x.order));
SPELLING(TestAndSet, op_exchange, x.result = x.order == seq_cst ? a.test_and_set() : a.test_and_set(x.order));
SPELLING(FlagWait, op_wait, x.order == seq_cst ? a.wait(x.value) : a.wait(x.value, x.order));
typedef All<Test, Clear, TestAndSet, FlagWait, NotifyAll> Members;

SPELLING(FreeTest, op_load, x.result = EITHER_FORM(atomic_flag_test, &a));
SPELLING(FreeClear, op_store, EITHER_FORM(atomic_flag_clear, &a));
SPELLING(FreeTestAndSet, op_exchange, x.result = EITHER_FORM(atomic_flag_test_and_set, &a));
SPELLING(FreeFlagWait, op_wait, EITHER_FORM(atomic_flag_wait, &a, x.value));
typedef All<FreeTest, FreeClear, FreeTestAndSet, FreeFlagWait, NotifyAll> FreeFunctions;

// Store buffering for clear, which joins_total_order cannot make: two clears look alike, so nothing shows which came
// last. Here a middle thread sets y between them. If y ends clear, the last thread's clear came after the first's.
HD void clear_joins_total_order(const Team& team, const Subject& subject) {
  Parcel* const parcels = reinterpret_cast<Parcel*>(team.memory);
  const Object x = {subject, parcels[0].object}, y = {subject, parcels[1].object};
  const unsigned first = 0, middle = team.size / 2, last = team.size - 1;
  ROLLED for (unsigned round = 0; round < 16; ++round) {
    team.sync();
    post(team, not_done);
    if (team.rank == first) {
      x.create(1);
      y.create(1);
    }
    team.sync();
    bool missed = false;
    if (team.rank == first) {
      x(op_store, 0, seq_cst);
      y(op_store, 0, seq_cst);
      await(team, last, done);
    } else if (team.rank == middle) {
      while (y(op_exchange, 1, relaxed)) {
        let_others_run();
      }
      post(team, done);
      await(team, last, done);
    } else if (team.rank == last) {
      await(team, middle, done);
      y(op_store, 0, seq_cst);
      missed = x(op_load, 0, seq_cst);
      post(team, done);
    }
    team.sync();
    CHECK_FOR(subject.name, !missed || y.load());
  }
}

HD void check_flag(const Subject& subject) {
  contend(orders_memory, subject);
  contend(clear_joins_total_order, subject);
}

int main(int, char**) {
  check_flag(SUBJECT(Members, cuda::std::atomic_flag));
  check_flag(SUBJECT(Members, volatile cuda::std::atomic_flag));
  check_flag(SUBJECT(FreeFunctions, cuda::std::atomic_flag));
  check_flag(SUBJECT(FreeFunctions, volatile cuda::std::atomic_flag));
  return verdict();
}
