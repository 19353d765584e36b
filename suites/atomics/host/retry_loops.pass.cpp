// [atomics.types.float], libcu++ fetch_min and fetch_max: on the host these are retry loops, which must lose no
// update. The rival is a signal handler, as [support.signal] allows for lock-free atomics, since threads on a busy
// machine seldom interrupt each other.

// UNSUPPORTED: nvrtc

#include <cuda/atomic>

#include "subject.h"

#include <signal.h>
#include <sys/time.h>

cuda::atomic<double> value(0);
volatile Op contested;
volatile long interruptions, moved_by_handler;

// Tries to move the value by `distance`, and returns how far this call did move it.
long advance(Op op, long distance) {
  switch (op) {
    case op_add:
      return value.fetch_add(distance, relaxed), distance;
    case op_sub:
      return value.fetch_sub(distance, relaxed), distance;
    default:
      break;
  }
  const double offer = value.load(relaxed) + (op == op_max ? distance : -distance);
  const double moved = op == op_max ? offer - value.fetch_max(offer, relaxed) : value.fetch_min(offer, relaxed) - offer;
  return moved > 0 ? long(moved) : 0;
}

// Moves by less than the interrupted call, then by more.
void interrupt(int) {
  moved_by_handler = moved_by_handler + advance(contested, interruptions % 2 ? 1 : 3);
  interruptions = interruptions + 1;
}

void interrupt_every(int microseconds) {
  const itimerval timer = {{0, microseconds}, {0, microseconds}};
  CHECK(setitimer(ITIMER_REAL, &timer, nullptr) == 0);
}

void check_under_interruption(Op op) {
  value = 0;
  contested = op;
  moved_by_handler = interruptions = 0;
  long moved = 0;
  signal(SIGALRM, interrupt);
  interrupt_every(100);
  while (interruptions < 400) {
    moved += advance(op, 2);
  }
  interrupt_every(0);
  CHECK(value.load() == (op == op_add || op == op_max ? 1 : -1) * double(moved + moved_by_handler));
}

int main(int, char**) {
#ifndef __CUDA_ARCH__
  check_under_interruption(op_add);
  check_under_interruption(op_sub);
  check_under_interruption(op_max);
  check_under_interruption(op_min);
#endif
  return verdict();
}
