// [atomics.types.float], libcu++ fetch_min and fetch_max: on the host these are retry loops. They run for long enough
// to be interrupted even on one busy core.

// UNSUPPORTED: nvrtc

#include <time.h>
#include "contend.h"
#include "model.h"

typedef All<AddSub, FetchMin, FetchMax> Updates;

// Each thread moves the value by one and counts the moves that took effect.
void count_by_steps(const Team& team, const Subject& subject) {
  const Op ops[] = {op_add, op_sub, op_max, op_min};
  for (const Op op : ops) {
    const double direction = op == op_add || op == op_max ? 1 : -1;
    const Object object    = share(team, subject, to_bits(0.0));
    Bits moves             = 0;
    for (const clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 20;) {
      for (int i = 0; i < 1000; ++i) {
        const double offer = is_min_max(op) ? from_bits<double>(object.load()) + direction : 1;
        const double found = from_bits<double>(object(op, to_bits(offer), relaxed));
        moves += !is_min_max(op) || (offer - found) * direction > 0;
      }
    }
    const Bits all_moves = sum(team, moves);
    CHECK(team.rank != 0 || from_bits<double>(object.load()) == direction * all_moves);
  }
}

int main(int, char**) {
#ifndef __CUDA_ARCH__
  contend_on_host(count_by_steps, SUBJECT(Updates, cuda::atomic<double, system_wide>));
#endif
  return verdict();
}
